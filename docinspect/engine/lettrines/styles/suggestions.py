"""A style for every lettrine: the user's own where there is one, and otherwise our best guess."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from docinspect.engine.i18n import N_, percent, tr
from docinspect.engine.lettrines.collection.catalogue import (
    UNSURE,
    Catalogue,
    Column,
    Sources,
    Vectors,
)
from docinspect.engine.lettrines.features.descriptors import STYLES
from docinspect.engine.lettrines.styles.classifier import learn_styles

FEWEST_EXAMPLES = 3
"""How many lettrines must have a style of the user's own before it is suggested for others."""

_STAND_INS = 10
_SURE = 0.7
_TITLES = {
    "hatched": N_("hatched"),
    "white": N_("white"),
    "crible": N_("criblé"),
    "black": N_("black"),
    "plain": N_("plain"),
    "other": N_("other"),
    UNSURE: N_("unsure"),
}


@dataclass(frozen=True, eq=False)
class Suggestions:
    styles: Column
    confidences: np.ndarray
    confirmed: np.ndarray
    """Which rows have a label of the user's."""
    shown: Column
    """The user's label, or else the suggestion."""


def style_title(style: str) -> str:
    """A style's name in the user's language. The user's own names are theirs."""
    return tr(_TITLES[style]) if style in _TITLES else style


def suggestion_title(style: str, confidence: float) -> str:
    return tr("{style}? {confidence}", style=style_title(style), confidence=percent(confidence))


def style_named(title: str) -> str:
    """Undo `style_title`."""
    return {style_title(style).casefold(): style for style in _TITLES}.get(
        title.strip().casefold(), title
    )


def likeliest_style(chances: np.ndarray) -> tuple[str, float]:
    return STYLES[chances.argmax()], float(chances.max())


def suggest(catalogue: Catalogue) -> Suggestions:
    return _suggest(catalogue.sources, catalogue.vectors, catalogue.column("style"))


@lru_cache(maxsize=1)
def _suggest(sources: Sources, vectors: Vectors, labels: Column) -> Suggestions:
    chances = vectors["chances"] if len(sources) else np.empty((0, len(STYLES)))
    styles = Column(chances.argmax(axis=1) + 1, ("", *STYLES))
    confidences = chances.max(axis=1)
    counts = labels.counts(sources.present)
    taught = {name for name, count in counts.items() if count >= FEWEST_EXAMPLES} - {"", UNSURE}
    codes = labels.padded(len(sources))
    if taught - set(STYLES):
        rows = np.flatnonzero(labels.among(taught, len(sources)) & sources.present)
        names = list(labels.at(rows))
        if len(taught) == 1 or taught & set(STYLES):
            # The user is adding to our styles: our surest finds serve as examples of those.
            for style in sorted(set(STYLES) - taught):
                sureness = np.where(codes == 0, chances[:, STYLES.index(style)], 0)
                surest = [
                    row for row in np.argsort(-sureness)[:_STAND_INS] if sureness[row] > _SURE
                ]
                rows, names = np.append(rows, surest).astype(int), names + [style] * len(surest)
        if len(set(names)) > 1:
            learned, confidences = learn_styles(vectors["style"], vectors["look"], rows, names)
            styles = Column.of(map(str, learned))
    texts = tuple(dict.fromkeys(labels.texts + styles.texts))
    recoded = np.array([texts.index(text) for text in styles.texts])[styles.codes]
    return Suggestions(
        styles, confidences, codes > 0, Column(np.where(codes > 0, codes, recoded), texts)
    )
