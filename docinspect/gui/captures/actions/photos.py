"""The actions that correct the selected photos: their turn, corners and case, and removal."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QWidget

from docinspect.engine.captures.batch import edits
from docinspect.engine.i18n import tr, tr_count
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import REMOVE_KEYS, Action, enable


class PhotoActions:
    def __init__(self, tab: Tab, document: BatchDocument, views: list[QWidget]) -> None:
        """The keys that remove photos work only while one of `views` has the focus."""
        self._tab, self._document = tab, document
        self.turn = Action(
            tab, tr("&Turn right"), lambda: self._turn(1), keys="T", icon="rotate-right"
        )
        self.turn_back = Action(tab, tr("Turn &left"), lambda: self._turn(-1), keys="Shift+T")
        self.reset = Action(
            tab, tr("Reset the &corners and the turn"), self._reset, icon="vector-square-remove"
        )
        self.move = Action(tab, tr("&Move to another case…"), self._ask_for_case, keys="F2")
        self.remove = Action(
            views[0], tr("&Remove from the batch"), self._remove, keys=REMOVE_KEYS, local=True
        )
        for view in views[1:]:
            view.addAction(self.remove)
        self.restore = Action(tab, tr("Re&store to the batch"), self._restore)
        self.menu = [
            self.turn,
            self.turn_back,
            self.reset,
            None,
            self.move,
            self.remove,
            self.restore,
        ]

    def enable(self, can_edit: bool) -> None:
        """`can_edit` says that photos of the batch are selected, and not removed ones."""
        current = self._document.current
        capture = current.capture if current and self._tab.sub_screen is None else None
        is_corrected = capture and (capture.corners or capture.turn is not None)
        enable(
            (can_edit, [self.turn, self.turn_back, self.move, self.remove]),
            (can_edit and is_corrected, [self.reset]),
            (capture and capture.removed, [self.restore]),
        )

    def _turn(self, quarters: int) -> None:
        keys = self._document.selected
        self._document.edit(tr("Turn"), lambda batch: edits.turn_by(batch, keys, quarters))

    def _reset(self) -> None:
        title = tr("Reset the corners and the turn")
        self._document.change(title, self._document.selected, corners=None, turn=None)

    def _remove(self) -> None:
        keys = self._document.selected
        self._document.change(tr("Remove"), keys, removed=True)
        self._tab.offer_undo(
            tr_count(
                "{n} photo was removed from the batch. Its file is untouched.",
                "{n} photos were removed from the batch. Their files are untouched.",
                len(keys),
            )
        )

    def _restore(self) -> None:
        self._document.change(tr("Restore"), self._document.selected, removed=False)

    def _ask_for_case(self) -> None:
        def move(name: str) -> None:
            if batch is self._document.file:
                self._document.edit(
                    tr("Change the case"), lambda _: edits.move_to_case(keys, name.strip() or None)
                )

        batch, view, current = self._document.file, self._document.view, self._document.current
        if view is None or current is None:
            return
        keys = self._document.selected
        dialog = QInputDialog(self._tab)
        dialog.setWindowTitle(tr("Move to another case"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLabelText(
            tr("Choose a case, or type a new name. With none, the subfolder counts.")
        )
        dialog.setComboBoxEditable(True)
        dialog.setComboBoxItems([name for name in view.cases if name] or [""])
        dialog.setTextValue(current.capture.case)
        dialog.textValueSelected.connect(move)
        dialog.open()
