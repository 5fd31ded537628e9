"""Score the repeated blocks and the proposed alphabets of real initials, given no labels."""

import argparse
import tempfile
import time
from itertools import combinations
from pathlib import Path

import numpy as np

import docinspect
from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.features.descriptors import TRUNK_FILE, unit
from docinspect.engine.lettrines.features.pooling import feature_groups
from docinspect.engine.lettrines.features.preprocess import frame, signal
from docinspect.engine.lettrines.records.alphabets import alphabet_numbers
from docinspect.engine.lettrines.records.blocks import blocks_of, near_misses
from docinspect.engine.lettrines.records.kinship import group_into_alphabets, kinship, traits_of
from docinspect.engine.lettrines.records.proposals import update_records
from docinspect.engine.networks import run_network
from tools.training.lettrines.corpus import FOLDS, Corpus, read_corpus
from tools.training.lettrines.heads import look_head
from tools.training.lettrines.measuring import Features
from tools.training.lettrines.views import SOURCE_SIDE, random_view

_VIEW_SIDE = 200


def print_pairs(title: str, groups: np.ndarray, truth: np.ndarray) -> None:
    """Compare two groupings pair by pair. 0 and the empty text are no group."""
    together = np.triu(np.equal.outer(groups, groups) & (groups != 0), 1)
    true = np.triu(np.equal.outer(truth, truth) & (truth != ""), 1)
    right = (together & true).sum()
    print(
        f"{title}: {right / together.sum():.1%} of {together.sum()} pairs are right,"
        f" and they cover {right / true.sum():.1%} of {true.sum()}"
    )


def held_out_likeness(corpus: Corpus) -> np.ndarray:
    """The cosine of every two looks, by heads that were fitted on the books of neither."""
    rng = np.random.default_rng(0)

    def groups(picture: Grey) -> dict[str, np.ndarray]:
        (cells,) = run_network(TRUNK_FILE, signal(picture)[None, None], "cells")
        return feature_groups(picture, cells[0])

    def vector(picture: Grey) -> np.ndarray:
        return np.concatenate([*groups(picture).values()])

    names = [name for name, group in groups(frame(corpus.thumbnails[0])).items() for _ in group]
    clean = np.array([vector(frame(each)) for each in corpus.thumbnails])
    sources = (frame(corpus.thumbnails[row], SOURCE_SIDE) for row in corpus.initials)
    views = np.array([[vector(random_view(each, rng, _VIEW_SIDE))] for each in sources])
    features = Features(np.array(names), clean, views, clean[:, None], clean[:0], clean[:0])
    sums, times = np.zeros((2, len(clean), len(clean)))
    for pair in combinations(range(FOLDS), 2):
        held = np.isin(corpus.fold, pair)
        head = look_head(features, corpus, corpus.licensed & ~held)
        looks = unit(clean @ head[:-1] + head[-1]) * held[:, None]
        sums += looks @ looks.T
        times += np.outer(held, held)
    return sums / times


def regrouped(catalogue: Catalogue, likeness: np.ndarray) -> np.ndarray:
    """The alphabets that would be proposed if the rows' looks had these cosines."""
    blocks = blocks_of(catalogue).numbers
    rows = np.flatnonzero((blocks == np.arange(len(blocks)) + 1) & catalogue.is_initial)
    traits = traits_of(catalogue, rows)
    kinships = (
        kinship(traits, traits) - traits.looks @ traits.looks.T + likeness[np.ix_(rows, rows)]
    )
    groups = np.zeros(len(blocks), int)
    groups[rows] = group_into_alphabets(kinships)
    groups[np.bincount(groups)[groups] < 2] = 0
    return groups[blocks - 1]


def studied(paths: list[Path], store: Path) -> Catalogue:
    with docinspect.Collection(store, create=True) as collection:
        docinspect.index(collection, paths, whole_images=True)
        start = time.process_time()
        update_records(collection)
        print(f"{len(paths)} initials compared in {time.process_time() - start:.0f} core-seconds")
    return collection.catalogue


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmarks.records", description=__doc__)
    parser.add_argument("data", type=Path, help="holds initials/, graphics/ and unlabelled/")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.data)
    rows, books = corpus.initials, corpus.book[corpus.initials]
    with tempfile.TemporaryDirectory() as scratch:
        catalogue = studied([corpus.paths[row] for row in rows], Path(scratch, "initials.h5"))
    print_pairs("blocks", blocks_of(catalogue).numbers, corpus.block[rows])
    print(len(near_misses(catalogue)), "near misses")
    print_pairs("alphabets, with the shipped heads", alphabet_numbers(catalogue), books)
    proposed = regrouped(catalogue, held_out_likeness(corpus)[np.ix_(rows, rows)])
    print_pairs("alphabets, with heads fitted on other books", proposed, books)


if __name__ == "__main__":
    main()
