"""Score the heads on books that they were not fitted to."""

from itertools import combinations

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from docinspect.engine.lettrines.features.descriptors import STYLES, Heads
from docinspect.engine.lettrines.styles.classifier import learn_styles
from tools.benchmarks.figures import print_calibration, print_rankings
from tools.training.lettrines.corpus import FOLDS, Corpus
from tools.training.lettrines.heads import look_head, style_head
from tools.training.lettrines.measuring import Features

_EXAMPLES = 10
_DRAWS = 5


def cross_validate(features: Features, corpus: Corpus) -> float:
    """Print the figures, and return the factor on the style head that makes its chances honest.

    Looks from different heads cannot be compared, so each pair of images is scored with a look head
    that saw the books of neither. Chances can: each image's come from a head that missed its book.
    """
    folds = [corpus.fold == fold for fold in range(FOLDS)]
    style_heads = [style_head(features, corpus, corpus.licensed & ~held) for held in folds]
    logits = np.zeros((len(corpus.fold), len(STYLES)))
    for held, head in zip(folds, style_heads, strict=True):
        logits[held] = features.clean[held] @ head[:-1] + head[-1]
    logits, truth = logits[corpus.scored], [STYLES.index(s) for s in corpus.style[corpus.scored]]
    sharpness = minimize_scalar(
        lambda factor: -log_softmax(factor * logits, axis=1)[np.arange(len(truth)), truth].mean(),
        bounds=(0.2, 5),
    ).x
    chances = np.exp(log_softmax(sharpness * logits, axis=1))

    style_scores, look_scores, times = np.zeros((3, len(corpus.fold), len(corpus.fold)))
    trials: dict[str, list[np.ndarray]] = {"grounds": [], "books": []}
    rng = np.random.default_rng(0)
    for pair in combinations(range(FOLDS), 2):
        held = np.isin(corpus.fold, pair)
        head = look_head(features, corpus, corpus.licensed & ~held)
        first, second = (
            Heads(sharpness * style_heads[fold], head, head).describe(features.clean)
            for fold in pair
        )
        style = np.where(folds[pair[0]][:, None], first.style, second.style) * held[:, None]
        look = first.look * held[:, None]
        style_scores += style @ style.T
        look_scores += look @ look.T
        times += np.outer(held, held)
        teaching, tested = (corpus.scored[folds[fold][corpus.scored]] for fold in pair)
        initials = corpus.initials[held[corpus.initials]]
        books, sizes = np.unique(corpus.book[initials], return_counts=True)
        large = initials[np.isin(corpus.book[initials], books[sizes > _EXAMPLES])]
        for _ in range(_DRAWS):
            trials["grounds"].append(_own(style, look, corpus.style, teaching, tested, rng))
            trials["books"].append(_own(style, look, corpus.book, large, large, rng))

    print_rankings(corpus, style_scores / times, look_scores / times)
    print_calibration("suggested style", chances.argmax(axis=1) == truth, chances.max(axis=1))
    for index, name in enumerate(STYLES):
        suggested = chances.argmax(axis=1)[np.equal(truth, index)]
        print(f"  {name:8} is taken for", np.bincount(suggested, minlength=len(STYLES)))
    for name, outcomes in trials.items():
        print_calibration(f"own styles, by {name}", *np.hstack(outcomes))
    return float(sharpness)


def _own(
    style: np.ndarray,
    look: np.ndarray,
    names: np.ndarray,
    teaching: np.ndarray,
    tested: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """Learn from up to ten rows a class. Return whether each other row is right, and how surely."""
    classes = (teaching[names[teaching] == name] for name in np.unique(names[teaching]))
    rows = np.concatenate([rng.permutation(members)[:_EXAMPLES] for members in classes])
    suggested, confidences = learn_styles(style, look, rows, names[rows].tolist())
    rest = np.setdiff1d(tested, rows)
    return np.stack([np.array(suggested)[rest] == names[rest], confidences[rest]])
