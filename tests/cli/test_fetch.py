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
