import shutil

from PIL import Image

from docinspect.engine.routing import are_captures
from docinspect.engine.workers import Job
from docinspect.samples.books import sample_books
from docinspect.samples.photos import printed_page


def test_a_book_is_for_the_historian_and_a_scanned_letter_for_the_clerk(tmp_path):
    sample_books()[0].write_pdf(tmp_path / "book.pdf")
    Image.fromarray(printed_page()).save(tmp_path / "letter.pdf")
    assert not are_captures([tmp_path / "book.pdf"], Job())
    assert are_captures([tmp_path / "letter.pdf"], Job())


def test_a_zip_file_is_for_the_clerk(photos, tmp_path):
    shutil.make_archive(tmp_path / "alice", "zip", photos)
    assert are_captures([tmp_path / "alice.zip"], Job())
