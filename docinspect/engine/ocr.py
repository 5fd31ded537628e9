"""Tesseract: the words that it reads on a page, and the share of a known text that they make."""

import csv
import io
import os
import re
import shutil
import subprocess

import numpy as np

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.io.images import Grey, encode
from docinspect.engine.io.pdf.sheets import Word

FIND_LAYOUT, ONE_BLOCK = 3, 6  # Tesseract's page segmentation modes
WELL_READ = 0.9

_LONGEST_RUN, _SHORTEST_RUN = 50, 6  # characters
_LUCKY_MATCH = 60  # any text resembles any other by up to this percentage
_LINE = "4"  # the level of a line in Tesseract's table
_LACKING_LANGUAGE = re.compile(r"Failed loading language '([^']*)'")
_TIMEOUT = 600  # seconds

# Its installers leave it off the PATH that a desktop application sees.
_USUAL_FOLDERS = (r"C:\Program Files\Tesseract-OCR", "/opt/homebrew/bin", "/usr/local/bin")


def ocr_accuracy(grey: Grey, transcription: str, language: str = "eng") -> float:
    """Score an upright page, as it is, from 0 to 1 against what it truly says."""
    accuracy = share_read(transcription, read_text(grey, language))
    if accuracy < WELL_READ:  # layout analysis may have taken blurred text for a picture
        accuracy = max(accuracy, share_read(transcription, read_text(grey, language, ONE_BLOCK)))
    return accuracy


def share_read(transcription: str, text: str) -> float:
    """The share of a transcription found in a text, ignoring case, spaces and order of lines."""
    from rapidfuzz import fuzz  # slow to load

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
    """Run Tesseract, on one core, on an upright page as it is."""
    return _read(grey, language, layout)


def read_words(grey: Grey, language: str = "eng") -> list[Word]:
    """The words of an upright page in reading order, each as high as its line."""
    for layout in (FIND_LAYOUT, ONE_BLOCK):
        table = _read(grey, language, layout, "-c", "tessedit_create_tsv=1")
        if words := _words_of(table, grey.shape[1], grey.shape[0]):
            break
    return words


def installed_languages() -> list[str]:
    """Tesseract's codes for the languages that it can read here, such as "eng"."""
    _, *codes = _run("--list-langs").stdout.decode(errors="replace").splitlines()
    return [code for code in codes if code and code != "osd"]


def check_languages(language: str) -> None:
    """Refuse unless Tesseract is there, with each language of a code such as "fra+eng"."""
    installed = installed_languages()
    if lacking := [code for code in language.split("+") if code not in installed]:
        raise _lacking(lacking[0])


def find_tesseract() -> str:
    """Return the program's path, or say how to get it."""
    folders = os.pathsep.join([*os.get_exec_path(), *_USUAL_FOLDERS])
    if program := shutil.which("tesseract", path=folders):
        return program
    raise DocinspectError(
        tr(
            "This needs Tesseract, which is not installed. To get it, "
            "run 'sudo apt install tesseract-ocr' on Debian or Ubuntu Linux, 'brew install "
            "tesseract' on macOS, or 'winget install UB-Mannheim.TesseractOCR' on Windows."
        )
    )


def _read(grey: Grey, language: str, layout: int, *more: str) -> str:
    options = ["-l", language, "--psm", str(layout), "--dpi", "300", *more]
    process = _run("stdin", "stdout", *options, page=encode(grey, "PPM"))
    complaint = " ".join(process.stderr.decode(errors="replace").split())
    # Of several languages, Tesseract goes on with those that it has, and only warns.
    if lacking := _LACKING_LANGUAGE.search(complaint):
        raise _lacking(lacking[1])
    if process.returncode:
        raise DocinspectError(tr("Tesseract failed: {cause}", cause=complaint))
    return process.stdout.decode(errors="replace")


def _run(*arguments: str, page: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            [find_tesseract(), *arguments],
            input=page,
            capture_output=True,
            timeout=_TIMEOUT,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DocinspectError(tr("Tesseract failed: {cause}", cause=error)) from error


def _lacking(code: str) -> DocinspectError:
    return DocinspectError(
        tr("Tesseract lacks the language '{code}'. Install that language.", code=code)
    )


def _words_of(table: str, width: int, height: int) -> list[Word]:
    """Read Tesseract's table, in which each line's row comes before the rows of its words."""
    words, top, bottom = [], 0.0, 0.0
    for row in csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE):
        x, y, across, down = (int(row[name]) for name in ("left", "top", "width", "height"))
        if row["level"] == _LINE:
            top, bottom = y / height, (y + down) / height
        elif text := (row["text"] or "").strip():
            words.append(Word(text, x / width, top, (x + across) / width, bottom))
    return words


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())
