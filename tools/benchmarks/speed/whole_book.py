"""Indexing a long PDF, beside the time that it takes to decode."""

import time
from itertools import cycle, islice
from pathlib import Path

import cv2

import docinspect
from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.io.pdf.sheets import embed_jpeg, scanned_sheet
from docinspect.engine.io.pdf.writer import write_pdf
from docinspect.samples.books import draw_page
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say

PAGES = 300

_ENLARGEMENT = 1.75  # to 1,750 by 2,625 pixels, as a library scans an octavo
_POINTS = (360, 540)
_INITIALS = ("A", "", "", "BD", "", "")  # on each page in turn


def write_book(path: Path) -> None:
    drawn = [draw_page(letters, seed).pixels for seed, letters in enumerate(_INITIALS)]
    scans = [cv2.resize(page, None, fx=_ENLARGEMENT, fy=_ENLARGEMENT) for page in drawn]
    files = [images.encode(scan, quality=85) for scan in scans]
    sheets = (scanned_sheet(embed_jpeg(each), _POINTS) for each in islice(cycle(files), PAGES))
    with path.open("wb") as file:
        write_pdf(file, sheets, "A long book")


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    book = inputs.work / "long.pdf"
    if not book.exists():
        inputs.work.mkdir(parents=True, exist_ok=True)
        write_book(book)
    saves: list[tuple[float, int, float]] = []
    with docinspect.Collection(inputs.fresh("book.h5"), create=True) as collection:

        def note() -> None:
            saves.append((time.perf_counter(), len(collection.catalogue), megabytes("VmRSS")))

        start, core_start = time.perf_counter(), time.process_time()
        report = docinspect.index(collection, [book], on_saved=note)
        indexing = time.process_time() - core_start
    core_start = time.process_time()
    for number in range(1, PAGES + 1):
        PageRef(book, number).read()
    decoding = time.process_time() - core_start
    title = f"A PDF of {PAGES} pages and {report.added} initials, in core time"
    say(title, indexing, "decoding it", decoding)
    say("its first initial is saved after", next(when for when, held, _ in saves if held) - start)
    early, late = saves[len(saves) // 4][2], saves[-1][2]
    say("memory after a quarter of it, and at the end", f"{early:.0f} MB, {late:.0f} MB")
