"""The middle of the tab: the current photo or its prepared page, and a loupe on its worst part."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QSizePolicy, QWidget

from docinspect.engine.captures.assessment.assess import Corners
from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.assessment.verdict import Verdict
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.captures.preparation.render import LOOK_TITLES, Look
from docinspect.engine.i18n import percent, tr
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.previews import STAGES, Preview, Previews, Stage
from docinspect.gui.captures.panels.loupe import Loupe
from docinspect.gui.captures.panels.photo_view import Marks, PhotoView
from docinspect.gui.widgets.image_view import ImageView
from docinspect.gui.widgets.parts import Action, Choice, Line, Switch, column, row, tool
from docinspect.gui.widgets.picture import Drawable

_AHEAD = 2  # photos loaded beyond the current one; each takes about 65 MB at 12 megapixels
_TINTS = {
    Verdict.ACCEPT: QColor(30, 170, 90, 38),
    Verdict.REVIEW: QColor(255, 170, 0, 85),
    Verdict.RETAKE: QColor(235, 30, 30, 95),
}


class Viewer(QWidget):
    def __init__(self, document: BatchDocument, tools: Sequence[QAction]) -> None:
        super().__init__()
        self.photo, self.loupe = PhotoView(), Loupe()
        self.stages = Switch(
            tr("Stage"), {key: (tr(title), tr(tip)) for key, (title, tip) in STAGES.items()}
        )
        self.look = Choice(tr("Look"), {look: tr(title) for look, title in LOOK_TITLES.items()})
        self.look.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
        self.note, self.loupe_note = Line(tone="quiet", words=True), Line(tone="quiet", words=True)
        self._document = document
        self._previews = Previews(document.runner, self._draw)
        self._key: int | None = None
        self._tiles: Sequence[Tile] = ()
        self._tiles_of: object = None
        self._failed: Preview | None = None
        self._clicked: QPointF | None = None
        self._heat_button = tool(self.heat, text=False)
        buttons = [tool(action, text=False) for action in tools]
        bar = row(self.stages, None, self._heat_button, *buttons, gap=2)
        footer = row(self.note, self.look, gap=4)
        layout = column(bar, self.photo, footer, self.loupe, self.loupe_note, gap=4)
        layout.setStretchFactor(self.photo, 4)
        layout.setStretchFactor(self.loupe, 1)
        self.setLayout(layout)
        self.stages.chosen.connect(self.show_current)
        self.look.chosen.connect(lambda look: document.set_look(Look(look)))
        document.look_changed.connect(self.show_current)
        self.photo.pointed.connect(self._point)
        self.photo.corners_moved.connect(self._move_corners)

    @property
    def stage(self) -> Stage:
        return Stage(self.stages.key)

    def show_stage(self, stage: Stage) -> None:
        self.stages.set_key(stage)
        self.show_current()

    def next_stage(self) -> None:
        stages = list(STAGES)
        self.show_stage(stages[(stages.index(self.stage) + 1) % len(stages)])

    def show_current(self) -> None:
        document, key = self._document, self._document.selection.current
        if key != self._key:
            self._key, self._clicked = key, None
            self.photo.let_go()
        self.look.set_key(document.look)
        self.look.setVisible(self.stage == Stage.PAGE)
        for part in (self._heat_button, self.loupe, self.loupe_note):
            part.setVisible(self.stage == Stage.PHOTO)
        if (view := document.view) and (batch := document.file) and key and not self.isHidden():
            coming = view.keys[view.places[key] :][: 1 + _AHEAD]
            captures = [view.results[each].capture for each in coming]
            self._previews.want(*(self._preview(each) for each in captures if not each.missing))
            if (reading := captures[0].reading) is not self._tiles_of:
                self._tiles, self._tiles_of = (), reading
                document.runner.request_latest(
                    "tiles", lambda job: batch.file.tiles(key), self._show_tiles
                )
        else:
            self._previews.want()
        self._draw()

    def _preview(self, capture: Capture) -> Preview:
        return Preview.of(capture, self.stage, self._document.look)

    def _show_tiles(self, tiles: Sequence[Tile]) -> None:
        self._tiles = tiles
        self._draw()

    def _point(self, place: QPointF) -> None:
        if self.stage == Stage.PHOTO:
            self._clicked = place
            self._draw()

    def _move_corners(self, corners: Corners) -> None:
        if self._key is not None:
            self._document.change(tr("Move a corner"), [self._key], corners=corners)

    def _draw(self) -> None:
        view, result = self._document.view, self._document.current
        if view is None or result is None or result.capture.missing:
            self._show_message(tr("This photo is missing.") if result else "")
            return
        capture, preview = result.capture, self._preview(result.capture)
        picture = self._previews.get(preview)
        if not isinstance(picture, Drawable):
            self._show_message(picture or "")
            if picture and not capture.error and preview != self._failed:
                self._failed = preview  # its file was moved or replaced: find out which, once
                self._document.recheck()
            return
        if preview.stage == Stage.PAGE:
            self.photo.show_image(picture, keep_zoom=picture is self.photo.image)
            self.note.setText(_size(picture.size))
        else:
            show_upright(self.photo, picture, capture)
            self.note.setText(_outline_note(capture))
        if self.stage == Stage.PHOTO:
            show_upright(self.loupe, picture, capture)
            self.photo.show_marks(self._marks(result, view.profile))
        elif self.stage == Stage.PAGE or capture.reading is None:
            self.photo.show_marks(Marks())
        else:
            self.photo.show_marks(Marks(measured_box=QRectF(*capture.reading.box)))

    def _show_message(self, message: str) -> None:
        self.photo.show_marks(Marks())
        self.photo.show_message(message)
        self.loupe.show_message("")
        self.note.clear()
        self.loupe_note.clear()

    def _marks(self, result: CaptureResult, profile: Profile) -> Marks:
        capture = result.capture
        defects = [
            (QRectF(*finding.box), tr(DEFECTS[finding.defect].name))
            for finding in result.findings
            if DEFECTS[finding.defect].local
        ]
        tints = [
            (QRectF(*tile.box), _TINTS[profile.policy.earned(profile.calibrated(tile.accuracy))])
            for tile in self._tiles
        ]
        return Marks(
            corners=capture.corners or (capture.reading.outline.corners if capture.reading else ()),
            tints=tints if self.heat.isChecked() else (),
            defects=defects,
            loupe=self._aim_loupe(defects, profile),
        )

    def _aim_loupe(self, defects: Sequence[tuple[QRectF, str]], profile: Profile) -> QRectF | None:
        """Go where the user clicked, or to a defect, or to the worst text. Return what is shown."""
        worst = min(self._tiles, key=lambda tile: tile.accuracy, default=None)
        if self._clicked is not None:
            place, note = QRectF(self._clicked, self._clicked), tr("Where you clicked.")
        elif defects:
            place, name = defects[0]
            note = tr("{defect}. Click the photo to look elsewhere.", defect=name)
        elif worst:
            place = QRectF(*worst.window)
            note = tr(
                "The worst text: {share} readable. Click to look elsewhere.",
                share=percent(profile.calibrated(worst.accuracy)),
            )
        else:
            self.loupe.show_message("")
            self.loupe_note.setText(tr("Click the photo to look closely."))
            return None
        self.loupe_note.setText(note)
        return self.loupe.aim_at(place, self._tiles, on_text=self._clicked is None and not defects)


def show_upright(view: ImageView, photo: Drawable, capture: Capture) -> None:
    """Show a capture's photo turned upright, and mirrored back if it needs that."""
    view.show_image(
        photo,
        turns=capture.upright_turn // 90,
        mirrored=bool(capture.geometry and capture.geometry.mirrored),
        keep_zoom=photo is view.image,
    )


def _size(size: tuple[int, int]) -> str:
    return tr("{width} × {height} px", width=size[0], height=size[1])


def _outline_note(capture: Capture) -> str:
    if (reading := capture.reading) is None:
        return ""
    if capture.corners:
        outline = tr("Corners set by hand")
    else:
        outline = tr("Page found") if reading.outline.found else tr("No page edge in view")
    parts = [_size(reading.size), outline]
    if capture.upright_turn:
        parts.append(tr("Turned upright") if capture.turn is None else tr("Turned by hand"))
    if capture.geometry and capture.geometry.mirrored:
        parts.append(tr("Mirrored back"))
    return " · ".join(parts)
