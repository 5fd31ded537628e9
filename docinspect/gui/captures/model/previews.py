"""The pictures of a capture, loaded ahead of the clerk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.assess import Corners
from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.page.outline import rectify
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.i18n import N_
from docinspect.engine.io import images
from docinspect.engine.io.files import Stamp
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.picture import LONGEST, Drawable, drawable

STAGES = {
    "photo": (
        N_("Photo"),
        N_("The photo, with the page's outline. Drag a corner to correct it."),
    ),
    "page": (N_("Page"), N_("The page seen square-on, as it will be exported.")),
    "median": (
        N_("Median"),
        N_("The paper's first step: a median filter wipes out the text."),
    ),
    "mask": (
        N_("Mask"),
        N_(
            "The paper's second step: the largest bright region."
            " Its box is where the focus measures are taken."
        ),
    ),
}


@dataclass(frozen=True)
class Wanted:
    path: Path
    page: int
    stamp: Stamp
    stage: str
    corners: Corners | None

    @classmethod
    def of(cls, capture: Capture, stage: str) -> "Wanted":
        corners = capture.reading.outline.corners if capture.reading and stage == "page" else None
        return cls(capture.path, capture.page, capture.stamp, stage, corners)


def load(wanted: Wanted, longest: int = LONGEST) -> Drawable:
    if wanted.stage in ("median", "mask"):
        grey = images.read_grey(wanted.path, wanted.page)
        return drawable(getattr(segment(grey), wanted.stage), (grey.shape[1], grey.shape[0]))
    picture = images.read_picture(wanted.path, wanted.page, longest=longest)
    if wanted.corners is None:
        return drawable(picture.pixels, picture.size)
    return drawable(
        rectify(
            picture.pixels, np.multiply(wanted.corners, picture.pixels.shape[1::-1]) / picture.size
        )
    )


class Previews:
    def __init__(self, runner: TaskRunner, arrived: Callable[[], None]) -> None:
        self._runner, self._arrived = runner, arrived
        self._wanted: Sequence[Wanted] = ()
        self._loading: Wanted | None = None
        self._kept: dict[Wanted, Drawable | str] = {}

    def get(self, wanted: Wanted) -> Drawable | str | None:
        """The picture, or why there is none, or None if it has not arrived."""
        return self._kept.get(wanted)

    def want(self, *wanted: Wanted) -> None:
        """Load these, one after another, and forget all others."""
        self._wanted = wanted
        self._kept = {each: kept for each, kept in self._kept.items() if each in wanted}
        self._load_next()

    def _load_next(self) -> None:
        def keep(picture: Drawable | str) -> None:
            self._loading = None
            if wanted in self._wanted:
                self._kept[wanted] = picture
            self._load_next()
            self._arrived()

        missing = [each for each in self._wanted if each not in self._kept]
        if missing and missing[0] != self._loading:
            self._loading = wanted = missing[0]
            self._runner.request_latest(self, lambda job: load(wanted), keep, keep)
