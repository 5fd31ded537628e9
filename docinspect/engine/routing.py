"""Which of the two jobs some files are for, when the user has not said."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from docinspect.engine.captures.assessment.results import assess_all
from docinspect.engine.io import folders, images
from docinspect.engine.io.files import is_folder
from docinspect.engine.workers import Job

_LOOKED_AT = 5
_SMALLEST_CAPTURE = 300_000  # pixels


def are_captures(paths: Sequence[Path], job: Job) -> bool:
    """Whether they are photos of text, rather than initials or pages with layout files."""
    entries = (entry for path in filter(is_folder, paths) for entry in folders.walk(path, job))
    if any(
        folders.suffix(getattr(entry, "name", "")) == ".xml" for entry in islice(entries, 1_000)
    ):
        return False
    found = (each for each in folders.find_images(paths, job, pdf=True) if isinstance(each, Path))
    sample = list(islice(found, _LOOKED_AT))
    if any(folders.suffix(path.name) == ".pdf" for path in sample):
        return True
    large = [path for path in sample if images.pixel_count(path) >= _SMALLEST_CAPTURE]
    with_text = {
        each.capture.path
        for each in islice(assess_all(large, job=job), _LOOKED_AT)
        if each.accuracy is not None
    }
    return 2 * len(with_text) > len(sample)
