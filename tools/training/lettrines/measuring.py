"""Run the trained trunk over every picture and its altered views, for the heads to learn from."""

import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from docinspect.engine.io.images import Grey, to_grey
from docinspect.engine.lettrines.features.descriptors import STYLES
from docinspect.engine.lettrines.features.pooling import feature_groups
from docinspect.engine.lettrines.features.preprocess import SIDE, frame, signal
from docinspect.samples.initials import SAMPLE_STYLES, draw_initial
from tools.training.lettrines.corpus import Corpus
from tools.training.lettrines.trunk import Trunk
from tools.training.lettrines.views import SOURCE_SIDE, random_part, random_view

_VIEW_SCALES = (0.55, 0.7, 1.2, 1.2)  # of the thumbnail, margins included
_PARTS = 2
_DRAWN = 30  # of each style


@dataclass(frozen=True)
class Features:
    """Feature vectors, along the last axis."""

    groups: np.ndarray
    """The name of the group that each feature belongs to."""
    clean: np.ndarray
    """A row for each image of the corpus."""
    views: np.ndarray
    """Several whole reprints for each of its labelled initials, which come first."""
    parts: np.ndarray
    """Several turned reprints and fragments for each image."""
    drawn: np.ndarray
    """Generated initials."""
    drawn_styles: np.ndarray


def measure(trunk: Trunk, corpus: Corpus, sources: Sequence[Grey], seed: int) -> Features:
    rng = np.random.default_rng(seed)
    trunk.to(memory_format=torch.channels_last)

    @torch.inference_mode()
    def groups(picture: Grey) -> dict[str, np.ndarray]:
        cells = trunk(torch.from_numpy(signal(picture))[None, None])
        return feature_groups(picture, cells[0].numpy())

    def vector(picture: Grey) -> np.ndarray:
        return np.concatenate([*groups(picture).values()])

    def drawn(style: str, number: int) -> Grey:
        grey = to_grey(draw_initial(style, string.ascii_uppercase[number % 26], 1000 + number))
        return random_view(frame(grey, SOURCE_SIDE), rng, SIDE) if number % 2 else frame(grey)

    def views(row: int) -> list[np.ndarray]:
        sides = (round(scale * max(corpus.thumbnails[row].shape)) for scale in _VIEW_SCALES)
        return [vector(random_view(sources[row], rng, side)) for side in sides]

    return Features(
        np.array([name for name, group in groups(frame(sources[0])).items() for _ in group]),
        np.array([vector(frame(each)) for each in corpus.thumbnails]),
        np.array([views(row) for row in corpus.initials]),
        np.array([[vector(random_part(each, rng)) for _ in range(_PARTS)] for each in sources]),
        np.array([vector(drawn(style, n)) for style in SAMPLE_STYLES for n in range(_DRAWN)]),
        np.repeat([STYLES.index(style) for style in SAMPLE_STYLES], _DRAWN),
    )
