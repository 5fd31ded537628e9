"""Where the clerk decides: the two buttons, a reason to type, and reasons on number keys."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from babel.dates import format_datetime
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLineEdit, QPushButton, QWidget

from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.export.reports import decision_title
from docinspect.engine.i18n import language, tr
from docinspect.gui import theme
from docinspect.gui.captures.model.reasons import MOST_OFFERED
from docinspect.gui.widgets.parts import Line, column, elide_words, row, tooltip

_BUTTON_HEIGHT = 32  # pixels


class _DecisionButton(QPushButton):
    """Unlike a tool button, it centres its icon and its text."""

    def __init__(self, action: QAction) -> None:
        super().__init__(action.text())
        self._action = action
        self.setMinimumHeight(_BUTTON_HEIGHT)
        self.setToolTip(action.toolTip())
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow_action)
        self._follow_action()

    def _follow_action(self) -> None:
        self.setIcon(self._action.icon())
        self.setEnabled(self._action.isEnabled())


class _ReasonButton(QAbstractButton):
    """A key cap with its digit, and the reason beside it. It is blank while it has no reason."""

    def __init__(self, digit: int) -> None:
        super().__init__()
        self.reason = ""
        self._digit = str(digit)
        self.setFixedHeight(self.fontMetrics().height() + 4)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the digit is its key
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def offer(self, reason: str) -> None:
        self.reason = reason
        purpose = tr("Reject for this reason: {reason}", reason=reason)
        self.setAccessibleName(purpose)
        self.setToolTip(tooltip(purpose) if reason else "")
        self.setEnabled(bool(reason))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.reason:
            return
        cap = self.rect().adjusted(1, 2, 0, -2)
        cap.setWidth(cap.height())
        words = self.rect().adjusted(cap.right() + 6, 0, 0, 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.text(20 if self.underMouse() else 0))
            painter.setPen(theme.text(90))
            painter.drawRoundedRect(cap.adjusted(0, 0, -1, -1), 3, 3)
            painter.setPen(theme.text())
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self._digit)
            shown = elide_words(self.reason, self.fontMetrics(), words.width())
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, shown)


class DecisionBox(QWidget):
    reason_picked = Signal(int)
    """The digit of one of the reasons on offer."""

    def __init__(self, decisions: Sequence[QAction], reason: QLineEdit) -> None:
        super().__init__()
        self.state = Line(words=True)
        self.offers = [_ReasonButton(digit) for digit in range(1, MOST_OFFERED + 1)]
        buttons = [_DecisionButton(action) for action in decisions]
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, offer in enumerate(self.offers):
            offer.clicked.connect(partial(self._pick, place + 1))
            grid.addWidget(offer, *divmod(place, 2))
        self.setLayout(column(self.state, row(*buttons, gap=4), reason, grid, gap=4))

    def show_decision(
        self, result: CaptureResult | None, selected: int, reasons: Sequence[str]
    ) -> None:
        self.state.setText(
            tr("Decide for the {n} selected photos:", n=selected)
            if selected > 1
            else _decision_text(result)
        )
        for place, offer in enumerate(self.offers):
            offer.offer(reasons[place] if place < len(reasons) else "")

    def _pick(self, digit: int, _checked: bool = False) -> None:
        self.reason_picked.emit(digit)


def _decision_text(result: CaptureResult | None) -> str:
    if result is None or (decision := result.capture.decision) is None:
        return tr("Your decision: none yet")
    moment = datetime.fromisoformat(decision.time).astimezone()
    return tr(
        "{decision} on {date} at {time}",
        decision=decision_title(result),
        date=format_datetime(moment, "d MMM y", locale=language()),
        time=moment.strftime("%H:%M"),
    )
