"""Print the figures that both the training command and the rankings benchmark report."""

from itertools import pairwise

import numpy as np

from docinspect.engine.lettrines.evaluation.metrics import retrieval
from tools.training.lettrines.corpus import WITHHELD, Corpus


def print_rankings(corpus: Corpus, style: np.ndarray, look: np.ndarray) -> None:
    """`style` and `look` hold the score that each image of the corpus gives each other."""
    initials, graphics = corpus.scored, corpus.graphics
    queries = {
        "all": np.ones(len(corpus.fold), bool),
        "scans": corpus.scan,
        "withheld books": corpus.fold == WITHHELD,
    }
    for title, scores, rows, names, books in (
        ("style", style, initials, corpus.style, corpus.book[initials]),
        ("look, same book", look, initials, corpus.book, None),
        ("look, graphics", look, graphics, corpus.style, None),
    ):
        for who, asking in queries.items():
            if found := retrieval(scores[np.ix_(rows, rows)], names[rows], books, asking[rows]):
                figures = f"mAP {found.average_precision:.3f}  P@10 {found.precision_at_10:.3f}"
                print(f"{title:16} {who:15} {found.queries:4} queries  {figures}")


def print_calibration(title: str, right: np.ndarray, confidences: np.ndarray) -> None:
    print(f"{title}: {right.mean():.1%} right, at a mean confidence of {confidences.mean():.1%}")
    for low, high in pairwise((0, 0.5, 0.7, 0.9, 1)):
        band = (low < confidences) & (confidences <= high)
        if band.any():
            print(f"  {low:.0%} to {high:.0%} sure: {right[band].mean():.0%} of {band.sum()} right")
