"""The real images: labelled initials, other graphics, and unlabelled initials."""

import csv
import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from docinspect.engine.io.images import Grey, read_grey
from docinspect.engine.lettrines.features.preprocess import reduce

FOLDS = 5
WITHHELD = 4
"""The fold of books that the trunk is not trained on, even without labels."""
_MORE_LETTERS = Path(__file__).with_name("more_letters.csv")
"""Model-labelled letters, for those of `unlabelled` that are clear."""


@dataclass(frozen=True)
class Corpus:
    """Columns, with one row an image. A label that an image lacks is empty."""

    paths: list[Path]
    thumbnails: list[Grey]
    folder: np.ndarray
    style: np.ndarray
    """For graphics, the class."""
    letter: np.ndarray
    book: np.ndarray
    """An unlabelled initial goes by its plate, which is mostly one alphabet."""
    block: np.ndarray
    copy_group: np.ndarray
    scan: np.ndarray
    licensed: np.ndarray
    """Whether a shipped model may be trained on the image."""
    fold: np.ndarray
    """The same for all the images of a book."""

    @property
    def initials(self) -> np.ndarray:
        return np.flatnonzero(self.folder == "initials")

    @property
    def scored(self) -> np.ndarray:
        """The initials whose style is known."""
        return np.flatnonzero((self.folder == "initials") & (self.style != "unsure"))

    @property
    def graphics(self) -> np.ndarray:
        return np.flatnonzero(self.folder == "graphics")


def read_corpus(data: Path) -> Corpus:
    rows = []
    for folder in ("initials", "graphics"):
        with (data / folder / "labels.csv").open(encoding="utf-8") as file:
            rows += [row | {"folder": folder} for row in csv.DictReader(file)]
    with _MORE_LETTERS.open(encoding="utf-8") as file:
        more = {row["file"]: row for row in csv.DictReader(file)}
    books = {_plate(row["file"]): row["book"] for row in rows}
    for path in sorted((data / "unlabelled").glob("*.jpg")):
        book = books.get(_plate(path.name), _plate(path.name))
        rows.append({"folder": "unlabelled", "file": path.name, "book": book})
        rows[-1] |= more.get(path.name, {})

    def column(name: str) -> np.ndarray:
        return np.array([row.get(name, "") for row in rows])

    fold = np.zeros(len(rows), int)
    for number, (_, held) in enumerate(GroupKFold(FOLDS).split(rows, groups=column("book"))):
        fold[held] = number
    paths = [data / row["folder"] / row["file"] for row in rows]
    return Corpus(
        paths,
        [reduce(read_grey(path)) for path in paths],
        *map(column, ("folder", "style", "letter", "book", "block", "copy_group")),
        scan=column("origin") == "scan",
        licensed=~np.strings.startswith(column("licence"), "no licence"),
        fold=fold,
    )


def _plate(file: str) -> str:
    return Path(file).stem.rstrip(string.ascii_letters)
