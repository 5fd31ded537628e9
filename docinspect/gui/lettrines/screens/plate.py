"""A plate as it will be printed, beside the choices that shape it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.exchange.captions import caption_fields
from docinspect.engine.lettrines.exchange.plates import (
    ROW_KINDS,
    PlateDesign,
    PlatePreview,
    preview_plate,
)
from docinspect.engine.workers import Job
from docinspect.gui import theme
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.image_view import ImageView
from docinspect.gui.widgets.parts import (
    Action,
    CheckBox,
    Choice,
    Label,
    column,
    enable,
    panel,
    row,
    tool,
)
from docinspect.gui.widgets.picture import Drawable, drawable
from docinspect.gui.widgets.screens import SubScreen

_FORM_WIDTH = 280
_PREVIEW_SIDE = 1_600  # pixels


class PlateScreen(SubScreen):
    save_asked = Signal(object)
    """A `PlateDesign`."""

    def __init__(
        self, runner: TaskRunner, collection: Collection, rows: np.ndarray, design: PlateDesign
    ) -> None:
        super().__init__()
        self._runner, self._collection, self._rows = runner, collection, rows
        self._page = 1
        self.title = QLineEdit(design.title)
        self.title.setAccessibleName(tr("Title"))
        kinds = {key: tr(kind.title) for key, kind in ROW_KINDS.items()}
        self.one_row_per = Choice(tr("Rows"), {"": tr("Fill each row"), **kinds})
        self.one_row_per.set_key(design.one_row_per)
        self.true_size = CheckBox(tr("True size, with a scale bar"))
        self.true_size.setChecked(design.true_size)
        self.fields = QListWidget()
        self.fields.setAccessibleName(tr("Captions"))
        self.fields.setPalette(theme.with_clear_boxes())
        titles = caption_fields(collection.catalogue)
        for key in dict.fromkeys([*(key for key in design.fields if key in titles), *titles]):
            item = QListWidgetItem(titles[key], self.fields)
            item.setData(Qt.ItemDataRole.UserRole, key)
            item.setCheckState(
                Qt.CheckState.Checked if key in design.fields else Qt.CheckState.Unchecked
            )
        self.preview = ImageView(tr("Preview of the plate"))
        self.remarks, self._position = Label(tone="doubt", wrap=True), Label()
        self.save = Action(
            self,
            tr("Save the plate…"),
            lambda: self.save_asked.emit(self.design),
            keys="Ctrl+S",
            icon="content-save-outline",
        )
        self._previous = Action(
            self, tr("Previous page"), partial(self._turn, -1), keys="PgUp", icon="chevron-left"
        )
        self._next = Action(
            self, tr("Next page"), partial(self._turn, 1), keys="PgDown", icon="chevron-right"
        )
        self._lay_out()
        for signal in (
            self.title.textChanged,
            self.one_row_per.chosen,
            self.true_size.toggled,
            self.fields.itemChanged,
        ):
            signal.connect(lambda *_: self._turn(1 - self._page))
        self._turn(0)

    @property
    def design(self) -> PlateDesign:
        items = map(self.fields.item, range(self.fields.count()))
        ticked = [item for item in items if item.checkState() == Qt.CheckState.Checked]
        return PlateDesign(
            title=self.title.text().strip(),
            fields=tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked),
            true_size=self.true_size.isChecked(),
            one_row_per=self.one_row_per.key,
        )

    def _lay_out(self) -> None:
        form = panel(
            column(
                *(Label(tr("Title"), bold=True), self.title),
                *(Label(tr("Rows"), bold=True), self.one_row_per, self.true_size),
                *(Label(tr("Captions"), bold=True), self.fields, self.remarks),
                grow=self.fields,
            )
        )
        form.setFixedWidth(_FORM_WIDTH)
        previous, following = (tool(each, text=False) for each in (self._previous, self._next))
        turning = row(None, previous, self._position, following, None)
        preview = column(self.preview, turning, gap=2, grow=self.preview)
        body = row(form, preview, grow=preview)
        title = tr_count("Plate of {n} lettrine", "Plate of {n} lettrines", len(self._rows))
        self.lay_out(title, [tool(self.save, flat=False)], body, grow=body)
        self.setFocusProxy(self.title)

    def _turn(self, step: int) -> None:
        self._page += step
        design, page = self.design, self._page
        enable((False, [self._previous, self._next]))

        def draw(job: Job) -> tuple[PlatePreview, Drawable]:
            preview = preview_plate(self._collection, self._rows, design, page, _PREVIEW_SIDE)
            return preview, drawable(preview.pixels)

        self._runner.request_latest(self, draw, self._show, self.preview.show_message)

    def _show(self, drawn: tuple[PlatePreview, Drawable]) -> None:
        preview, picture = drawn
        self.preview.show_image(picture, keep_zoom=True)
        self.remarks.setText(" ".join(preview.remarks))
        self._position.setText(
            tr("Page {n} of {total}", n=number(self._page), total=number(preview.pages))
        )
        enable((self._page > 1, [self._previous]), (self._page < preview.pages, [self._next]))
