"""The manual's examples, run as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from docinspect.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def status_of(command):
    with pytest.raises(SystemExit) as ended:
        main(shlex.split(command, comments=True))
    return ended.value.code


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    assert status_of(f"demo --folder '{folder}' --no-window") == 0
    rows = [
        f"photos/{photo.name},{number / 10}"
        for number, photo in enumerate(sorted(folder.glob("photos/*.jpg")))
    ]
    (folder / "accuracy.csv").write_text("\n".join(["file,accuracy", *rows]))
    return folder


@pytest.mark.parametrize(
    "example",
    [example for page in PAGES for example in blocks(page, "python")],
    ids=len,
)
def test_a_python_example_runs_and_prints(example, samples, monkeypatch, capsys):
    monkeypatch.chdir(samples)
    exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md"])
def test_the_commands_run(page, samples, monkeypatch):
    monkeypatch.chdir(samples)
    commands = re.findall(
        r"^(?:docinspect|python3 run.py) (?!test|demo)(.*)",
        "".join(blocks(ROOT / page, "sh")),
        re.MULTILINE,
    )
    ours = {
        "YOUR_INITIALS": "initials",
        "ONE_INITIAL": "initials/Herbal/herbal-A",
        "YOUR_PHOTOS": "photos",
    }
    commands = [re.sub("|".join(ours), lambda name: ours[name[0]], each) for each in commands]
    assert commands
    assert {command: status_of(command) for command in commands} == dict.fromkeys(commands, 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
