"""`check_window.py COLLECTION BATCH`: check_install.py runs this with the installed Python."""

import importlib
import pkgutil
import sys
import time
from pathlib import Path
from traceback import format_exception

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

import docinspect
from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.application import prepare, translate
from docinspect.gui.window import Window

_PATIENCE = 120  # seconds


def check_window(application: QApplication, documents: list[Path]) -> None:
    problems: list[str] = []
    sys.excepthook = lambda _, error, __: problems.append("".join(format_exception(error)))
    window = Window()
    tabs = (window.lettrines, window.captures)
    for tab in tabs:
        tab.runner.failed.connect(problems.append)
    window.show()
    window.start(documents)
    deadline = time.monotonic() + _PATIENCE
    for tab in tabs:
        window.tabs.setCurrentWidget(tab)
        while not problems and (tab.document.view is None or not tab.runner.idle):
            if time.monotonic() > deadline:
                problems.append(f"{type(tab).__name__} shows nothing")
            application.processEvents()
            time.sleep(0.01)
        window.grab()
    window.close()
    if problems:
        sys.exit("\n".join(problems))


def check_icons() -> None:
    for icon in (theme.application_icon(), theme.icon("folder")):
        image = icon.pixmap(32).toImage()
        assert len({image.pixel(n, n) for n in range(image.width())}) > 1, "An icon is blank."


def check_french(application: QApplication) -> None:
    translate(application, QLocale("fr_FR"))
    assert tr("Capture quality") != "Capture quality", "Our French is missing."
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Annuler", "Qt's is missing."


if __name__ == "__main__":
    assert Path(docinspect.__file__).is_relative_to(sys.prefix), "This is not the installed copy."
    for module in pkgutil.walk_packages(docinspect.__path__, "docinspect."):
        if module.name != "docinspect.__main__":
            importlib.import_module(module.name)
    application = QApplication(["docinspect"])
    prepare(application)
    check_icons()
    check_french(application)
    check_window(application, [Path(name).absolute() for name in sys.argv[1:]])
