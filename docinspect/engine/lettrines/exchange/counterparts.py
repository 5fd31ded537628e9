"""Which of another collection's lettrines this one has too: images by content, cuts by overlap."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from docinspect.engine.io.fingerprints import DOCUMENT_RETOUCH, is_same_picture
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import grey_thumbnail
from docinspect.engine.lettrines.indexing.file_scan import KnownFiles, KnownPage
from docinspect.engine.lettrines.indexing.planning import SAME_PLACE
from docinspect.engine.lettrines.indexing.recognition import PagesBySize, stored_picture
from docinspect.engine.workers import Job

_PREFERENCES: tuple[Callable[[str], str], ...] = (str, os.path.basename, lambda path: "")
"""Among files of equal bytes: the one of the same path, then of the same name, then any."""


@dataclass(frozen=True)
class Counterpart:
    """A page or a cut image of theirs, and what I hold of it."""

    theirs: KnownPage
    mine: KnownPage | None
    rows: dict[int, int]
    """For each of their lettrines on it that I have too, my row."""


def find_counterparts(mine: Collection, theirs: Collection, job: Job) -> Iterator[Counterpart]:
    """One for every page on which they have a lettrine. No row of mine is given twice."""
    my_pages = _pages(mine.catalogue)
    their_pages = [page for page in _pages(theirs.catalogue) if page.rows]
    partners = _by_bytes(my_pages, their_pages)
    hashes = {page.file.hash for page in their_pages}
    others = PagesBySize(mine, [page for page in my_pages if page.file.hash not in hashes])
    taken = set()
    for place, page in enumerate(their_pages):
        job.report(place, len(their_pages))
        partner = partners.get(page) or _by_picture(page, theirs, mine, others)
        if partner is None or partner in taken:
            yield Counterpart(page, None, {})
        else:
            taken.add(partner)
            rows = _by_overlap(page.rows, theirs.catalogue, partner.rows, mine.catalogue)
            yield Counterpart(page, partner, rows)


def _pages(catalogue: Catalogue) -> list[KnownPage]:
    known = KnownFiles(catalogue)
    return [page for file in known.all for page in known.pages_of(file).values()]


def _by_bytes(mine: list[KnownPage], theirs: list[KnownPage]) -> dict[KnownPage, KnownPage]:
    partners: dict[KnownPage, KnownPage] = {}
    for preference in _PREFERENCES:
        taken, waiting = set(partners.values()), defaultdict(list)
        for page in reversed(mine):
            if page not in taken:
                waiting[page.file.hash, page.number, preference(page.file.path)].append(page)
        for page in theirs:
            twins = waiting.get((page.file.hash, page.number, preference(page.file.path)))
            if twins and page not in partners:
                partners[page] = twins.pop()
    return partners


def _by_picture(
    page: KnownPage, theirs: Collection, mine: Collection, candidates: PagesBySize
) -> KnownPage | None:
    """My page that is the same picture in a file of other bytes, such as one with new tags."""
    record = stored_picture(theirs.catalogue, page)
    if record is None or not candidates.has_size(size := record["size"].tolist()):
        return None
    (thumbnail,) = theirs.thumbnails_at(record["thumbnail"][np.newaxis])
    found = candidates.find(size, thumbnail)
    if found is None or (ours := stored_picture(mine.catalogue, found)) is None:
        return None
    (my_thumbnail,) = mine.thumbnails_at(ours["thumbnail"][np.newaxis])
    pictures = grey_thumbnail(thumbnail), grey_thumbnail(my_thumbnail)
    return found if is_same_picture(*pictures, DOCUMENT_RETOUCH) else None


def _by_overlap(
    their_rows: list[int], theirs: Catalogue, my_rows: list[int], mine: Catalogue
) -> dict[int, int]:
    """Pair the boxes that overlap most. A tie goes to two that are both kept or both removed."""

    def fit(pair: tuple[int, int]) -> tuple[float, bool]:
        overlap = theirs.sources.box(pair[0]).overlap(mine.sources.box(pair[1]))
        return overlap, theirs.sources.present[pair[0]] == mine.sources.present[pair[1]]

    pairs = [(theirs_row, my_row) for theirs_row in their_rows for my_row in my_rows]
    rows: dict[int, int] = {}
    for pair in sorted(pairs, key=fit, reverse=True):
        if fit(pair)[0] >= SAME_PLACE and pair[0] not in rows and pair[1] not in rows.values():
            rows[pair[0]] = pair[1]
    return rows
