"""Measure prepared pages: `python -m tools.benchmarks.pages reading|turns|page-dewarp FOLDER`.

FOLDER holds photos, `labels.csv` (file, document, lang) and `texts/DOCUMENT.txt`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.captures.page.outline import find_outline
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import prepare_page
from docinspect.engine.captures.preparation.survey import find_geometry
from docinspect.engine.io.images import Pixels, decode, encode, read_grey, read_picture, to_grey
from docinspect.engine.io.tables import read_table
from docinspect.engine.ocr import ocr_accuracy

WORSE = 0.05


@dataclass(frozen=True)
class Photo:
    path: Path
    text: str
    language: str

    def accuracy(self, page: Pixels) -> float:
        return ocr_accuracy(to_grey(page), self.text, self.language)


def photos_in(folder: Path) -> list[Photo]:
    photos = []
    for row in read_table(folder / "labels.csv", ["file", "document"]).rows:
        text = (folder / "texts" / f"{row.cells['document']}.txt").read_text("utf-8")
        language = row.cells.get("lang") or ("rus" if "о" in text else "eng")
        photos.append(Photo(folder / row.cells["file"], text, language))
    return photos


def geometry_of(pixels: Pixels) -> PageGeometry:
    grey = to_grey(pixels)
    return find_geometry(Pyramid(grey), find_outline(grey))


def prepared(path: Path) -> bytes:
    """All the way from a photo's file to its page's."""
    pixels = read_picture(path).pixels
    return encode(prepare_page(pixels, geometry_of(pixels)), quality=90)


def report_reading(photos: list[Photo]) -> None:
    """What Tesseract reads from each photo, and from its prepared page."""
    scores = []
    for photo in photos:
        pages = read_grey(photo.path), decode(prepared(photo.path))
        scores.append([photo.accuracy(page) for page in pages])
        print(*(f"{score:.3f}" for score in scores[-1]), photo.path.name, flush=True)
    before, after = np.transpose(scores)
    print(f"Photos {before.mean():.3f}, prepared pages {after.mean():.3f}")
    print(f"{np.sum(after < before - WORSE)} of {len(photos)} read over {WORSE} worse")


def report_turns(photos: list[Photo]) -> None:
    """The photos must be stored upright. Each is tried in four turns, and mirrored."""
    upright = mirrored_back = 0
    for photo in photos:
        grey = read_grey(photo.path)
        found = [geometry_of(np.rot90(grey, quarters).copy()) for quarters in range(4)]
        poses = [(each.turn, each.mirrored) for each in found]
        right = sum(pose == (90 * quarters, False) for quarters, pose in enumerate(poses))
        mirror = geometry_of(grey[:, ::-1].copy())
        upright += right
        mirrored_back += mirror.mirrored and mirror.turn == 0
        if right < 4:
            print(photo.path.name, poses, flush=True)
    print(f"Upright: {upright} of {4 * len(photos)}")
    print(f"Mirrored back: {mirrored_back} of {len(photos)}")


def page_dewarp(paths: list[Path], folder: str) -> float:
    """Run it as installed, with grey output, and return its processor seconds."""
    before = os.times()
    options = ["--no-binary", "1"] if paths else ["--help"]
    command = [sys.executable, "-m", "page_dewarp", *options, *(each.resolve() for each in paths)]
    subprocess.run(command, cwd=folder, capture_output=True, check=not paths)
    return sum(os.times()[2:4]) - sum(before[2:4])


def report_page_dewarp(photos: list[Photo]) -> None:
    """Processor time from file to file, without start-up, and what Tesseract reads."""
    prepared(photos[0].path)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        start_up = page_dewarp([], folder)
        for photo in photos:
            start = time.process_time()
            ours = prepared(photo.path)
            seconds = time.process_time() - start, page_dewarp([photo.path], folder) - start_up
            theirs = Path(folder, f"{photo.path.stem}_thresh.png")
            their_accuracy = photo.accuracy(read_grey(theirs)) if theirs.exists() else 0
            rows.append([*seconds, photo.accuracy(decode(ours)), their_accuracy])
            print(*(f"{each:.2f}" for each in rows[-1]), photo.path.name, flush=True)
    our_time, their_time, our_accuracy, their_accuracy = np.mean(rows, axis=0)
    print(f"docinspect:  {our_time:.2f} s a photo, accuracy {our_accuracy:.3f}")
    print(f"page-dewarp: {their_time:.2f} s a photo, accuracy {their_accuracy:.3f}")


REPORTS = {"reading": report_reading, "turns": report_turns, "page-dewarp": report_page_dewarp}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", choices=REPORTS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only one photo in so many")
    arguments = parser.parse_args()
    REPORTS[arguments.report](photos_in(arguments.folder)[:: arguments.every])


if __name__ == "__main__":
    main()
