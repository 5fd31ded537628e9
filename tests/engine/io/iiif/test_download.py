import gzip
import subprocess
import sys
import threading
import time

import httpx
import pytest

from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.io import images
from docinspect.engine.io.iiif import connection, download
from docinspect.engine.io.iiif.book import RECORD_NAME, fetched_book
from docinspect.engine.io.iiif.download import fetch_book, folder_for
from docinspect.engine.workers import Cancelled, Job
from tests.library import plain_pages, serving, without_waiting

BOT_WALL = 200, {"Content-Type": "image/jpeg"}, b"<html>Are you a robot?</html>"


@pytest.fixture
def library(monkeypatch):
    without_waiting(monkeypatch)
    with serving(plain_pages(8)) as library:
        library.order = [1, 2, 3]
        yield library


def greys(folder):
    """The grey of each page in a folder, which is ten times its number at the library."""
    return {path.name: images.read_grey(path)[0, 0] for path in sorted(folder.glob("[!.]*"))}


WHOLE_BOOK = {"0001.jpg": 10, "0002.jpg": 20, "0003.jpg": 30}


def test_a_book_arrives_over_one_connection_with_its_title_date_and_rights(library, tmp_path):
    arrived = []
    report = fetch_book(library.address, tmp_path, on_page=arrived.append)
    assert greys(tmp_path) == WHOLE_BOOK
    assert [path.name for path in arrived] == list(WHOLE_BOOK)
    assert (report.fetched, report.problems, report.remarks()) == (3, [], [])
    assert len(library.clients) == 1
    book = fetched_book(tmp_path)
    assert (book.title, book.date, book.folio("0002.jpg")) == ("Herbarius", "1521", "f. 2r")
    assert "publicdomain" in book.rights


def test_a_cut_is_cited_in_the_full_images_pixels_whatever_size_was_fetched(library, tmp_path):
    fetch_book(library.address, tmp_path, width=150)
    assert images.read_header(tmp_path / "0002.jpg").size == (150, 200)
    book = fetched_book(tmp_path)
    cited = book.cite("0002.jpg", (0.1, 0.25, 0.5, 0.5))
    assert cited == f"{library.root}/images/2/30,100,120,100/max/0/default.jpg"
    assert book.cite("my own photo.jpg", (0, 0, 1, 1)) == ""


def test_without_info_json_a_cut_is_cited_on_its_canvas(library, tmp_path):
    library.faults["/images/1/info.json"] = [(404, {}, b"")]
    fetch_book(library.address, tmp_path)
    cited = fetched_book(tmp_path).cite("0001.jpg", (0.1, 0.25, 0.5, 0.5))
    assert cited == f"{library.root}/canvas/1#xywh=3,10,12,10"


