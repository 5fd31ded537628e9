"""OCR accuracy, the quantity that the program predicts: how much of a text Tesseract reads."""

import os
import shutil
import subprocess

import cv2
import numpy as np
from rapidfuzz import fuzz

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.io.images import Grey, encode

FIND_LAYOUT, ONE_BLOCK = 3, 6  # Tesseract's page segmentation modes
WELL_READ = 0.9

_LONGEST_RUN, _SHORTEST_RUN = 50, 6  # characters
_LUCKY_MATCH = 60  # any text resembles any other by up to this percentage
_LIGHT_REDUCTION = 8
_PAPER_WHITE = 240
_PATIENCE = 600  # seconds

# Its installers leave it off the PATH that a desktop application sees.
_USUAL_FOLDERS = (r"C:\Program Files\Tesseract-OCR", "/opt/homebrew/bin", "/usr/local/bin")


def ocr_accuracy(grey: Grey, transcription: str, language: str = "eng") -> float:
    """Score an upright page from 0 to 1 against what it truly says."""
    accuracy = share_read(transcription, read_text(grey, language))
    if accuracy < WELL_READ:  # layout analysis may have taken blurred text for a picture
        accuracy = max(accuracy, share_read(transcription, read_text(grey, language, ONE_BLOCK)))
    return accuracy


def share_read(transcription: str, text: str) -> float:
    """The share of a transcription found in a text, ignoring case, spaces and order of lines."""
    runs = scored_runs(transcription)
    if not runs:
        raise DocinspectError(tr("The transcription is too short to score against."))
    margin = " " * _LONGEST_RUN  # or a fragment of a run would match it in full
    searched = margin + _squeezed(text) + margin
    matches = [fuzz.partial_ratio(run, searched, score_cutoff=_LUCKY_MATCH) for run in runs]
    return float(np.average(matches, weights=[len(run) for run in runs])) / 100


def scored_runs(transcription: str) -> list[str]:
    """Cut each line into the runs of characters that are looked for one at a time."""
    return [
        line[start : start + _LONGEST_RUN]
        for line in map(_squeezed, transcription.splitlines())
        for start in range(0, len(line) - _SHORTEST_RUN + 1, _LONGEST_RUN)
    ]


def read_text(grey: Grey, language: str = "eng", layout: int = FIND_LAYOUT) -> str:
    """Run Tesseract, on one core, on an upright page."""
    options = ["-l", language, "--psm", str(layout), "--dpi", "300"]
    try:
        process = subprocess.run(
            [find_tesseract(), "stdin", "stdout", *options],
            input=encode(evenly_lit(grey), "PPM"),
            capture_output=True,
            timeout=_PATIENCE,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DocinspectError(tr("Tesseract failed: {cause}", cause=error)) from error
    if process.returncode == 0:
        return process.stdout.decode(errors="replace")
    complaint = " ".join(process.stderr.decode(errors="replace").split())
    if "Failed loading language" in complaint:
        message = tr("Tesseract lacks the language '{code}'. Install that language.", code=language)
        raise DocinspectError(message)
    raise DocinspectError(tr("Tesseract failed: {cause}", cause=complaint))


def find_tesseract() -> str:
    """Return the program's path, or say how to get it."""
    folders = os.pathsep.join([*os.get_exec_path(), *_USUAL_FOLDERS])
    if program := shutil.which("tesseract", path=folders):
        return program
    raise DocinspectError(
        tr(
            "Scoring against transcriptions needs Tesseract, which is not installed. To get it, "
            "run 'sudo apt install tesseract-ocr' on Debian or Ubuntu Linux, 'brew install "
            "tesseract' on macOS, or 'winget install UB-Mannheim.TesseractOCR' on Windows."
        )
    )


def evenly_lit(grey: Grey) -> Grey:
    """Divide out shadows, by an estimate of the bare paper's brightness at each point."""
    if min(grey.shape) < _LIGHT_REDUCTION:
        return grey
    scale = 1 / _LIGHT_REDUCTION
    light = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    window = (max(5, max(light.shape) // 30) | 1,) * 2
    light = cv2.morphologyEx(light, cv2.MORPH_CLOSE, np.ones(window, np.uint8))
    light = cv2.resize(cv2.blur(light, window), (grey.shape[1], grey.shape[0]))
    return cv2.divide(grey, light, scale=_PAPER_WHITE)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())
