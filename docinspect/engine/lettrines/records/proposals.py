"""Keeping the proposed alphabets up to date: new lettrines are grouped with those near them."""

from collections.abc import Callable

import numpy as np

from docinspect.engine.lettrines.collection.analysis import version_tag
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.descriptors import MODEL_VERSION
from docinspect.engine.lettrines.letters.reader import READER_VERSION
from docinspect.engine.lettrines.records.block_search import update_blocks
from docinspect.engine.lettrines.records.blocks import blocks_of
from docinspect.engine.lettrines.records.kinship import (
    alike_parts,
    group_into_alphabets,
    kinship,
    traits_of,
)
from docinspect.engine.workers import Job

PROPOSED_BY = version_tag(MODEL_VERSION, READER_VERSION)

_NEW_AT_ONCE = 1200
_OLD_AT_ONCE = 1800
"""Blocks that are grouped together. Time and memory grow with the square of the two's sum."""


def update_records(
    collection: Collection, job: Job | None = None, *, on_saved: Callable[[], None] = lambda: None
) -> None:
    """Bring the blocks up to date, and then the proposed alphabets."""
    update_blocks(collection, job, on_saved=on_saved)
    update_alphabets(collection, job)
    on_saved()


def alphabets_are_current(catalogue: Catalogue) -> bool:
    return not _is_new(catalogue).any()


def update_alphabets(collection: Collection, job: Job | None = None) -> None:
    """Propose alphabets for the lettrines that are new. Named alphabets stay as they are."""
    job = job or Job()
    with collection.comparing.held(job):
        if alphabets_are_current(collection.catalogue):
            return
        collection.check_writable()
        collection.update_models(job)
        catalogue = collection.catalogue
        is_new, takes_part = _is_new(catalogue), _takes_part(catalogue)
        is_grouped = takes_part & ~is_new
        proposals = catalogue.sources.records["proposal"] * is_grouped
        looks, new = catalogue.vectors["look"], np.flatnonzero(takes_part & is_new)
        done = 0
        for part in alike_parts(looks, new, _NEW_AT_ONCE):
            job.report(done, len(new))
            rows = np.union1d(part, _nearest(looks, part, is_grouped, proposals))
            traits = traits_of(catalogue, rows)
            groups = group_into_alphabets(kinship(traits, traits))
            _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
            proposals[rows], is_grouped[rows] = rows[firsts][places] + 1, True
            done += len(part)
        changed = np.flatnonzero(proposals != catalogue.sources.records["proposal"])
        with collection.changing() as change:
            change.set_records(changed, proposal=proposals[changed])
            change.set_records(np.flatnonzero(is_new), proposed_by=PROPOSED_BY)


def _takes_part(catalogue: Catalogue) -> np.ndarray:
    """Which rows are grouped: the first impression of each block that is an initial."""
    return blocks_of(catalogue).is_first & catalogue.is_initial


def _is_new(catalogue: Catalogue) -> np.ndarray:
    """Also a lettrine that has come to stand for its block, after a split or a removal."""
    records = catalogue.sources.records
    is_outdated = catalogue.sources.present & (records["proposed_by"] != PROPOSED_BY)
    return is_outdated | (_takes_part(catalogue) & (records["proposal"] == 0))


def _nearest(
    looks: np.ndarray, new: np.ndarray, is_grouped: np.ndarray, proposals: np.ndarray
) -> np.ndarray:
    """The rows of the proposals that look most like any of the new rows."""
    old = np.flatnonzero(is_grouped)
    if len(old) <= _OLD_AT_ONCE:
        return old
    slabs = np.array_split(old, len(old) // 4096 + 1)
    likeness = np.concatenate([(looks[slab] @ looks[new].T).max(axis=1) for slab in slabs])
    best = np.full(proposals.max() + 1, -np.inf)
    np.maximum.at(best, proposals[old], likeness)
    order = np.argsort(-best)
    totals = np.bincount(proposals[old], minlength=len(best))[order].cumsum()
    return old[np.isin(proposals[old], order[totals <= _OLD_AT_ONCE])]
