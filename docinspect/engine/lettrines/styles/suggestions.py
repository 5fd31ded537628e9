"""A style and a letter for every lettrine: the user's own, or otherwise our best guess."""

from dataclasses import dataclass

import numpy as np

from docinspect.engine.i18n import N_, percent, tr
from docinspect.engine.lettrines.collection.analysis import Vectors
from docinspect.engine.lettrines.collection.catalogue import UNSURE, Catalogue
from docinspect.engine.lettrines.collection.column import Column, Rows
from docinspect.engine.lettrines.collection.edits import Edit, confirming_boxes
from docinspect.engine.lettrines.collection.memo import per_catalogue, remembered
from docinspect.engine.lettrines.collection.sources import Sources
from docinspect.engine.lettrines.features.descriptors import STYLES
from docinspect.engine.lettrines.records.blocks import by_block
from docinspect.engine.lettrines.styles.classifier import learn_styles

FEWEST_EXAMPLES = 3
"""How many lettrines must have a style of the user's own before it is suggested for others."""

# Of each style that the user has not taught, so many of the model's surest finds serve as examples.
# More of them, or less sure ones, would outweigh the user's own few labels.
_MOST_STAND_INS, _LEAST_PROBABILITY = 10, 0.7
_FROM_SAME_BLOCK = 0.99  # the confidence in a label that another impression of the block has
_LETTERS_BY_CODE = ("", *map(chr, range(1, ord("Z") + 1)))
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
    """What is no initial gets none of the model's styles, and no letter."""
    confidences: np.ndarray
    confirmed: np.ndarray
    """Which rows have a style of the user's."""
    shown: Column
    """The user's label, or else the suggestion."""
    letters: Column
    letter_confidences: np.ndarray
    letter_confirmed: np.ndarray
    shown_letters: Column


def style_title(style: str) -> str:
    """A style's name in the user's language. The user's own names are theirs."""
    return tr(_TITLES[style]) if style in _TITLES else style


def suggestion_title(style: str, confidence: float) -> str:
    return tr("{style}? {confidence}", style=style_title(style), confidence=percent(confidence))


def style_named(title: str) -> str:
    """Undo `style_title`."""
    styles = {style_title(style).casefold(): style for style in _TITLES}
    return styles.get(title.strip().casefold(), title)


def likeliest_style(probabilities: np.ndarray) -> tuple[str, float]:
    return STYLES[probabilities.argmax()], float(probabilities.max())


@per_catalogue
def suggest(catalogue: Catalogue) -> Suggestions:
    length, vectors, is_initial = len(catalogue), catalogue.vectors, catalogue.is_initial
    styles, confidences = _guess_styles(catalogue.sources, vectors, catalogue.own("style"))
    has_style = is_initial | ~styles.among(STYLES, length)
    styles = Column(styles.codes * has_style, styles.texts)
    letters = Column(vectors.get("letter", length) * is_initial, _LETTERS_BY_CODE)
    return Suggestions(
        *_with_labels(catalogue, "style", styles, confidences),
        *_with_labels(catalogue, "letter", letters, vectors.get("letter_confidence", length)),
    )


def confirming(catalogue: Catalogue, rows: Rows) -> Edit:
    """Accept these lettrines' suggested styles, letters and boxes."""
    suggestions, rows = suggest(catalogue), list(map(int, rows))
    labels = {
        name: {row: guess[row] for row in rows if guess[row] and not catalogue.own(name)[row]}
        for name, guess in (("style", suggestions.styles), ("letter", suggestions.letters))
    }
    found = [row for row in rows if catalogue.sources.unconfirmed[row]]
    return Edit(labels) | confirming_boxes(found)


def _with_labels(
    catalogue: Catalogue, name: str, guesses: Column, confidences: np.ndarray
) -> tuple[Column, np.ndarray, np.ndarray, Column]:
    """The suggestions, their confidences, which rows are labelled, and what each row shows.

    What the user said of one impression is suggested for the others, in place of the guess.
    """
    labels, length = catalogue.own(name), len(catalogue)
    is_labelled = labels.padded(length) > 0
    of_block = by_block(catalogue, labels.mapped(lambda text: "" if text == UNSURE else text))
    of_block = Column(of_block.padded(length) * ~is_labelled, of_block.texts)
    suggested = of_block.over(guesses)
    confidences = np.where(suggested.padded(length) > 0, confidences, 0)
    confidences = np.where(of_block.codes > 0, _FROM_SAME_BLOCK, confidences)
    shown = labels.over(suggested)
    return suggested, confidences, is_labelled, Column(shown.padded(length), shown.texts)


@remembered()
def _guess_styles(sources: Sources, vectors: Vectors, labels: Column) -> tuple[Column, np.ndarray]:
    """The model's styles; or, once the user has styles of their own, those that they taught."""
    probabilities = vectors["probabilities"] if len(sources) else np.empty((0, len(STYLES)))
    counts = labels.counts(sources.present)
    taught = {name for name, count in counts.items() if count >= FEWEST_EXAMPLES} - {"", UNSURE}
    if taught - set(STYLES):
        rows = np.flatnonzero(labels.among(taught, len(sources)) & sources.present).tolist()
        names = list(labels.at(rows))
        adds_to_our_styles = len(taught) == 1 or taught & set(STYLES)
        if adds_to_our_styles:
            is_unlabelled = labels.padded(len(sources)) == 0
            for style in sorted(set(STYLES) - taught):
                surest = _stand_ins(probabilities[:, STYLES.index(style)] * is_unlabelled)
                rows += surest
                names += [style] * len(surest)
        if len(set(names)) > 1:
            learned, confidences = learn_styles(vectors["style"], vectors["look"], rows, names)
            return Column.of(map(str, learned)), confidences
    return Column(probabilities.argmax(axis=1) + 1, ("", *STYLES)), probabilities.max(axis=1)


def _stand_ins(probabilities: np.ndarray) -> list[int]:
    """The rows that most surely have a style, given each row's probability of it."""
    likeliest = np.argsort(-probabilities)[:_MOST_STAND_INS]
    return likeliest[probabilities[likeliest] > _LEAST_PROBABILITY].tolist()
