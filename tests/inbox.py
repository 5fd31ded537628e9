"""Tiny numbered photos and a scorer that costs nothing, for tests of all that lies around scoring.

Even numbers are bright and are accepted. Odd ones are dark, and must be taken again.
"""

import cv2
import numpy as np
from PIL import Image

from docinspect.engine.captures.assessment import capture
from docinspect.engine.captures.assessment.assess import MODEL_VERSION, Measurements
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.predict import Legibility, Tile
from docinspect.engine.captures.page.outline import whole_frame
from docinspect.engine.captures.preparation.geometry import whole_photo
from docinspect.engine.io import images

SIZE = (96, 128)
MOST = 64


def picture(number):
    blocks = np.random.default_rng(number).integers(0, 110, (8, 6), np.uint8)
    return cv2.resize(blocks, SIZE, interpolation=cv2.INTER_NEAREST) + (0 if number % 2 else 140)


def jpeg(number, **options):
    return images.encode(picture(number), quality=92, **options)


def put(path, number, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jpeg(number, **options))
    return path


def put_tiff(path, *numbers):
    first, *others = (Image.fromarray(picture(number)) for number in numbers)
    path.parent.mkdir(parents=True, exist_ok=True)
    first.save(path, save_all=True, append_images=others)
    return path


_TINY = np.array([picture(number)[8::16, 8::16].ravel() for number in range(MOST)], float)


def number_in(path, page=1):
    """Which picture a file holds, as a photo or as an upright page of the look `photo`."""
    grey = cv2.resize(images.read_grey(path, page), SIZE)
    return int(np.abs(_TINY - grey[8::16, 8::16].ravel()).sum(axis=1).argmin())


def delivered(folder):
    """The picture in each image of a folder, by its path there."""
    return {path.relative_to(folder).as_posix(): number_in(path) for path in folder.rglob("*.jpg")}


def measure(photo, codes, framing, corners=None, turn=None):
    size = photo.size
    box, is_good = (0, 0, *size), photo.pixels.mean() > 128
    findings = () if is_good else (Finding("too-dark", (10, 10, 30, 30), ("top-left",)),)
    legibility = Legibility(0.99 if is_good else 0.1, (Tile(box, 1, 1, box),), findings)
    geometry = whole_photo(size).turned(turn or 0)
    measures = dict.fromkeys(sorted(codes), 1.0)
    outline = whole_frame(size)
    return Measurements(
        size, framing, corners, box, outline, measures, legibility, turn, MODEL_VERSION, geometry
    )


def score_quickly(monkeypatch, meanwhile=lambda: None):
    """`meanwhile` is called while each photo is being scored."""

    def measure_capture(*arguments):
        meanwhile()
        return measure(*arguments)

    monkeypatch.setattr(capture, "measure_capture", measure_capture)


def take(batch, *paths):
    """Add and score, as the command line does. Return the keys."""
    batch.recheck()
    keys = batch.add(paths, restore=False)
    batch.score()
    return keys


def decide(batch, key, accepted, reason=""):
    batch.change({key: {"decision": decision(accepted, reason)}})