def test_passing_faults_are_outlasted(library, tmp_path):
    whole = images.encode(library.pages[3])
    library.faults["/manifest"] = [(503, {}, b"")]
    library.faults[library.image_path(1)] = [(429, {}, b""), (500, {}, b"")]
    library.faults[library.image_path(2)] = [BOT_WALL]
    library.faults[library.image_path(3)] = [
        (200, {}, whole[: len(whole) // 2]),
        (200, {"Content-Length": len(whole), "Connection": "close"}, whole[:100]),
    ]
    assert not fetch_book(library.address, tmp_path).problems
    assert greys(tmp_path) == WHOLE_BOOK


def test_we_wait_as_long_as_the_server_asks(library, tmp_path):
    library.faults[library.image_path(1)] = [(429, {"Retry-After": 1}, b"")]
    started = time.monotonic()
    fetch_book(library.address, tmp_path)
    assert time.monotonic() - started >= 1


def test_a_wait_can_be_cancelled(library, tmp_path):
    job = Job()

    def refuse():
        threading.Timer(0.1, job.cancel).start()
        return 429, {"Retry-After": 500}, b""

    library.faults[library.image_path(2)] = [refuse]
    with pytest.raises(Cancelled):
        fetch_book(library.address, tmp_path, job)
    assert list(greys(tmp_path)) == ["0001.jpg"]


def test_told_to_come_back_tomorrow_we_stop(library, tmp_path):
    library.faults[library.image_path(2)] = [(429, {"Retry-After": 86_400}, b"")]
    report = fetch_book(library.address, tmp_path)
    assert (report.fetched, len(report.problems), report.not_tried) == (1, 1, 1)
    assert library.asked[-1] == library.image_path(2)


def test_a_library_that_refuses_every_page_is_left_in_peace(library, tmp_path):
    library.order = list(library.pages)
    for page in library.pages:
        library.faults[library.image_path(page)] = [(403, {}, b"")]
    report = fetch_book(library.address, tmp_path)
    assert (len(report.problems), report.not_tried) == (5, 3)


def test_a_page_that_never_comes_is_named_and_alone_is_fetched_next_time(library, tmp_path):
    library.faults[library.image_path(2)] = [BOT_WALL] * 3
    (problem,) = fetch_book(library.address, tmp_path).problems
    assert problem.path.name == "0002.jpg"
    assert list(greys(tmp_path)) == ["0001.jpg", "0003.jpg"]
    library.asked.clear()
    assert fetch_book(library.address, tmp_path).kept == 2
    assert library.asked == ["/manifest", "/images/2/info.json", library.image_path(2)]
    assert greys(tmp_path) == WHOLE_BOOK


def test_a_killed_download_resumes(library, tmp_path):
    reached, killed = threading.Event(), threading.Event()

    def hang():
        reached.set()
        killed.wait()
        return 500, {}, b""

    library.faults[library.image_path(2)] = [hang]
    command = [sys.executable, "-m", "docinspect", "fetch", library.address, "--to", tmp_path]
    with subprocess.Popen(command) as process:
        was_reached = reached.wait(120)
        process.kill()
    killed.set()
    assert was_reached
    with (tmp_path / RECORD_NAME).open("ab") as record:
        record.write(b'{"file_name": "00')
    report = fetch_book(library.address, tmp_path)
    assert (report.kept, report.fetched) == (1, 2)
    assert greys(tmp_path) == WHOLE_BOOK
    assert fetched_book(tmp_path).pages.keys() == WHOLE_BOOK.keys()


def test_no_file_is_overwritten_by_another_picture(library, tmp_path):
    (tmp_path / "0001.jpg").write_bytes(images.encode(library.pages[8]))
    fetch_book(library.address, tmp_path)
    library.order = [1, 5, 2, 3]
    fetch_book(library.address, tmp_path)
    assert greys(tmp_path) == WHOLE_BOOK | {"0001.jpg": 80, "0001 (2).jpg": 10, "0002 (2).jpg": 50}
    assert fetched_book(tmp_path).folio("0002 (2).jpg") == "f. 5r"


def test_small_pages_give_way_to_large_ones_unless_they_were_retouched(library, tmp_path):
    fetch_book(library.address, tmp_path, width=150)
    (tmp_path / "0002.jpg").write_bytes(images.encode(library.pages[8][:50, :50]))
    fetch_book(library.address, tmp_path, pages={1, 2})
    widths = [images.read_header(tmp_path / name).size[0] for name in greys(tmp_path)]
    assert widths == [300, 50, 150]


def test_the_servers_limits_are_kept_and_smaller_pages_are_remarked(library, tmp_path):
    library.limits = {"maxWidth": 200}
    report = fetch_book(library.address, tmp_path)
    assert images.read_header(tmp_path / "0001.jpg").size == (150, 200)
    assert report.remarks() == ["The library gave 3 pages at a reduced size."]


def test_two_books_never_share_a_folder(library, tmp_path):
    first = fetch_book(library.address, lambda title: folder_for(library.address, title, tmp_path))
    assert first.folder == folder_for(library.address, "Herbarius", tmp_path)
    with serving(plain_pages(1)) as other:
        assert folder_for(other.address, "Herbarius", tmp_path).name == "Herbarius (2)"
        with pytest.raises(FileError, match="another book"):
            fetch_book(other.address, first.folder)


def test_a_password_in_the_address_is_not_saved(library, tmp_path):
    fetch_book(library.address.replace("//", "//reader:sesame@"), tmp_path)
    assert b"sesame" not in (tmp_path / RECORD_NAME).read_bytes()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (BOT_WALL, "not a IIIF manifest"),
        ((200, {}, b'{"type": "Collection", "items": []}'), "collection of books"),
        ((404, {}, b""), "error 404"),
        ((302, {"Location": "file:///nothing.json"}, b""), "not an http"),
        ((200, {}, bytes(2_000_000)), "over 1 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2_000_000))), "over 1 MB"),
    ],
    ids=["page", "collection", "absent", "file", "large", "packed"],
)
def test_a_bad_manifest_is_explained_and_leaves_nothing(
    library, tmp_path, monkeypatch, answer, message
):
    monkeypatch.setattr(download, "MAX_JSON_BYTES", 1_000_000)
    library.faults["/manifest"] = [answer]
    with pytest.raises(DocinspectError, match=message):
        fetch_book(library.address, tmp_path / "book")
    assert not (tmp_path / "book").exists()


def test_only_web_addresses_are_taken(tmp_path):
    with pytest.raises(DocinspectError, match="must begin with http"):
        fetch_book((tmp_path / "manifest.json").as_uri(), tmp_path)


def test_a_distant_library_cannot_send_us_to_our_own_network(monkeypatch):
    """No socket is opened: the transport and the look-up of names are both stand-ins."""
    asked = []

    def redirect(transport, request):
        asked.append(request.url.host)
        return httpx.Response(302, headers={"Location": "http://near.test/"})

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", redirect)
    monkeypatch.setattr(connection, "is_private", lambda host: host == "near.test")
    with pytest.raises(DocinspectError, match="your own network"):
        fetch_book("http://far.test/manifest", pytest.fail)
    assert asked == ["far.test"]


def test_the_loopback_address_counts_as_our_own_network():
    assert connection.is_private("127.0.0.1")
