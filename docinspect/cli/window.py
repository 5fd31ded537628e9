"""`docinspect [PATH...]`"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from docinspect.engine.errors import QT_REMEDY, DocinspectError


def window(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", show_default=False)
    ] = None,
) -> None:
    """Open the window, on these images, folders, collection or batch."""
    if not has_display():
        raise DocinspectError(
            "There is no display to open the window on. Run this from a desktop, or over `ssh"
            " -X`; `docinspect --help` lists the commands that need none."
        )
    try:
        from docinspect.gui import run
    except ImportError as error:
        if ".so" not in str(error):
            raise
        raise DocinspectError(
            f"The window needs a system library ({error}). {QT_REMEDY}"
        ) from error
    raise typer.Exit(run([path.absolute() for path in paths or ()]))


def has_display() -> bool:
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )
