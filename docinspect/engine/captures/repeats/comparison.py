"""Whether two pages that look alike say the same, word for word.

The second is laid over the first, and each word is looked for in the other. Two fillings of one
form agree everywhere but in a few words, so what counts is a word that disagrees among neighbours
that agree well. On bent paper some words disagree with themselves, and more is forgiven.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from docinspect.engine.captures.repeats import words
from docinspect.engine.captures.repeats.alignment import Warp, distances
from docinspect.engine.captures.repeats.signature import EM
from docinspect.engine.captures.repeats.words import Strokes, Words
from docinspect.engine.io.images import Grey

_FEWEST_WORDS = 8
_MOST_PROBES = 90  # words that are searched for in order to refine the warp
_FOUND = 0.68  # a correlation that unlike words seldom reach
_SURELY_THE_SAME = 0.88
_SPREADS = 4  # by which a word may fall short of its neighbours, and be the same
_MOST_SUSPECTS = 60  # that are searched for; any more are taken to differ
_FOUND_WHEN_FLAT = 0.6  # of the probes: with fewer, there is no need to look further
_COMPANY = 15 * EM  # a probe that is found with no other this near may be a speck on the desk
_NEIGHBOURS = 14
_REACH_WHEN_BENT = 9 * EM  # farther from any anchor, a bent page is not aligned
_WELL_ALIGNED = 0.75  # the neighbours' correlation, below which a word's proves nothing
_BLURS = ((1.1, 1.1), (1.9, 1.9), (1.9, 0.1))  # deviations across and down, in pixels
_WIDE_SEARCH, _BENT_SEARCH = 25, 9  # pixels
_FEWEST_LACKING = 3  # overlapping words: fewer may be a speck or a smudge

# What is forgiven, from flat paper to crumpled. More joins more shots, and also more fillings.
_BENDINGS = (1.5, 2.2, 5.0)
_CONFLICTS = (0.25, 0.6, 1.5)
_AGREEMENTS = (0.88, 0.72, 0.62)


@dataclass(frozen=True)
class Comparison:
    agreement: float = 0
    """The share of the words that were found on the other page."""
    conflict: float = 0
    """By how much the words that differ do so, summed. A name and an amount give about 1."""
    lacking: tuple[bool, bool] = (False, False)
    """For each page, whether it is bare where the other has words. Known on flat paper only."""
    bending: float = 0
    """In pixels: by how much the two pages' shapes differ, beyond their perspective."""

    def is_one_page(self, is_hidden: tuple[bool, bool] = (False, False)) -> bool:
        """`is_hidden` says of each shot whether glare or a finger explains any words it lacks."""
        return bool(
            self.agreement >= np.interp(self.bending, _BENDINGS, _AGREEMENTS)
            and self.conflict <= np.interp(self.bending, _BENDINGS, _CONFLICTS)
            and all(
                hidden or not lacks for hidden, lacks in zip(is_hidden, self.lacking, strict=True)
            )
        )


def compare(first: Grey, second: Grey, here: np.ndarray, there: np.ndarray) -> Comparison:
    """Compare two pages' ink, given the (x, y) on each of the landmarks that they share."""
    ours = words.strokes_of(first)
    if not (warp := _refined(Warp(here, there), ours, second)):
        return Comparison()
    theirs = words.strokes_of(warp.pull(second, first.shape))
    found = words.find_words(ours, theirs, warp, second.shape)
    bending = warp.bending()
    is_flat = bending <= _BENDINGS[0]
    is_shared = found.strengths.min(axis=1) > 0.3 * found.strengths.max(axis=1)
    centres = found.centres[is_shared & (is_flat | (found.reaches < _REACH_WHEN_BENT))]
    if len(centres) < _FEWEST_WORDS:
        return Comparison()
    ours, theirs = _equally_sharp(ours, theirs, centres)
    correlations = _correlations_in_place(ours, theirs, centres)
    agreement = float(np.mean(correlations > _FOUND))
    if agreement < np.interp(bending, _BENDINGS, _AGREEMENTS):
        return Comparison(agreement, bending=bending)
    least = _least_correlations(centres, correlations, is_flat=is_flat)
    suspects = _in_runs(np.flatnonzero(correlations < least), centres)
    worst = suspects[np.argsort((correlations - least)[suspects])][:_MOST_SUSPECTS]
    differing = [
        n for n in worst if not _is_nearby(ours, theirs, centres[n], least[n], is_flat=is_flat)
    ]
    differing += np.setdiff1d(suspects, worst).tolist()
    conflict = (least - correlations)[_in_runs(np.array(differing, int), centres)].sum()
    lacking = (
        is_flat and _lacks_words(0, ours, theirs, found),
        is_flat and _lacks_words(1, theirs, ours, found),
    )
    return Comparison(agreement, float(conflict), lacking, bending)


