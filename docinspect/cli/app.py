"""The table of commands. Import it once the language is chosen, as it translates their help."""

from collections.abc import Callable
from typing import Annotated

import typer

from docinspect.cli import (
    alphabets,
    assess,
    books,
    calibrate,
    demo,
    evaluate,
    export,
    fetch,
    index,
    label,
    merge,
    relink,
    repeats,
    search,
    window,
)
from docinspect.cli.terminal import say
from docinspect.engine.i18n import tr

_SUMMARIES: dict[Callable[..., None], str] = {
    window.window: tr("Open the window, on these images, folders, collection or batch."),
    demo.demo: tr("Draw sample initials and photos, run both jobs on them, and open the window."),
    index.index: tr(
        "Add initials, or those of whole books, to a collection, which is made if need be."
    ),
    fetch.fetch: tr("Download a library’s digitised book over IIIF. Run it again to resume."),
    search.search: tr("Rank a collection against images."),
    label.label: tr(
        "Import labels. Rows that match no lettrine, or several, are listed and not used."
    ),
    export.export: tr(
        "Write the catalogue, one row an image; or a captioned plate; or the images."
    ),
    relink.relink: tr(
        "Find a collection's moved or renamed images by their content. Nothing is added."
    ),
    repeats.repeats: tr(
        "Find the woodblocks that a collection holds more than once, save them, and list them."
    ),
    books.books: tr("List the books, each with the others that share its woodblocks."),
    alphabets.alphabets: tr("List the alphabets: yours, and those that we propose."),
    merge.merge: tr("Bring in another collection. Gaps are filled, and yours wins in a conflict."),
    assess.assess: tr("Say which photos of documents will fail OCR, and why."),
    calibrate.calibrate: tr("Fit a profile to your own photos and OCR."),
}
COMMAND_NAMES = (*(command.__name__ for command in _SUMMARIES), "evaluate")

app = typer.Typer(
    help=tr(
        "Search ornamental initials by example, and learn which photos of documents will fail OCR."
        "\n\nWith no command, open the window on any images, folders, collection or batch that are"
        " named."
    ),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command, _summary in _SUMMARIES.items():
    app.command(help=_summary)(_command)
app.add_typer(evaluate.app, name="evaluate")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        say(f"docinspect {metadata.version('docinspect')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=tr("Show the version."))
    ] = False,
) -> None:
    pass
