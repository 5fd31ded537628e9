"""How often the words for a score are right, over all pairs of a collection's labelled initials.

python -m tools.benchmarks.score_words STUDY.h5
"""

import argparse
from collections import defaultdict

import numpy as np

from docinspect import Collection, search


def shares(collection: Collection, by: str, label: str) -> dict[str, list[bool]]:
    """For each wording, whether its pairs share a label. Styles are compared across books."""
    catalogue = collection.catalogue
    rows, labels, books = catalogue.labelled(), catalogue.column(label), catalogue.column("book")
    among, outcomes = np.isin(np.arange(len(catalogue)), rows), defaultdict(list)
    for row in rows.tolist():
        results = search(collection, collection.lettrine(row), by=by, top=len(rows), among=among)
        for other in results.rows.tolist():
            if other != row and (label == "book" or books[other] != books[row]):
                outcomes[results.words(other)].append(labels[other] == labels[row])
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    with Collection(parser.parse_args().store, write=False) as collection:
        for by, label in (("style", "style"), ("look", "book")):
            for words, outcomes in shares(collection, by, label).items():
                print(f"{words}: {np.mean(outcomes):.0%} of {len(outcomes)} pairs share a {label}")


if __name__ == "__main__":
    main()
