import signal
import zipfile
from pathlib import Path

import cv2
import pytest

from docinspect.engine.captures.assessment.profile import load_profile
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.watcher import Watcher
from docinspect.engine.io import images
from tests.drawn import write_image
from tests.inbox import delivered, jpeg, put


def test_json_has_a_line_for_each_input_in_order(run, photos):
    (photos / "bad.jpg").write_bytes((photos / "sharp.jpg").read_bytes()[:9000])
    ran = run("assess", photos / "sharp.jpg", photos / "bad.jpg", photos / "blank.jpg", "--json")
    sharp, bad, blank = ran.lines
    assert ran.status == 1
    assert bad == {"path": str(photos / "bad.jpg"), "error": "the file is cut short"}
    assert (sharp["page"], sharp["size"], sharp["verdict"], sharp["defects"]) == (
        1,
        [1500, 2000],
        "accept",
        [],
    )
    assert list(sharp["measures"]) == ["GRA1", "GRA2", "GRA4", "STA8"]
    assert (blank["verdict"], blank["accuracy"], isinstance(blank["fused"], float)) == (
        "no-text",
        None,
        True,
    )


def test_the_whole_image_and_all_measures(run, photos):
    (line,) = run(
        "assess", photos / "sharp.jpg", "--whole-image", "--measures", "all", "--json"
    ).lines
    assert line["corners"] == [[0, 0], [1500, 0], [1500, 2000], [0, 2000]]
    assert len(line["measures"]) == 24
    assert line["measures"]["STA3"] == pytest.approx(
        images.read_grey(photos / "sharp.jpg").std(), rel=1e-4
    )


@pytest.mark.parametrize(("name", "status"), [("sharp", 0), ("blurred", 3), ("blank", 3)])
def test_strict_stops_a_pipeline_on_a_bad_photo(run, photos, name, status):
    assert run("assess", photos / f"{name}.jpg", "--strict").status == status
    assert run("assess", photos / f"{name}.jpg").status == 0


def test_a_batch_is_reported_on_without_its_photos(run, photos, tmp_path):
    first = run("assess", photos, "--batch", tmp_path / "day.batch", "--json")
    photos.rename(tmp_path / "gone")
    again = run(
        "assess", "--batch", tmp_path / "day.batch", "--report", tmp_path / "r.html", "--json"
    )
    assert (again.status, again.out) == (first.status, first.out)
    assert again.err == "3 photos in the report.\n" + first.err
    assert "blurred.jpg" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_report_is_never_written_over_a_photo(run, photos):
    assert run("assess", photos, "--report", photos / "sharp.jpg").status == 2


def test_pages_keep_their_subfolders_and_the_last_line_sums_up(run, inbox, tmp_path):
    put(inbox / "al" / "a.png", 0)
    put(inbox / "al" / "dark.jpg", 1)
    with zipfile.ZipFile(inbox / "bo.zip", "w") as archive:
        archive.writestr("a.jpg", jpeg(2))
    (inbox / "letter.docx").write_text("")
    ran = run("assess", inbox, "--pages-to", tmp_path / "out", "--all-pages", "--look", "photo")
    assert delivered(tmp_path / "out") == {"al/a.jpg": 0, "al/dark.jpg": 1, "bo/a.jpg": 2}
    assert ran.out.splitlines()[-1] == "3 photos: 2 accept, 1 retake. Complete cases: 1 of 2."
    assert "1 file of another kind was passed over" in ran.err
    assert "letter.docx" in run("assess", inbox, "--list-passed-over").err


def test_json_gives_the_case_the_turn_and_the_group(run, inbox, monkeypatch):
    put(inbox / "al" / "a.jpg", 0)
    monkeypatch.chdir(inbox.parent)
    (line,) = run("assess", "inbox", "--group-repeats", "--json").lines
    assert Path(line["path"]) == Path("inbox/al/a.jpg")
    assert [line[name] for name in ("case", "turn", "group", "best")] == ["al", 0, None, True]


