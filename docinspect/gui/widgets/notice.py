"""News and problems, shown in place."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.widgets.parts import Action, Label, button, row, tool

Offer = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message = Label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button("", self._take_offer)
        self._icon = Label()
        self._offered: Offer | None = None
        self._tone = "first"
        close = tool(Action(self, tr("Dismiss"), self.hide, icon="close"), text=False)
        layout = row(self._icon, self.message, self.offer, close, grow=self.message)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        self.offer.hide()
        self.hide()

    def tell(self, text: str, offer: Offer | None = None) -> None:
        self._show(text, offer, "information-outline", "first")

    def warn(self, text: str, offer: Offer | None = None) -> None:
        self._show(text, offer, "alert-outline", "doubt")

    def withdraw(self, offer: Offer) -> None:
        """Hide the notice if it still makes this offer."""
        if self._offered is offer:
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.tone(self._tone, 110))
            painter.setBrush(theme.tone(self._tone, 28))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def _show(self, text: str, offer: Offer | None, icon: str, tone: str) -> None:
        self._tone, self._offered = tone, offer
        self._icon.setPixmap(theme.icon(icon, tone).pixmap(18))
        self.message.setText(text)
        self.offer.setText(offer[0] if offer else "")
        self.offer.setVisible(offer is not None)
        self.show()
        self.update()

    def _take_offer(self) -> None:
        self.hide()
        if self._offered:
            self._offered[1]()
