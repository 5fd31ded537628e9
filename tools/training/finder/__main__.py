"""Train one of the four networks."""

import argparse

from tools.training.finder import letter_head, letter_network, page_network, subject_network
from tools.training.finder.rounds import add_options, rounds

NETWORKS = {
    "pages": page_network,
    "subjects": subject_network,
    "letters": letter_network,
    "letter-head": letter_head,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.finder", description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    add_options(parser)
    options = parser.parse_args()
    NETWORKS[options.network].train(rounds(options))


if __name__ == "__main__":
    main()
