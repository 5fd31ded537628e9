"""The pictures of a capture, loaded before the clerk gets to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.render import Look, prepare_page
from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import N_, tr
from docinspect.engine.io.files import Stamp, stamp_of
from docinspect.engine.io.page_ref import PageRef
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.picture import LONGEST, Drawable, drawable


class Stage(StrEnum):
    PHOTO = "photo"
    PAGE = "page"
    MEDIAN = "median"
    MASK = "mask"


STAGES = {  # title, tooltip
    Stage.PHOTO: (
        N_("Photo"),
        N_("The photo, with the page's outline. Drag a corner to correct it."),
    ),
    Stage.PAGE: (N_("Page"), N_("The prepared page, as it will be exported.")),
    Stage.MEDIAN: (
        N_("Median"),
        N_("Step 1 of Rusiñol et al. (2014): a median filter wipes out the text."),
    ),
    Stage.MASK: (
        N_("Mask"),
        N_(
            "Step 2 of Rusiñol et al. (2014): the largest bright region."
            " The focus measures are taken in its box."
        ),
    ),
}


@dataclass(frozen=True)
class Preview:
    """All that decides what a picture looks like. Equal previews are loaded once."""

    source: PageRef
    stamp: Stamp
    stage: Stage
    geometry: PageGeometry | None = None
    """Only for the prepared page. Until a photo has one, the photo stands in for its page."""
    look: Look | None = None

    @classmethod
    def of(cls, capture: Capture, stage: Stage, look: Look = Look.CLEAN) -> Preview:
        if stage == Stage.PAGE and capture.geometry:
            return cls(capture.source, capture.stamp, stage, capture.geometry, look)
        return cls(capture.source, capture.stamp, Stage.PHOTO if stage == Stage.PAGE else stage)

    def load(self, longest: int = LONGEST) -> Drawable:
        """A file that has changed is refused: its picture may not be the one that was judged."""
        with as_file_error(self.source.path):
            if stamp_of(self.source.path) != self.stamp:
                cause = tr("the file has changed since it was scored")
                raise FileError(self.source.path, cause, tr("Drop it here again."))
        if self.stage in (Stage.MEDIAN, Stage.MASK):
            picture = self.source.read(grey=True)
            return drawable(getattr(segment(picture.pixels), self.stage), picture.size)
        picture = self.source.read(longest=longest)
        if self.geometry and self.look:
            return drawable(prepare_page(picture.pixels, self.geometry, self.look, longest=longest))
        return drawable(picture.pixels, picture.size)


class Previews:
    def __init__(self, runner: TaskRunner, arrived: Callable[[], None]) -> None:
        self._runner, self._arrived = runner, arrived
        self._wanted: Sequence[Preview] = ()
        self._loading: Preview | None = None
        self._kept: dict[Preview, Drawable | str] = {}

    def get(self, preview: Preview) -> Drawable | str | None:
        """The picture, or why there is none, or None if it has not arrived."""
        return self._kept.get(preview)

    def want(self, *wanted: Preview) -> None:
        """Load these, one after another, and forget all others."""
        self._wanted = wanted
        self._kept = {each: kept for each, kept in self._kept.items() if each in wanted}
        self._load_next()

    def _load_next(self) -> None:
        def keep(picture: Drawable | str) -> None:
            self._loading = None
            if preview in self._wanted:
                self._kept[preview] = picture
            self._load_next()
            self._arrived()

        missing = [each for each in self._wanted if each not in self._kept]
        if missing and missing[0] != self._loading:
            self._loading = preview = missing[0]
            self._runner.request_latest(self, lambda job: preview.load(), keep, keep)
