"""The screens that both tabs have: the welcome of an empty tab, and the base of sub-screens."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QVBoxLayout, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import theme
from docinspect.gui.widgets.notice import Offer
from docinspect.gui.widgets.parts import Action, Label, Part, button, column, row, tool


class Welcome(QWidget):
    """An empty tab: what to drop, and the other ways to start."""

    def __init__(self, icon: str, title: str, text: str, offers: Sequence[Offer]) -> None:
        super().__init__()
        self._icon_name, self._icon = icon, Label()
        lines = [
            self._icon,
            Label(title, scale=1.6, bold=True),
            Label(text, tone="quiet", scale=1.1, wrap=True),
        ]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.buttons = [button(*offer) for offer in offers]
        self.setLayout(
            column(None, *lines, row(None, *self.buttons, None), None, gap=18, margin=40)
        )
        self.retheme()

    def retheme(self) -> None:
        self._icon.setPixmap(theme.icon(self._icon_name, "quiet").pixmap(84))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.text(60), 2, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(12, 12, -12, -12), 14, 14)


class SubScreen(QWidget):
    """A screen that takes over its tab until the user goes back."""

    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[Job] = []
        self._is_here = True

    def own(self, job: Job | None) -> None:
        """Cancel this job when the user leaves the screen."""
        if job:
            self._jobs.append(job)

    def while_here[*Given](self, callback: Callable[[*Given], None]) -> Callable[[*Given], None]:
        """Make a callback that does nothing once the user has left."""

        def guarded(*given: *Given) -> None:
            if self._is_here:
                callback(*given)

        return guarded

    def end(self) -> None:
        self._is_here = False
        for job in self._jobs:
            job.cancel()
        self.hide()
        self.deleteLater()

    def lay_out(self, title: str, tools: Sequence[Part], *body: Part, grow: Part) -> None:
        back = Action(self, tr("Back"), self.left.emit, keys="Esc", icon="arrow-left")
        heading = row(tool(back), Label(title, scale=1.2, bold=True), None, *tools)
        self.setLayout(column(heading, *body, grow=grow))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


def section(title: str, explanation: str, *body: Part) -> QVBoxLayout:
    return column(
        Label(title, bold=True),
        Label(explanation, tone="quiet", wrap=True),
        *body,
        gap=4,
        grow=None if None in body else body[-1],
    )
