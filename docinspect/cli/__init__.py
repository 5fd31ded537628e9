"""The command line, one module a command. Each imports the engine only when it is run."""

import glob
import locale
import os
import sys
import warnings
from collections.abc import Sequence

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import use_language


def main(arguments: Sequence[str] | None = None) -> None:
    use_language(_system_languages())
    warnings.filterwarnings("ignore", module=r"PIL\.")  # we name a file's faults ourselves
    from docinspect.cli.app import COMMAND_NAMES, app
    from docinspect.cli.terminal import UNREADABLE, complain, surviving_lost_output

    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if sys.platform == "win32":
        arguments = expand_wildcards(arguments)
    if not arguments or (arguments[0] not in COMMAND_NAMES and os.path.lexists(arguments[0])):
        arguments.insert(0, "window")
    with surviving_lost_output():
        try:
            app(arguments, prog_name="docinspect")
        except (DocinspectError, OSError) as error:
            complain(str(error))
            sys.exit(UNREADABLE)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Expand `*` and `?`, which Windows' shells leave to the program. Brackets are plain text."""
    expanded = []
    for argument in arguments:
        expanded += sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
    return expanded


def _system_languages() -> list[str]:
    """The languages that gettext's variables ask for, or else that of Windows' own menus."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return [each.partition(".")[0] for each in value.split(":")]
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
