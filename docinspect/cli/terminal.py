"""Talking to a terminal or a pipe. Results go to standard output; all else to standard error."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from docinspect.engine.errors import FileError, printable, system_error
from docinspect.engine.i18n import decimal, tr, tr_count
from docinspect.engine.workers import Job, Progress

UNREADABLE, NOT_ACCEPTED = 1, 3
"""Exit statuses. Typer itself gives 2 for wrong usage."""

Store = Annotated[Path, typer.Option("--store", metavar="C.h5", help=tr("The collection."))]
AsJson = Annotated[bool, typer.Option("--json", help=tr("Print one JSON object a line."))]
ListPassedOver = Annotated[
    bool,
    typer.Option("--list-passed-over", help=tr("Name the files of kinds that we do not read.")),
]

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL, errno.EBADF)  # Windows says EINVAL

_output_faults: list[OSError] = []


def say(text: str = "") -> None:
    _write(sys.stdout, _harmless(text) + "\n")


def complain(text: str) -> None:
    _write(sys.stderr, _harmless(text) + "\n")


def say_json(fields: object) -> None:
    _write(sys.stdout, json.dumps(fields, allow_nan=False) + "\n")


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
    width = None if sys.stdout.isatty() else 200
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as drawn:
        console.print(table)
    say(title)
    _write(sys.stdout, drawn.get() + "\n")


def say_passed_over(paths: Sequence[Path], *, listed: bool) -> None:
    """Count the files in the named folders that are of no kind that we read, or list them."""
    if listed:
        for path in paths:
            complain(tr("Passed over: {path}", path=path))
    elif paths:
        complain(
            tr_count(
                "{n} file of another kind was passed over. --list-passed-over names it.",
                "{n} files of other kinds were passed over. --list-passed-over names them.",
                len(paths),
            )
        )


@contextmanager
def surviving_lost_output() -> Iterator[None]:
    """Let a command finish its files even if what it prints has nowhere to go.

    A reader that has left, such as `head`, is no fault. A full disk is one, told at the end.
    """
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed before we started
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    _output_faults.clear()
    try:
        yield
    finally:
        _write(sys.stdout, "")
        if _output_faults:
            complain(str(system_error(Path(tr("standard output")), _output_faults[0])))
            sys.exit(UNREADABLE)


def one_of(value: str, choices: Iterable[str], option: str) -> str:
    """Check an option against a table of the engine's, too slow to import for `--help`."""
    spellings = {choice.casefold(): choice for choice in choices}
    if value.strip().casefold() not in spellings:
        known = ", ".join(spellings.values())
        problem = tr("{value} is not one of {choices}.", value=repr(value), choices=known)
        raise typer.BadParameter(problem, param_hint=option)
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


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        if stream is sys.stdout and error.errno not in _READER_HAS_LEFT:
            _output_faults.append(error)
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return decimal(value, ".3f")
    return "-" if value is None else _harmless(str(value))


def _harmless(text: str) -> str:
    """A file's name must not drive the terminal, nor hold what its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub("?", printable(text)).encode(encoding, "replace").decode(encoding)