def _refined(warp: Warp, ours: Strokes, second: Grey) -> Warp | None:
    """A warp that is anchored on words, to within a pixel. None if most words are not there."""
    theirs = words.strokes_of(warp.pull(second, ours.shape))
    found = words.find_words(ours, theirs, warp, second.shape)
    probes = np.flatnonzero((found.strengths[:, 0] > 0.5) & (found.crowding < 0.8))
    probes = probes[np.linspace(0, len(probes) - 1, min(len(probes), _MOST_PROBES)).astype(int)]
    here, there = [], []
    for centre, reach in zip(found.centres[probes], found.reaches[probes], strict=True):
        correlation, move = words.search(ours, theirs, centre, int(min(4 + reach / 3, 3 * EM)))
        if correlation > _FOUND:
            here.append(centre)
            there.append(centre + move)
    points, places = (np.array(each, np.float32).reshape(-1, 2) for each in (here, there))
    has_company = (distances(points, points) < _COMPANY).sum(axis=1) > 1
    if has_company.sum() < max(_FEWEST_WORDS, 0.3 * len(probes)):
        return None
    refined = Warp(points[has_company], warp(places[has_company]))
    is_flat = refined.bending() <= _BENDINGS[0]
    return None if is_flat and len(here) < _FOUND_WHEN_FLAT * len(probes) else refined


def _equally_sharp(ours: Strokes, theirs: Strokes, centres: np.ndarray) -> tuple[Strokes, Strokes]:
    """Blur the sharper page, if that makes the two much more alike."""
    samples = [words.patches(page, centres[:: len(centres) // 24 + 1]) for page in (ours, theirs)]

    def blurred(picture: np.ndarray, blur: tuple[float, float]) -> np.ndarray:
        rows = picture.reshape(-1, picture.shape[-1])
        return cv2.GaussianBlur(rows, (0, 0), blur[0], None, blur[1]).reshape(picture.shape)

    likeness = {
        (side, blur): np.median(words.correlations(blurred(samples[side], blur), samples[1 - side]))
        for side, blur in product((0, 1), _BLURS)
    }
    side, blur = max(likeness, key=likeness.__getitem__)
    if likeness[side, blur] < np.median(words.correlations(*samples)) + 0.03:
        return ours, theirs
    return (blurred(ours, blur), theirs) if side == 0 else (ours, blurred(theirs, blur))


def _correlations_in_place(ours: Strokes, theirs: Strokes, centres: np.ndarray) -> np.ndarray:
    """Each word's best correlation within a pixel of its place or, failing that, within a few."""
    own, moves = words.patches(ours, centres), product((-1, 0, 1), repeat=2)
    best = np.max([words.correlations(own, words.patches(theirs, centres + m)) for m in moves], 0)
    for n in np.flatnonzero(best < 0.75):
        best[n], _ = words.search(ours, theirs, centres[n], 4)
    return best


def _least_correlations(
    centres: np.ndarray, correlations: np.ndarray, *, is_flat: bool
) -> np.ndarray:
    """For each word, the correlation below which it differs. It follows its neighbours'."""
    places = centres.astype(np.float32) * (1, 2)  # a neighbour on the same line says more
    doubtful = np.flatnonzero(correlations < _SURELY_THE_SAME)
    nearest = np.argsort(distances(places[doubtful], places), axis=1)[:, 1 : _NEIGHBOURS + 1]
    usual = np.median(correlations[nearest], axis=1)
    if is_flat:  # nothing excuses a whole area that disagrees
        usual = usual.clip(_WELL_ALIGNED + 0.05)
    # The spread is taken above the median, where the words that truly differ cannot widen it.
    middle, high = np.quantile(correlations, (0.5, 0.85))
    leeway = np.maximum(np.interp(usual, (0.9, 0.97), (0.17, 0.1)), _SPREADS * (high - middle))
    least = np.full(len(centres), -1.0)
    least[doubtful] = np.where(usual > _WELL_ALIGNED, usual - leeway, -1)
    return least


def _in_runs(chosen: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Those that overlap another. Words overlap by half, so one that differs alone is noise."""
    gaps = np.abs(centres[chosen, None] - centres[chosen])
    return chosen[(gaps <= (2 * EM, EM)).all(axis=2).sum(axis=1) > 1]


def _is_nearby(
    ours: Strokes, theirs: Strokes, centre: np.ndarray, least: float, *, is_flat: bool
) -> bool:
    """Whether our word is on their page after all: a line or two away, or bent out of shape."""
    if is_flat:
        return words.search_bent(ours, theirs, centre, 3) >= least
    return (
        words.search(ours, theirs, centre, _WIDE_SEARCH)[0] >= least
        or words.search_bent(ours, theirs, centre, _BENT_SEARCH) >= least
    )


def _lacks_words(side: int, page: Strokes, other: Strokes, found: Words) -> bool:
    """Whether a field that is filled in on the other page is empty on this one, of this `side`."""
    is_bare = found.strengths[:, side] < 0.2 * found.strengths[:, 1 - side]
    centres = found.centres[is_bare & (found.crowding < 0.7)][: 4 * _FEWEST_LACKING]
    lacking = sum(words.search(other, page, centre, EM)[0] < _FOUND for centre in centres)
    return lacking >= _FEWEST_LACKING
