"""`docinspect fetch`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.terminal import complain, finish, say, working
from docinspect.engine.i18n import tr


def fetch(
    address: Annotated[
        str, typer.Argument(metavar="MANIFEST_URL", help=tr("The address of a IIIF manifest."))
    ],
    to: Annotated[Path, typer.Option(metavar="FOLDER", help=tr("A folder for this book’s pages."))],
    pages: Annotated[
        str | None,
        typer.Option(metavar="1-20,35", help=tr("Only these pages, by their place in the book.")),
    ] = None,
    width: Annotated[
        int | None,
        typer.Option(
            min=100, metavar="PIXELS", help=tr("Smaller pages. By default, the largest there are.")
        ),
    ] = None,
) -> None:
    from docinspect.engine.io.iiif.download import fetch_book

    wanted = _page_numbers(pages) if pages else None
    with working(tr("Downloading")) as job:
        report = fetch_book(address, to, job, width=width, pages=wanted)
    book = report.book
    say(", ".join(filter(None, (book.title, book.date))))
    if book.attribution:
        say(tr("Credit: {attribution}", attribution=book.attribution))
    say(tr("Rights: {rights}", rights=book.rights or tr("not stated; ask the library")))
    say(
        tr(
            "Pages in {folder}: {fetched} fetched, {kept} already there.",
            folder=to,
            fetched=report.fetched,
            kept=report.kept,
        )
    )
    for remark in report.remarks():
        complain(remark)
    finish(report.problems)


def _page_numbers(typed: str) -> set[int]:
    numbers: set[int] = set()
    for part in typed.split(","):
        run = re.fullmatch(r"\s*([1-9]\d{0,4})\s*(?:[-–]\s*(\d{1,5})\s*)?", part)
        if not run or int(run[2] or run[1]) < int(run[1]):
            raise typer.BadParameter(tr("Write them as 1-20,35."), param_hint="--pages")
        numbers.update(range(int(run[1]), int(run[2] or run[1]) + 1))
    return numbers
