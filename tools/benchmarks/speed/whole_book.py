"""A long PDF dropped on the window, beside the time that it takes to decode."""

import time
from itertools import cycle, islice
from pathlib import Path

import cv2

from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.io.pdf.sheets import embed_jpeg, scanned_sheet
from docinspect.engine.io.pdf.writer import write_pdf
from docinspect.gui.widgets.thumbnails import Thumbnails
from docinspect.samples.books import draw_page
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say, seconds
from tools.benchmarks.speed.watching import arrive, until, watch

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
    book = inputs.work / "long.pdf"
    if not book.exists():
        inputs.work.mkdir(parents=True, exist_ok=True)
        write_book(book)
    user = arrive()
    tab = user.lettrines
    shown_at: list[float] = []
    memory: list[float] = []
    tab.runner.findChild(Thumbnails).loaded.connect(lambda: shown_at.append(time.perf_counter()))
    tab.runner.job_progressed.connect(lambda *_: memory.append(megabytes("VmRSS")))

    def index() -> None:
        user.drop(book, wait=False)
        until(lambda: shown_at and tab.notice.isVisible())

    start = time.perf_counter()
    indexing = watch(f"Window: a PDF of {PAGES} pages, dropped on an empty tab", index)
    say(f"the first of its {len(tab.document.file.catalogue)} initials shows", shown_at[0] - start)
    early, late = memory[len(memory) // 4], memory[-1]
    say("memory after a quarter of it, and at the end", f"{early:.0f} MB, {late:.0f} MB")
    comparing = watch("finding its blocks and alphabets", lambda: until(lambda: tab.runner.idle))
    user.leave()
    decoding = seconds(lambda: [PageRef(book, n + 1).read().pixels.size for n in range(PAGES)])
    say("indexing it", indexing, "decoding it on one core", decoding)
    say("with its blocks and alphabets", indexing + comparing, "the same", decoding)
