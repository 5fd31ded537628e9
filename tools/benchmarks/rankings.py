"""Measure how the shipped model finds a woodblock again, or with --dinov2, that model's figures.

The shipped heads learnt from these images' labels, so the figures for style and look come from
`tools.training.lettrines`, which cross-validates them.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.io.images import (
    Grey,
    Pixels,
    decode,
    encode,
    read_grey,
    read_picture,
    to_grey,
)
from docinspect.engine.lettrines.blocks.alignment import impression, match
from docinspect.engine.lettrines.blocks.matching import find_block
from docinspect.engine.lettrines.evaluation.metrics import retrieval, same
from docinspect.engine.lettrines.features.extract import analyse
from tools.benchmarks.figures import print_rankings
from tools.training.lettrines.corpus import WITHHELD, Corpus, read_corpus

_RANDOM_PAIRS = 10_000
_INK, _PAPER = np.array([60, 45, 35]), np.array([225, 205, 165])


def degraded(grey: Grey, rng: np.random.Generator) -> Pixels:
    """Halve, add 2% to 12% of margin on each side, turn by 3 degrees, tint, and save as JPEG."""
    half = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    paper = float(np.percentile(half, 90))
    margins = (rng.uniform(0.02, 0.12, 4) * np.repeat(half.shape, 2)).astype(int).tolist()
    loose = cv2.copyMakeBorder(half, *margins, cv2.BORDER_CONSTANT, value=paper)
    height, width = loose.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.choice([-3, 3]), 1)
    tones = cv2.warpAffine(loose, turn, (width, height), borderValue=paper)[..., None] / 255
    return decode(encode((_INK + tones * (_PAPER - _INK)).astype(np.uint8), quality=85))


def turned(grey: Grey, rng: np.random.Generator) -> Pixels:
    """Degrade, and turn by one to three quarters."""
    return np.ascontiguousarray(np.rot90(degraded(grey, rng), rng.integers(1, 4)))


def fragment(grey: Grey, rng: np.random.Generator) -> Pixels:
    """Cut out any quarter of the area, and degrade it."""
    height, width = (side // 2 for side in grey.shape)
    top, left = rng.integers((height, width))
    return degraded(grey[top : top + height, left : left + width], rng)


def altered(
    corpus: Corpus, alter: Callable[[Grey, np.random.Generator], Pixels], every: int
) -> dict[int, Pixels]:
    rows = corpus.initials[::every].tolist()
    return {row: alter(read_grey(corpus.paths[row]), np.random.default_rng(row)) for row in rows}


def print_found(title: str, corpus: Corpus, scores: dict[int, np.ndarray]) -> None:
    """Print how often an altered initial's first hit is its very original."""
    rows = np.array(list(scores))
    found = np.array([each.argmax() for each in scores.values()]) == rows
    subsets = {
        "all": rows >= 0,
        "scans": corpus.scan[rows],
        "withheld": corpus.fold[rows] == WITHHELD,
    }
    shares = (f"{who} {found[its].mean():.1%} of {its.sum()}" for who, its in subsets.items())
    print(f"{title}, original first:", ", ".join(shares), flush=True)


def print_twins(corpus: Corpus, scores: np.ndarray) -> None:
    if twins := retrieval(scores, corpus.block[corpus.initials]):
        print(f"twin first: {twins.first_hit:.1%} of {twins.queries}")


def measure_dinov2(corpus: Corpus) -> None:
    from tools.benchmarks.dinov2 import embed

    labelled = [*corpus.initials, *corpus.graphics]
    embedded = [embed(read_picture(corpus.paths[row]).pixels) for row in labelled]
    vectors = np.zeros((len(corpus.paths), len(embedded[0])))
    vectors[labelled] = embedded
    print_rankings(corpus, vectors @ vectors.T, vectors @ vectors.T)
    initials = vectors[corpus.initials]
    print_twins(corpus, initials @ initials.T)
    queries = altered(corpus, degraded, 3).items()
    print_found("degraded", corpus, {row: initials @ embed(query) for row, query in queries})


def measure_shipped(corpus: Corpus) -> None:
    lettrines = [analyse(read_picture(corpus.paths[row]).pixels) for row in corpus.initials]
    looks = np.array([each.descriptors.look for each in lettrines], np.float16)
    blocks = np.array([each.descriptors.block for each in lettrines], np.float16)
    impressions = [impression(each.grey) for each in lettrines]
    prepared = {id(each.grey): ready for each, ready in zip(lettrines, impressions, strict=True)}

    def thumbnails(rows: Sequence[int]) -> list[Grey]:
        return [lettrines[row].grey for row in rows]

    def search(query: Pixels) -> np.ndarray:
        grey = to_grey(query)
        return find_block(grey, blocks, thumbnails, prepare=lambda each: prepared[id(each)])[0]

    def print_verdicts(title: str, pairs: Sequence[Sequence[int]]) -> None:
        found = [each for a, b in pairs if (each := match(impressions[a], impressions[b]))]
        verified = sum(each.same_block for each in found)
        print(f"{title}: of {len(pairs)}, {len(found)} align and {verified} are the same block")

    queries = altered(corpus, degraded, 1).items()
    by_look = {row: looks @ analyse(query).descriptors.look for row, query in queries}
    print_found("degraded, by look", corpus, by_look)
    for alter, every in ((degraded, 3), (turned, 10), (fragment, 10)):
        by_block = {row: search(query) for row, query in altered(corpus, alter, every).items()}
        print_found(f"{alter.__name__}, by block", corpus, by_block)

    twins, copies = (same(names[corpus.initials]) for names in (corpus.block, corpus.copy_group))
    scores = np.zeros(twins.shape)
    for row in np.flatnonzero(twins.sum(axis=1) > 1):
        scores[row] = search(lettrines[row].grey)
    print_twins(corpus, scores)
    unrelated = np.argwhere(np.triu(~twins & ~copies, 1))
    plain = (corpus.style[unrelated] == "plain").all(axis=1)
    print_verdicts("twin pairs", np.argwhere(np.triu(twins, 1)).tolist())
    print_verdicts("copy pairs", np.argwhere(np.triu(copies, 1)).tolist())
    drawn = np.random.default_rng(0).permutation(unrelated)[:_RANDOM_PAIRS]
    print_verdicts("unrelated pairs at random", drawn.tolist())
    print_verdicts("all pairs of plain letters", unrelated[plain].tolist())


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmarks.rankings", description=__doc__)
    parser.add_argument("data", type=Path, help="holds initials/ and graphics/")
    parser.add_argument("--dinov2", action="store_true")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    (measure_dinov2 if arguments.dinov2 else measure_shipped)(read_corpus(arguments.data))


if __name__ == "__main__":
    main()
