"""What the models say of each lettrine. Results are stored under the version that gave them."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np

from docinspect.engine.io.images import Grey, Pixels
from docinspect.engine.lettrines.detection.finder import FINDER_VERSION
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.descriptors import MODEL_VERSION, Descriptors, describe
from docinspect.engine.lettrines.features.extract import Cutout
from docinspect.engine.lettrines.letters.reader import READER_VERSION, Reading, read_letter
from docinspect.engine.lettrines.zipf.patterns import Patterns

type Results = Mapping[str, np.ndarray]
"""One lettrine's values by name, in the types that the store holds."""

SUBJECT_CODES = {Subject.OTHER: 0, Subject.INITIAL: 1, Subject.GRAPHIC: 2, Subject.PAGE: 3}
DESCRIPTORS = tuple(each.name for each in fields(Descriptors))


@dataclass(frozen=True)
class Model:
    name: str
    version: str
    outputs: tuple[str, ...]
    run: Callable[[Grey], Results]
    """It needs only the thumbnail, so a new version can run while the files are away."""


def _descriptor_results(descriptors: Descriptors) -> Results:
    return {name: getattr(descriptors, name).astype(np.float16) for name in DESCRIPTORS}


def _letter_results(reading: Reading) -> Results:
    letter, confidence = reading
    return {
        "letter": np.array(ord(letter), np.uint8),
        "letter_confidence": np.array(confidence, np.float32),
    }


def _subject_results(subject: Subject) -> Results:
    return {"subject": np.array(SUBJECT_CODES[subject], np.uint8)}


MODELS = (
    Model(
        "descriptors", MODEL_VERSION, DESCRIPTORS, lambda grey: _descriptor_results(describe(grey))
    ),
    Model(
        "letters",
        READER_VERSION,
        ("letter", "letter_confidence"),
        lambda grey: _letter_results(read_letter(grey)),
    ),
    Model(
        "subjects", FINDER_VERSION, ("subject",), lambda grey: _subject_results(subject_of(grey))
    ),
)


def version_tag(*versions: str) -> int:
    """Models' versions as one number for a record's field, where 0 means "not done"."""
    return zlib.crc32(" ".join(versions).encode()) or 1


@dataclass(frozen=True)
class Analysis:
    """All that the store holds of a lettrine's picture."""

    thumbnail: bytes
    patterns: Patterns
    levels: str
    results: Results


def analysed(pixels: Pixels, levels: str) -> Analysis:
    """Run the models on a picture at full size."""
    return analysed_cutout(Cutout(pixels), levels)


def analysed_cutout(cutout: Cutout, levels: str, subject: Subject | None = None) -> Analysis:
    """The same, for a picture that is reduced already, and whose `subject` may be known."""
    lettrine = cutout.analyse(levels)
    results = {
        **_descriptor_results(lettrine.descriptors),
        **_letter_results(read_letter(cutout.grey, cutout.framed)),
        **_subject_results(subject or subject_of(cutout.grey)),
    }
    return Analysis(lettrine.thumbnail, lettrine.patterns, levels, results)


def stacked(results: Sequence[Results], names: Iterable[str]) -> dict[str, np.ndarray]:
    """Several lettrines' results, as an array for each name."""
    return {name: np.stack([each[name] for each in results]) for name in names}


@dataclass(frozen=True, eq=False)
class Vectors:
    """Every lettrine's results: an array for each output of each model."""

    matrices: Mapping[str, np.ndarray] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)
    """By model, the version that gave them."""

    def __getitem__(self, name: str) -> np.ndarray:
        return self.matrices[name]

    def __len__(self) -> int:
        return min(map(len, self.matrices.values()), default=0)

    def get(self, name: str, length: int) -> np.ndarray:
        """One number a row; zeros if its model has yet to run."""
        return self.matrices.get(name, np.zeros(length, np.uint8))

    def of_row(self, row: int) -> Results:
        return {
            name: matrix[row].astype(np.float16 if name in DESCRIPTORS else matrix.dtype)
            for name, matrix in self.matrices.items()
        }

    @cached_property
    def lengths(self) -> dict[str, np.ndarray]:
        """Each descriptor's norm. Rounding for the store moves it off 1, enough to change ranks."""
        return {
            name: np.sqrt(np.einsum("ij,ij->i", self[name], self[name])).clip(1e-6)
            for name in DESCRIPTORS
            if name in self.matrices
        }


def with_room(length: int, like: np.ndarray) -> np.ndarray:
    """An array of `length` rows to fill, with spare room behind it for `with_rows`.

    NumPy computes slowly in float16, so those values are held as float32.
    """
    dtype = np.float32 if like.dtype == np.float16 else like.dtype
    return np.empty((length * 3 // 2, *like.shape[1:]), dtype)[:length]


def with_rows(matrix: np.ndarray | None, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Set some rows, but leave `matrix` as it is for its readers. Adding rows copies nothing."""
    matrix = values[:0] if matrix is None else matrix
    length = max(len(matrix), int(rows.max()) + 1)
    if len(matrix) and rows.min() >= len(matrix) and len(room := _room_of(matrix)) >= length:
        grown = room[:length]
    else:
        grown = with_room(length, values)
        grown[: len(matrix)] = matrix
    grown[rows] = values
    return grown


def _room_of(matrix: np.ndarray) -> np.ndarray:
    return matrix if matrix.base is None else matrix.base