def test_a_removed_photo_stays_removed(run, inbox, tmp_path):
    for number in range(2):
        put(inbox / f"{number}.jpg", number)
    run("assess", inbox, "--batch", tmp_path / "d.batch")
    with Batch(tmp_path / "d.batch") as batch:
        batch.change({1: {"removed": True}})
    (line,) = run("assess", inbox, "--batch", tmp_path / "d.batch", "--json").lines
    assert line["path"] == str(inbox / "1.jpg")


def test_a_watch_refuses_to_deliver_into_its_own_folder(run, inbox):
    ran = run("assess", inbox, "--watch", "--pages-to", inbox / "pages")
    assert (ran.status, "watched folder" in ran.err) == (1, True)


def test_a_watch_delivers_as_it_goes_ends_on_sigterm_and_repeats_nothing(
    run, inbox, tmp_path, monkeypatch
):
    out, taken = tmp_path / "out", []

    def pause(seconds):
        """Stands for the program that takes the pages away, and then for the service manager."""
        pages = delivered(out)
        if pages:
            taken.extend(pages)
            for name in pages:
                (out / name).unlink()
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr("docinspect.cli.scoring.sleep", pause)
    for name, number in (("al/a.jpg", 0), ("bo/a.jpg", 2)):
        put(inbox / name, number)
        ran = run(
            "assess", inbox, "--watch", "--pages-to", out, "--report", out / "r.csv", "--json"
        )
        assert (ran.status, [line["path"] for line in ran.lines]) == (0, [str(inbox / name)])
    assert taken == ["al/a.jpg", "bo/a.jpg"]
    assert (out / "r.csv").read_text(encoding="utf-8-sig").count("accept") == 2


def test_a_calibrated_profile_follows_the_truth_better(run, photos, tmp_path):
    text, rows = images.read_grey(photos / "sharp.jpg"), ["File;Accuracy;Document"]
    for document in range(4):
        crop = text[400 + 250 * document :][:300, 400:900] // (1 + document)
        for blur in (1, 2, 3, 4):
            write_image(tmp_path / f"{document}-{blur}.png", cv2.GaussianBlur(crop, (0, 0), blur))
            rows.append(f"{document}-{blur}.png;{110 - 25 * blur}%;{document}")
    (tmp_path / "truth.csv").write_text("\n".join(rows))
    assert (
        run(
            "calibrate", tmp_path / "truth.csv", "--out", tmp_path / "ours.json", "--largest", 2
        ).status
        == 0
    )
    assert load_profile(tmp_path / "ours.json").name == "ours"
    shipped, ours = (
        run("evaluate", "captures", tmp_path / "truth.csv", "--json", *more).lines[0]
        for more in ([], ["--profile", tmp_path / "ours.json"])
    )
    assert ours["fused"]["pooled_lcc"] > shipped["fused"]["pooled_lcc"]


def test_senders_added_to_a_batch_one_after_another_get_notes_of_their_own(run, photos, tmp_path):
    for sender, photo in (("dan", "blurred.jpg"), ("eve", "blank.jpg")):
        (tmp_path / sender).mkdir()
        (photos / photo).rename(tmp_path / sender / photo)
        run("assess", tmp_path / sender, "--batch", tmp_path / "day.batch")
    run("assess", "--batch", tmp_path / "day.batch", "--notes-to", tmp_path / "notes")
    notes = [path.read_text("utf-8") for path in sorted(tmp_path.glob("notes/*.txt"))]
    assert [("blurred" in note, "blank" in note) for note in notes] == [
        (False, True),
        (True, False),
    ]


def test_a_photo_replaced_during_a_watch_is_not_exported_on_its_old_verdict(
    run, inbox, tmp_path, monkeypatch
):
    verdicts, arrivals = [], Watcher.arrivals

    def replace_once_judged(result, *_):
        verdicts.append(result.standing)
        if result.passes:
            put(inbox / "a.jpg", 1)

    def until_judged_again(*arguments):
        if "retake" in verdicts:
            raise KeyboardInterrupt
        return arrivals(*arguments)

    monkeypatch.setattr(Watcher, "arrivals", until_judged_again)
    monkeypatch.setattr("docinspect.cli.assess.say_result", replace_once_judged)
    put(inbox / "a.jpg", 0)
    run("assess", inbox, "--watch", "--pages-to", tmp_path / "out")
    assert list(tmp_path.glob("out/*.jpg")) == []
