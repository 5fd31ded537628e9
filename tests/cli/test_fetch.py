import csv

from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.samples.books import draw_page
from tests.library import plain_pages, serving, without_waiting


def test_fetch_tells_the_book_and_its_rights_and_names_a_missing_page(run, tmp_path, monkeypatch):
    without_waiting(monkeypatch)
    with serving(plain_pages(5)) as library:
        library.faults[library.image_path(4)] = [(404, {}, b"")]
        ran = run("fetch", library.address, "--to", tmp_path, "--pages", "1-2, 4")
        assert run("fetch", library.address, "--to", tmp_path, "--pages", "3-1").status == 2
    assert ran.status == 1
    assert "Herbarius, 1521" in ran.out
    assert "Rights: https://creativecommons.org" in ran.out
    assert "0004.jpg: the server has nothing there" in ran.err
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == ["0001.jpg", "0002.jpg"]


def test_a_fetched_book_is_indexed_with_its_record_and_each_cut_cites_the_library(
    run, tmp_path, monkeypatch
):
    without_waiting(monkeypatch)
    page, store = draw_page("A"), tmp_path / "study.h5"
    with serving([*plain_pages(1), page.pixels]) as library:
        assert run("fetch", library.address, "--to", tmp_path / "download").status == 0
    run("index", tmp_path / "download", "--store", store)
    run("export", tmp_path / "out.csv", "--store", store)
    (line,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    details = [line[name] for name in ("book", "title", "year", "folio")]
    assert details == ["Herbarius", "Herbarius", "1521", "f. 2r"]
    region = line["file"].removeprefix("0002.jpg#xywh=")
    assert line["library_url"] == f"{library.root}/images/2/{region}/max/0/default.jpg"
    with Collection(store) as collection:
        assert collection.catalogue.books["Herbarius"]["rights"] == library.manifest()["rights"]
