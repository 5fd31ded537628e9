"""Rebuild the model that describes lettrines, and print its cross-validated figures."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from docinspect.engine.io.images import Grey, read_grey
from docinspect.engine.lettrines.features.descriptors import HEADS_FILE, TRUNK_FILE
from docinspect.engine.lettrines.features.preprocess import frame
from tools.training import MODELS
from tools.training.lettrines.corpus import WITHHELD, Corpus, read_corpus
from tools.training.lettrines.export import export_trunk
from tools.training.lettrines.heads import block_head, look_head, style_head
from tools.training.lettrines.lessons import dino_tokens
from tools.training.lettrines.measuring import measure
from tools.training.lettrines.teaching import taught
from tools.training.lettrines.trunk import Trunk
from tools.training.lettrines.validation import cross_validate
from tools.training.lettrines.views import SOURCE_SIDE

SEED = 0
STEPS = 3000


def trained_trunk(corpus: Corpus, sources: list[Grey], checkpoint: Path) -> Trunk:
    if not checkpoint.exists():
        seen = [sources[row] for row in np.flatnonzero(corpus.licensed & (corpus.fold != WITHHELD))]
        torch.save(taught(seen, dino_tokens(seen), STEPS, SEED).state_dict(), checkpoint)
    trunk = Trunk()
    trunk.load_state_dict(torch.load(checkpoint))
    return trunk


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.lettrines", description=__doc__)
    parser.add_argument("data", type=Path, help="holds initials/, graphics/ and unlabelled/")
    parser.add_argument("--work", type=Path, default=Path("build/lettrines"), help="for the trunk")
    parser.add_argument("--out", type=Path, default=MODELS)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # sums then come out the same on every run
    cv2.setNumThreads(1)
    corpus = read_corpus(arguments.data)
    sources = [frame(read_grey(path), SOURCE_SIDE) for path in corpus.paths]
    trunk = trained_trunk(corpus, sources, arguments.work / "trunk.pt")
    features = measure(trunk, corpus, sources, SEED)
    sharpness = cross_validate(features, corpus)
    export_trunk(trunk, arguments.out / TRUNK_FILE)
    np.savez_compressed(
        arguments.out / HEADS_FILE,
        style=sharpness * style_head(features, corpus, corpus.licensed),
        look=look_head(features, corpus, corpus.licensed),
        block=block_head(features, corpus.licensed),
    )


if __name__ == "__main__":
    main()
