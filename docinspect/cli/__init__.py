"""The command line. Commands import the engine only when run, so that `--help` is quick."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from docinspect.cli import (
    assess,
    calibrate,
    demo,
    evaluate,
    export,
    index,
    label,
    relink,
    repeats,
    search,
    window,
)
from docinspect.cli.terminal import UNREADABLE, complain, say
from docinspect.engine.errors import DocinspectError

app = typer.Typer(
    help="Search ornamental initials by example, and learn which photos of documents will fail OCR."
    "\n\nWith no command, open the window on any images, folders, collection or batch that are"
    " named.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS = {
    command.__name__: command
    for command in (
        window.window,
        demo.demo,
        index.index,
        search.search,
        label.label,
        export.export,
        relink.relink,
        repeats.repeats,
        assess.assess,
        calibrate.calibrate,
    )
}
for _command in _COMMANDS.values():
    app.command()(_command)
app.add_typer(evaluate.app, name="evaluate")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        say(f"docinspect {metadata.version('docinspect')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (
        arguments[0] not in (*_COMMANDS, "evaluate") and os.path.lexists(arguments[0])
    ):
        arguments.insert(0, "window")
    try:
        app(arguments, prog_name="docinspect")
    except (DocinspectError, OSError) as error:
        complain(str(error))
        sys.exit(UNREADABLE)
