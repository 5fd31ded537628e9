"""Which of the two jobs some files are for, when the user has not said."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from docinspect.engine.captures.assessment.assess import assess
from docinspect.engine.errors import FileError
from docinspect.engine.io import folders, images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.detection.finder import Kind, find_initials
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.workers import Job, parallel_map

_FILES_LISTED = 1_000  # the pages to look at are picked among the first so many files
_PAGES_SEEN = 16  # more would recognise a book with few initials, but keep the user waiting
_LONGEST = 1_600  # pixels
_SURE_OF_INITIAL = 0.8  # confidence; lower would take a letterhead for an initial


def are_captures(paths: Sequence[Path], job: Job) -> bool:
    """Whether they are photos or scans of text, rather than initials or a book that has some."""
    others: list[Path] = []
    found = folders.find_images(paths, job, pdf=True, passed_over=others.append)
    files = [each for each in islice(found, _FILES_LISTED) if isinstance(each, Path)]
    suffixes = {folders.suffix(path.name) for path in [*files, *others]}
    if ".xml" in suffixes:  # layout files
        return False
    pages = _spread([page for path in _spread(files) for page in _pages_of(path)])
    if not pages:
        return ".zip" in suffixes
    seen = list(parallel_map(_look_at, pages, job, pixels=PageRef.pixel_count))
    has_initial, has_text = zip(*seen, strict=True)
    return not any(has_initial) and 2 * sum(has_text) >= len(pages)


def _spread[Item](items: Sequence[Item]) -> Sequence[Item]:
    """At most `_PAGES_SEEN` items, from the first to near the last."""
    return items[:: len(items) // _PAGES_SEEN + 1]


def _pages_of(path: Path) -> list[PageRef]:
    with suppress(FileError):  # the tab will name the fault
        return [PageRef(path, page + 1) for page in range(images.count_pages(path))]
    return []


def _look_at(page: PageRef) -> tuple[bool, bool]:
    """Whether the page is or holds a decorated initial, and whether it holds text."""
    try:
        grey = page.read(grey=True, longest=_LONGEST).pixels
    except FileError:
        return False, False
    if subject_of(grey) == Subject.INITIAL:
        return True, False
    finds = find_initials(grey)
    if any(each.kind == Kind.INITIAL and each.confidence >= _SURE_OF_INITIAL for each in finds):
        return True, False
    return False, assess(grey).accuracy is not None
