"""The middle: the photo in view, at any stage, and a loupe on its worst text."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QWidget

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.assessment.verdict import Verdict
from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.i18n import percent, tr
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.previews import STAGES, Previews, Wanted
from docinspect.gui.captures.panels.photo_view import Patch, PhotoView
from docinspect.gui.widgets.image_view import ImageView
from docinspect.gui.widgets.parts import Action, Line, Switch, column, row, tool
from docinspect.gui.widgets.picture import Drawable

_AHEAD = 2
_TINTS = {
    Verdict.ACCEPT: QColor(30, 170, 90, 38),
    Verdict.REVIEW: QColor(255, 170, 0, 85),
    Verdict.RETAKE: QColor(235, 30, 30, 95),
}


class Viewer(QWidget):
    def __init__(self, document: BatchDocument, tools: Sequence[QAction]) -> None:
        super().__init__()
        self.photo = PhotoView()
        self.loupe = ImageView(tr("Loupe"))
        self.stage = Switch(
            tr("Stage"), {key: (tr(title), tr(tip)) for key, (title, tip) in STAGES.items()}
        )
        self.heat = Action(
            self,
            tr("&Heat map"),
            self._draw,
            keys="H",
            icon="grid",
            tip=tr("Tint the text green, amber or red by how well it will read"),
        )
        self.heat.setCheckable(True)
        self.heat.setChecked(True)
        self.outline_note, self.loupe_note = Line(tone="quiet"), Line(tone="quiet")
        self._document = document
        self._previews = Previews(document.runner, self._draw)
        self._key: int | None = None
        self._tiles: Sequence[Tile] = ()
        self._tiles_of: object = None
        self._aim: QPointF | None = None
        self._drawn: object = None
        bar = row(
            self.stage, None, *(tool(action, text=False) for action in (self.heat, *tools)), gap=2
        )
        layout = column(bar, self.photo, self.outline_note, self.loupe, self.loupe_note, gap=4)
        layout.setStretchFactor(self.photo, 4)
        layout.setStretchFactor(self.loupe, 1)
        self.setLayout(layout)
        self.stage.chosen.connect(lambda: self.show_capture(self._key))
        self.photo.pointed.connect(self._point)
        self.photo.corners_moved.connect(self._move_corners)

    def show_capture(self, key: int | None) -> None:
        view_state, batch = self._document.view, self._document.file
        if key != self._key:
            self._aim = None
            self.photo.let_go()
        self._key = key
        if view_state and batch and key is not None:
            place = view_state.places[key]
            captures = [
                view_state.results[each].capture
                for each in view_state.keys[place : place + 1 + _AHEAD]
            ]
            self._previews.want(
                *(
                    Wanted.of(each, stage)
                    for each in captures
                    for stage in (self.stage.key, "photo")
                )
            )
            if (reading := captures[0].reading) is not self._tiles_of:
                self._tiles, self._tiles_of = (), reading
                self._document.runner.request_latest(
                    "tiles", lambda job: batch.file.tiles(key), self._show_tiles
                )
        self._draw()

    def next_stage(self) -> None:
        stages = list(STAGES)
        self.stage.set_key(stages[(stages.index(self.stage.key) + 1) % len(stages)])
        self.show_capture(self._key)

    def _show_tiles(self, tiles: Sequence[Tile]) -> None:
        self._tiles = tiles
        self._draw()

    def _point(self, place: QPointF) -> None:
        if self.stage.key != "page":
            self._aim = place
            self._draw()

    def _move_corners(self, corners: object) -> None:
        if self._key is not None:
            self._document.change(tr("Move a corner"), [self._key], corners=corners)

    def _draw(self) -> None:
        view_state = self._document.view
        result = view_state.results.get(self._key or 0) if view_state else None
        picture = result and self._previews.get(Wanted.of(result.capture, self.stage.key))
        if view_state is None or result is None or not isinstance(picture, Drawable):
            self._drawn = None
            self.photo.show_marks()
            self.photo.show_message(picture if isinstance(picture, str) else "")
            self.loupe.show_message("")
            self.outline_note.clear()
            self.loupe_note.clear()
            return
        capture, reading = result.capture, result.capture.reading
        self.photo.show_image(
            picture, turns=capture.upright_turn // 90, keep_zoom=picture is self._drawn
        )
        self._drawn = picture
        window = self._draw_loupe(result, view_state.profile)
        self.outline_note.setText(_outline_note(result))
        if reading is None or self.stage.key == "page":
            self.photo.show_marks()
        elif self.stage.key == "photo":
            patches = (
                [_patch(tile, view_state.profile) for tile in self._tiles]
                if self.heat.isChecked()
                else []
            )
            self.photo.show_marks(
                capture.corners or reading.outline.corners, patches=patches, loupe=window
            )
        else:
            self.photo.show_marks(box=QRectF(*reading.box))

    def _draw_loupe(self, result: CaptureResult, profile: Profile) -> QRectF | None:
        """Show the worst text, or the place that the user pointed at, and return the part shown."""
        photo = self._previews.get(Wanted.of(result.capture, "photo"))
        worst = min(self._tiles, key=lambda tile: tile.accuracy, default=None)
        if not isinstance(photo, Drawable) or (worst is None and self._aim is None):
            self.loupe.show_message("")
            self.loupe_note.setText(
                tr("Click the photo to look closely.") if isinstance(photo, Drawable) else ""
            )
            return None
        side = 1.5 * worst.window[2] if worst else max(photo.size) / 20
        window = QRectF(0, 0, side, side)
        if self._aim is None and worst:
            window.moveCenter(QRectF(*worst.window).center())
            self.loupe_note.setText(
                tr(
                    "The worst text: {share} readable. Click the photo to look elsewhere.",
                    share=percent(profile.calibrated(worst.accuracy)),
                )
            )
        elif self._aim is not None:
            window.moveCenter(self._aim)
            self.loupe_note.setText(tr("Where you clicked."))
        self.loupe.show_image(photo, turns=result.capture.upright_turn // 90)
        self.loupe.look_at(window)
        boxes = (QRectF(*tile.box) for tile in self._tiles)
        text = reduce(QRectF.united, filter(self.loupe.seen().intersects, boxes), window)
        self.loupe.look_at(
            window.translated(_shift_into(self.loupe.seen(), text & QRectF(0, 0, *photo.size)))
        )
        return self.loupe.seen().intersected(QRectF(0, 0, *photo.size))


def _shift_into(seen: QRectF, text: QRectF) -> QPointF:
    """How far to move a view so that it shows text rather than the margin beside it."""
    x = max(text.left() - seen.left(), 0) + min(text.right() - seen.right(), 0)
    y = max(text.top() - seen.top(), 0) + min(text.bottom() - seen.bottom(), 0)
    return QPointF(
        x / (1 + (seen.width() > text.width())), y / (1 + (seen.height() > text.height()))
    )


def _patch(tile: Tile, profile: Profile) -> Patch:
    return QRectF(*tile.box), _TINTS[profile.policy.earned(profile.calibrated(tile.accuracy))]


def _outline_note(result: CaptureResult) -> str:
    reading = result.capture.reading
    if reading is None:
        return ""
    size = tr("{width} × {height} px", width=reading.size[0], height=reading.size[1])
    if result.capture.corners:
        return size + " · " + tr("Corners set by hand.")
    return f"{size} · " + (
        tr("Page found.")
        if reading.outline.found
        else tr("No page edge is in view, so the whole frame is judged.")
    )
