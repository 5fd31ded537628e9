"""The files that are timed. Each set is made when it is first wanted."""

import itertools
import shutil
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.folders import find_images
from docinspect.samples.camera import Shot, corners_in_view, lay, photograph
from docinspect.samples.initials import SAMPLE_STYLES, draw_initial
from docinspect.samples.photos import printed_page, wooden_desk

_SEED = 70_000  # far from any that training or the tests use
PER_FOLDER = 500


@dataclass(frozen=True)
class Inputs:
    work: Path
    given_initials: Path | None
    given_photos: Path | None
    images: int
    batch: int

    def initials(self) -> list[Path]:
        folder = self.work / "initials"
        if not folder.exists():
            folder.mkdir(parents=True)
            for number, path in enumerate(
                find_images([self.given_initials] if self.given_initials else [])
            ):
                shutil.copy(path, folder / f"{number:04}{path.suffix}")
            for number in range(0 if self.given_initials else 600):
                pixels = draw_initial(
                    SAMPLE_STYLES[number % 5], "ABDEMNS"[number % 7], _SEED + number
                )
                (folder / f"{number:04}.jpg").write_bytes(images.encode(pixels, quality=90))
        return sorted(folder.iterdir())

    def real_photos(self) -> list[Path]:
        found = find_images([self.given_photos] if self.given_photos else [])
        return [
            path
            for path in found
            if path.suffix == ".jpg" and 11e6 < images.pixel_count(path) < 13e6
        ]

    def photos(self, size: tuple[int, int] = (3024, 4032)) -> list[Path]:
        """Drawn pages on a desk, saved as phones save them."""
        folder = self.work / f"photos-{size[0]}"
        if not folder.exists():
            folder.mkdir(parents=True)
            desk = wooden_desk(size, _SEED)
            for number in range(4):
                page = cv2.cvtColor(
                    printed_page(_SEED + number, type_size=24 + 4 * number), cv2.COLOR_GRAY2RGB
                )
                corners = corners_in_view(
                    page.shape[1::-1], size, fill=0.9, turn=number - 1.5, tilt=(-6, 2)
                )
                shot = Shot(defocus=number * size[0] / 1500, noise=3, quality=None)
                pixels = photograph(lay(page, desk, corners), shot, np.random.default_rng(number))
                (folder / f"{number}.jpg").write_bytes(images.encode(pixels, quality=92))
        return sorted(folder.iterdir())

    def many(self, name: str, files: list[Path], count: int) -> Path:
        """A folder of `count` links to some files, in turn."""
        folder = self.work / f"{name}-{count}"
        if not folder.exists():
            copies: dict[Path, Path] = {}  # a new link would change the stamp of an indexed file
            for number, file in zip(range(count), itertools.cycle(files)):
                link = folder / f"{number // PER_FOLDER:03}" / f"{number:06}{file.suffix}"
                link.parent.mkdir(parents=True, exist_ok=True)
                if file in copies:
                    link.hardlink_to(copies[file])
                else:
                    copies[file] = shutil.copy(file, link)
        return folder

    def fresh(self, name: str) -> Path:
        (self.work / name).unlink(missing_ok=True)
        return self.work / name

    @property
    def large_store(self) -> Path:
        return self.work / f"large-{self.images}.h5"

    @property
    def large_batch(self) -> Path:
        return self.work / f"large-{self.batch}.batch"
