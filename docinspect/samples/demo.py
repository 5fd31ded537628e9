"""Samples that the program draws itself, as files, for trying it out."""

from pathlib import Path

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.errors import as_file_error
from docinspect.engine.io import images, user_dirs
from docinspect.engine.io.files import atomic_write
from docinspect.engine.io.images import Pixels
from docinspect.engine.io.tables import write_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.exchange.label_tables import import_labels
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.workers import Job
from docinspect.samples.books import sample_books
from docinspect.samples.initials import sample_initials
from docinspect.samples.photos import sample_photos

COLLECTION = "Sample initials.h5"
BATCH = "Sample photos.batch"


def samples_folder() -> Path:
    return user_dirs.data_folder() / "samples"


def sample_collection(folder: Path, job: Job) -> Path:
    """Draw and index cut initials and whole books, unless that is done.

    Styles are left to be suggested, and so are the letters in the books.
    """
    tables = _draw_initials(folder / "initials", job), _draw_books(folder / "books", job)
    store = folder / COLLECTION
    with Collection(store, create=True, job=job) as collection:
        if collection.writable:
            for table in tables:
                index(collection, [table.parent], job)
            if not collection.catalogue.labels:
                for table in tables:
                    import_labels(collection, table)
    return store


def sample_batch(folder: Path, job: Job) -> Path:
    """Draw and score the photos, unless that is done."""
    photos, done = folder / "photos", folder / "photos" / ".done"
    if not done.exists():
        for stem, pixels in sample_photos():
            job.check()
            _save(photos / f"{stem}.jpg", pixels)
        with as_file_error(done):
            done.touch()
    with Batch(folder / BATCH, create=True) as batch:
        if batch.writable:
            batch.add([photos], job, restore=False)
            batch.score(job=job)
    return batch.path


def _draw_initials(folder: Path, job: Job) -> Path:
    """Return the table of their labels, which is written last."""
    table = folder / "labels.csv"
    if not table.exists():
        rows = []
        for sample in sample_initials():
            job.check()
            name = f"{sample.book}/{sample.stem}.jpg"
            _save(folder / name, sample.pixels, dpi=(300, 300))
            rows.append((name, sample.letter, sample.book, sample.style))
        write_table(table.with_name("styles.csv"), ("file", "letter", "book", "style"), rows)
        write_table(table, ("file", "letter", "book"), [row[:-1] for row in rows])
    return table


def _draw_books(folder: Path, job: Job) -> Path:
    """Return their bibliography, which is written last."""
    table = folder / "bibliography.csv"
    if not table.exists():
        with as_file_error(folder):
            folder.mkdir(parents=True, exist_ok=True)
        for book in sample_books():
            job.check()
            book.write_pdf(folder / f"{book.title}.pdf")
        rows = [(book.title, book.printer, book.place, book.year) for book in sample_books()]
        write_table(table, ("book", "printer", "place", "year"), rows)
    return table


def _save(path: Path, pixels: Pixels, **options: object) -> None:
    with as_file_error(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(images.encode(pixels, "JPEG", quality=92, **options))
