"""Remake the README's pictures from the generated samples: `python -m tools.screenshots`."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from docinspect.engine.captures.assessment.assess import assess
from docinspect.engine.captures.preparation.render import Look, prepare_page
from docinspect.engine.io import images
from docinspect.engine.workers import Job
from docinspect.gui.application import prepare
from docinspect.gui.lettrines.model.selection import Selection
from docinspect.samples import demo
from tests.gui.user import User

RESOURCES = Path(__file__).parent.parent / "resources"


def save_prepared(photo: Path, target: Path) -> None:
    """A photo taken sideways, beside the page that is prepared from it."""
    pixels = np.ascontiguousarray(np.rot90(images.read_picture(photo).pixels))
    page = prepare_page(pixels, assess(pixels).reading.geometry, Look.CLEAN)
    sheet = Image.new("RGB", (1366, 768), "lightgrey")
    for picture, size, left in ((pixels, (780, 728), 20), (page, (526, 728), 820)):
        fitted = ImageOps.contain(Image.fromarray(picture), size, Image.Resampling.LANCZOS)
        sheet.paste(fitted, (left, (sheet.height - fitted.height) // 2))
    sheet.save(target, quality=88)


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

        user.press("Esc", "Esc")
        names = user.lettrines.document.view.catalogue.sources
        found = [row for row in range(len(names)) if names.name(row).startswith("Herbal.pdf")]
        user.lettrines.document.select(Selection.of(found[:1]))
        user.press("Ctrl+G")
        user.window.grab().save(str(RESOURCES / "book.png"))

        user.press("Ctrl+2")
        user.drop(demo.sample_batch(folder, Job()))
        user.press("R", "R")
        user.drop(folder / "photos" / "tilted-phone.jpg")
        user.window.grab().save(str(RESOURCES / "captures.png"))
        user.leave()
        save_prepared(folder / "photos" / "sharp.jpg", RESOURCES / "prepared.jpg")


if __name__ == "__main__":
    main()
