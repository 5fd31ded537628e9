"""Remake the README's pictures from the generated samples: `python -m tools.screenshots`."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from docinspect.engine.workers import Job
from docinspect.gui.application import prepare
from docinspect.samples import demo
from tests.gui.user import User

RESOURCES = Path(__file__).parent.parent / "resources"


def main() -> None:
    prepare(QApplication(["docinspect", "-platform", "offscreen"]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, name)
        user = User()
        user.drop(
            demo.sample_collection(folder, Job()), folder / "initials" / "Herbal" / "herbal-A.jpg"
        )
        user.press("Right", "Right", "Space", "Left")
        user.lettrines.browser.inspector.turn_to_curves()
        user.wait()
        user.window.grab().save(str(RESOURCES / "lettrines.png"))

        user.press("Ctrl+2")
        user.drop(demo.sample_batch(folder, Job()))
        user.press("R", "R")
        user.drop(folder / "photos" / "tilted-phone.jpg")
        user.window.grab().save(str(RESOURCES / "captures.png"))
        user.leave()


if __name__ == "__main__":
    main()
