"""`docinspect [PATH...]`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect import desktop
from docinspect.engine.errors import DocinspectError


def window(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", show_default=False)
    ] = None,
) -> None:
    if not desktop.has_display():
        raise DocinspectError(desktop.NO_DISPLAY)
    try:
        from docinspect.gui import run
    except ImportError as error:
        if not desktop.missing_packages():
            raise
        raise DocinspectError(desktop.why_no_window()) from error
    raise typer.Exit(run([path.absolute() for path in paths or ()]))
