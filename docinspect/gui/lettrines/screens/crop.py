"""A whole page, on which a cut is shown in its place or a new one is drawn."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath

from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox
from docinspect.engine.workers import Job
from docinspect.gui import theme
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.image_view import ImageView, nudge, screen_pen
from docinspect.gui.widgets.parts import Action, Label, Line, tool
from docinspect.gui.widgets.picture import LONGEST, Drawable, drawable
from docinspect.gui.widgets.screens import SubScreen

_SMALLEST = 8  # pixels of the page
_KEY_STEP = 0.005  # of the page's longer side


class PageView(ImageView):
    box_changed = Signal()

    def __init__(self, box: RelativeBox | None) -> None:
        super().__init__(tr("The page"))
        self.box = box
        self.cuts: Sequence[RelativeBox] = ()
        self._corner: QPointF | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def paint_over(self, painter: QPainter) -> None:
        if self.box:
            around = QPainterPath()
            around.addRect(self._rect(WHOLE))
            around.addRect(self._rect(self.box))
            painter.fillPath(around, QColor(0, 0, 0, 70))
        for box in self.cuts:
            painter.setPen(screen_pen(theme.tone("good")))
            painter.drawRect(self._rect(box))
        if self.box:
            painter.setPen(screen_pen(theme.tone("first"), 3))
            painter.drawRect(self._rect(self.box))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._corner = self.to_image(event.position())
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._corner is None:
            super().mouseMoveEvent(event)
        else:
            self._set(QRectF(self._corner, self.to_image(event.position())).normalized())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._corner = None
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (direction := nudge(event)) is None or self.image is None:
            super().keyPressEvent(event)
            return
        rect, step = (
            self._rect(self.box or RelativeBox(0.1, 0.1, 0.3, 0.25)),
            direction * _KEY_STEP * max(self.image.size),
        )
        is_sizing = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self._set(rect.adjusted(0, 0, step.x(), step.y()) if is_sizing else rect.translated(step))

    def _rect(self, box: RelativeBox) -> QRectF:
        return QRectF(*box.in_pixels(*self.image.size)) if self.image else QRectF()

    def _set(self, rect: QRectF) -> None:
        rect = rect.intersected(self._rect(WHOLE))
        if self.image and min(rect.width(), rect.height()) >= _SMALLEST:
            width, height = self.image.size
            self.box = RelativeBox(
                rect.left() / width,
                rect.top() / height,
                rect.right() / width,
                rect.bottom() / height,
            )
            self.box_changed.emit()
            self.update()


class CropScreen(SubScreen):
    searched = Signal(object)
    added = Signal(object)

    def __init__(self, runner: TaskRunner, path: Path, box: RelativeBox | None) -> None:
        super().__init__()
        self.path = path
        self.page = PageView(box)
        self.search = Action(
            self,
            tr("Search with the box"),
            lambda: self.searched.emit(self.page.box),
            keys=("Return", "Enter"),
            icon="magnify",
        )
        self.add = Action(
            self,
            tr("Add it to the collection"),
            lambda: self.added.emit(self.page.box),
            keys="A",
            icon="plus",
        )
        whole = Action(
            self,
            tr("Search with the whole image"),
            lambda: self.searched.emit(WHOLE),
            icon="image-outline",
        )
        name = Line(bold=True)
        name.setText(path.name)
        hint = Label(
            tr(
                "Drag a box around an initial, or use the arrows, with Shift for its size."
                " The wheel zooms; the right button moves the page."
            ),
            tone="quiet",
            wrap=True,
        )
        tools = [tool(each, flat=False) for each in (whole, self.add, self.search)]
        self.lay_out(tr("Cut from a page"), tools, self.page, name, hint, grow=self.page)
        self.setFocusProxy(self.page)
        self.page.box_changed.connect(self._enable)
        self._enable()

        def load(job: Job) -> Drawable:
            picture = images.read_picture(path, longest=LONGEST)
            return drawable(picture.pixels, picture.size)

        runner.request_latest(self, load, self.page.show_image, self.page.show_message)

    def show_cuts(self, cuts: Sequence[RelativeBox]) -> None:
        """Outline what the collection holds of this page."""
        self.page.cuts = cuts
        self.page.update()
        self._enable()

    def _enable(self) -> None:
        self.search.setEnabled(self.page.box is not None)
        self.add.setEnabled(self.page.box is not None and self.page.box not in self.page.cuts)
