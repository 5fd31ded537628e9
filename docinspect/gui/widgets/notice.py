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
        self.offer = button("", lambda: self._take(self._offered))
        self.second_offer = button("", lambda: self._take(self._second))
        self._icon = Label()
        self._offered: Offer | None = None
        self._second: Offer | None = None
        self._tone = "first"
        close = tool(Action(self, tr("Dismiss"), self.hide, icon="close"), text=False)
        layout = row(
            self._icon, self.message, self.offer, self.second_offer, close, grow=self.message
        )
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        self.offer.hide()
        self.second_offer.hide()
        self.hide()

    def tell(self, text: str, offer: Offer | None = None) -> None:
        self._show(text, offer, None, "information-outline", "first")

    def warn(self, text: str, offer: Offer | None = None, second: Offer | None = None) -> None:
        self._show(text, offer, second, "alert-outline", "doubt")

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

    def _show(
        self, text: str, offer: Offer | None, second: Offer | None, icon: str, tone: str
    ) -> None:
        self._tone, self._offered, self._second = tone, offer, second
        self._icon.setPixmap(theme.icon(icon, tone).pixmap(18))
        self.message.setText(text)
        for shown, offered in ((self.offer, offer), (self.second_offer, second)):
            shown.setText(offered[0] if offered else "")
            shown.setVisible(offered is not None)
        self.show()
        self.update()

    def _take(self, offer: Offer | None) -> None:
        self.hide()
        if offer:
            offer[1]()
