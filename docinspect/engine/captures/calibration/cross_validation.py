"""Which measures to fuse, and how: the paper's experiment, cross-validated by document."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docinspect.engine.captures.calibration import fitting
from docinspect.engine.captures.calibration.correlation import (
    agreement,
    comparable_shots,
    lcc,
    shots_by_document,
)
from docinspect.engine.captures.calibration.subset_search import BestSubset, Pairing, search
from docinspect.engine.captures.focus.fusion import FUSIONS, LINEAR, normalise, on_scale
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.workers import Job

LEARNED = Pairing("z-score", LINEAR)

_FOLDS = 10


@dataclass(frozen=True)
class Choice:
    """The best that one pairing can do."""

    pairing: Pairing
    logarithmic: bool
    measures: tuple[str, ...]
    lcc: float
    """Its cell of the paper's Table II. Chosen and scored on the same photos, so it flatters."""
    pooled_measures: tuple[str, ...]
    """The subset with the best pooled LCC, which is the one that a profile would take."""
    cross_validated_lcc: float
    """Pooled, each photo scored by what was chosen and fitted without its document."""


@dataclass(frozen=True)
class Experiment:
    raw: np.ndarray
    """Of shape (24 measures, photos)."""
    truth: np.ndarray
    documents: Sequence[str]
    logarithmic: bool = False
    allowed: Collection[str] = tuple(MEASURES)
    """The measures that a subset may hold."""

    @cached_property
    def values(self) -> np.ndarray:
        return on_scale(self.raw, self.logarithmic)

    @cached_property
    def shots(self) -> list[list[int]]:
        return comparable_shots(self.truth, self.documents)

    @property
    def split_by_document(self) -> bool:
        return len(set(self.documents)) > 1

    @cached_property
    def fold_of(self) -> np.ndarray:
        """Each photo's fold. A document stays whole, unless it is the only one."""
        known = self.documents if self.split_by_document else [""] * len(self.truth)
        groups = list(shots_by_document(known).values())
        groups += [[position] for position, document in enumerate(known) if not document]
        fold_of, sizes = np.zeros(len(known), int), np.zeros(_FOLDS, int)
        for shots in sorted(groups, key=len, reverse=True):
            fold_of[shots] = smallest = sizes.argmin()
            sizes[smallest] += len(shots)
        return fold_of

    @cached_property
    def weights(self) -> np.ndarray:
        """The `LEARNED` fusion's, fitted to all the photos."""
        scores = normalise(self.values, LEARNED.normalisation)
        return fitting.fit_weights(scores, self.truth, self.fold_of)

    def table(
        self, largest: int, pairings: Iterable[Pairing], job: Job | None
    ) -> dict[Pairing, Choice]:
        values = zip(MEASURES, self.values, strict=True)
        found = search(
            {code: row for code, row in values if code in self.allowed},
            self.truth,
            self.shots,
            [np.flatnonzero(~kept).tolist() for kept in self._training_sets],
            largest=min(largest, len(self.allowed)),
            pairings=pairings,
            job=job,
        )
        return {pairing: self._choice(pairing, found[pairing]) for pairing in found}

    def learned(self) -> Choice:
        scores = normalise(self.values, LEARNED.normalisation)
        by_fold = [
            fitting.fit_weights(scores[:, kept], self.truth[kept], self.fold_of[kept]) @ scores
            for kept in self._training_sets
        ]
        fit = agreement(self.weights @ scores, self.truth, self.documents)
        shown = (fit.median_lcc if self.shots else fit.pooled_lcc) or 0.0
        codes = tuple(MEASURES)
        return Choice(LEARNED, self.logarithmic, codes, shown, codes, self._held_out_lcc(by_fold))

    @cached_property
    def _training_sets(self) -> list[np.ndarray]:
        return [self.fold_of != fold for fold in np.unique(self.fold_of)]

    def _choice(self, pairing: Pairing, found: BestSubset) -> Choice:
        scores = dict(zip(MEASURES, normalise(self.values, pairing.normalisation), strict=True))
        by_fold = [
            FUSIONS[pairing.fusion].apply([scores[code] for code in best.measures], axis=0)
            for best in found.without_fold
        ]
        shown, figure = found.by_document or found.pooled, self._held_out_lcc(by_fold)
        return Choice(
            pairing, self.logarithmic, shown.measures, shown.lcc, found.pooled.measures, figure
        )

    def _held_out_lcc(self, by_fold: Sequence[np.ndarray]) -> float:
        """Each fold chose a score of its own, so a line brings each to the truth's scale first."""
        pooled = np.zeros(len(self.truth))
        for kept, scores in zip(self._training_sets, by_fold, strict=True):
            pooled[~kept] = fitting.fit_line(scores[kept], self.truth[kept])(scores[~kept])
        return lcc(pooled, self.truth) or 0.0
