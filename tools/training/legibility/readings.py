"""Drawn photos put through the real preparation, and what Tesseract reads of each character."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import tesserocr
from PIL import Image
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from docinspect.engine.captures.page.outline import find_outline
from docinspect.engine.captures.preparation.geometry import PageGeometry, whole_photo
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import prepare_page
from docinspect.engine.captures.preparation.survey import find_geometry, ocr_scale
from docinspect.engine.io.images import Grey, decode, to_grey
from docinspect.engine.ocr import FIND_LAYOUT, ONE_BLOCK, WELL_READ, scored_runs, share_read
from tools.training.legibility.photos import Photo

_LANGUAGES = {"en": "eng", "ru": "rus"}
_TESSDATA = "/usr/share/tesseract-ocr/5/tessdata"
_PATIENCE = 8_000  # milliseconds: heavy grain can keep Tesseract busy for minutes
_LUCKY_MATCH = 60  # as in `share_read`


@dataclass(frozen=True)
class Reading:
    photo: Photo
    geometry: PageGeometry
    text: str | None
    """What Tesseract read from the prepared page; None where it was not asked."""

    @property
    def accuracy(self) -> float:
        return share_read(self.photo.transcription, self.text or "")

    def characters_read(self, phrase: str) -> np.ndarray:
        """For each character of a phrase but its spaces, 1 if it was read and 0 if not.

        A phrase that is too short to be scored gives an empty array.
        """
        searched = "".join((self.text or "").casefold().split()).center(len(self.text or "") + 100)
        return np.concatenate([[], *(_matched(run, searched) for run in scored_runs(phrase))])


def read_photo(photo: Photo) -> Reading:
    """Prepare the page, and read it as `engine.ocr.ocr_accuracy` does."""
    return _reading(unread(photo), [FIND_LAYOUT, ONE_BLOCK])


def read_scrap(photo: Photo) -> Reading:
    """A scrap is flat and fills its photo, so that it only needs enlarging and cleaning."""
    size = Image.open(io.BytesIO(photo.file)).size
    scale = ocr_scale(np.array(size), photo.type_size)
    width, height = (round(side * scale) for side in size)
    geometry = replace(whole_photo(size), size=(width, height), scale=scale, is_scan=True)
    return _reading(Reading(photo, replace(geometry, type_size=photo.type_size), None), [ONE_BLOCK])


def _reading(blank: Reading, layouts: Iterable[int]) -> Reading:
    photo, geometry = blank.photo, blank.geometry
    if geometry.mirrored or not scored_runs(photo.transcription):
        return blank
    page = to_grey(prepare_page(decode(photo.file), geometry))
    languages = [phrase.style.face.language for phrase in photo.phrases]
    language = _LANGUAGES[max(_LANGUAGES, key=languages.count)]
    readings = []
    for layout in layouts:
        readings.append(Reading(photo, geometry, _read(page, language, layout)))
        if readings[-1].accuracy >= WELL_READ:
            break
    return max(readings, key=lambda each: each.accuracy)


def unread(photo: Photo) -> Reading:
    return Reading(photo, _upright_geometry(to_grey(decode(photo.file))), None)


def _upright_geometry(grey: Grey) -> PageGeometry:
    """The photos are drawn upright, and a page that was turned by mistake would teach nothing."""
    return find_geometry(Pyramid(grey), find_outline(grey)).turned(0)


def _matched(run: str, text: str) -> np.ndarray:
    is_read = np.zeros(len(run))
    if match := fuzz.partial_ratio_alignment(run, text, score_cutoff=_LUCKY_MATCH):
        blocks = Indel.opcodes(run, text[match.dest_start : match.dest_end]).as_matching_blocks()
        for block in blocks:
            is_read[block.a : block.a + block.size] = 1
    return is_read


def _read(page: Grey, language: str, layout: int) -> str:
    reader = _tesseract(language)
    reader.SetPageSegMode(layout)
    # Tesseract would try every doubtful line in negative too, which doubles its time.
    reader.SetImage(Image.fromarray(page if np.median(page) > 100 else cv2.bitwise_not(page)))
    return reader.GetUTF8Text() if reader.Recognize(_PATIENCE) else ""


@cache
def _tesseract(language: str) -> tesserocr.PyTessBaseAPI:
    """Starting the program anew for each page would add a third to the time."""
    settings = {"user_defined_dpi": "300", "tessedit_do_invert": "0", "debug_file": "/dev/null"}
    return tesserocr.PyTessBaseAPI(_TESSDATA, language, variables=settings)
