"""Talking to a terminal or a pipe. Results go to standard output; all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from docinspect.engine.errors import FileError, printable
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job, Progress

UNREADABLE, NOT_ACCEPTED = 1, 3
"""Exit statuses. Typer itself gives 2 for wrong usage."""

Store = Annotated[Path, typer.Option("--store", metavar="C.h5", help=tr("The collection."))]
AsJson = Annotated[bool, typer.Option("--json", help=tr("Print one JSON object a line."))]

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    typer.echo(_harmless(text))


def complain(text: str) -> None:
    typer.echo(_harmless(text), err=True)


def say_json(fields: object) -> None:
    typer.echo(json.dumps(fields, allow_nan=False))


def say_table(
    title: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    left: Sequence[int] = (0,),
) -> None:
    """`left` lists the columns of words; figures are set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [
        Column(_harmless(heading), justify="left" if n in left else "right", overflow="fold")
        for n, heading in enumerate(headings)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for cells in rows:
        table.add_row(*map(_cell, cells))
    say(title)
    Console(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200
    ).print(table)
    say()


def one_of(value: str, choices: Iterable[str], option: str) -> str:
    """Check an option against a table of the engine's, too slow to import for `--help`."""
    spellings = {choice.casefold(): choice for choice in choices}
    if value.strip().casefold() not in spellings:
        raise typer.BadParameter(
            f"{value!r} is not one of {', '.join(spellings.values())}.", param_hint=option
        )
    return spellings[value.strip().casefold()]


def finish(problems: Sequence[FileError]) -> None:
    """Name the files that could not be read, and exit accordingly."""
    for problem in problems:
        complain(f"{problem.path}: {problem.cause}. {problem.remedy}".strip())
    if problems:
        raise typer.Exit(UNREADABLE)


@contextmanager
def working(title: str) -> Iterator[Job]:
    """A job whose progress shows, if there is a terminal to show it on."""
    if not sys.stderr.isatty():
        yield Job()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn(title),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(title, total=None)

        def show(now: Progress) -> None:
            bar.update(task, completed=now.done, total=now.total)

        yield Job(show)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "-" if value is None else _harmless(str(value))


def _harmless(text: str) -> str:
    """A file's name must not drive the terminal, nor hold what its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub("?", printable(text)).encode(encoding, "replace").decode(encoding)
