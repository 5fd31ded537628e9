"""The small parts that every screen is made of, so that all look and behave alike."""

import html
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCursor,
    QFontMetrics,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from docinspect.engine.errors import printable
from docinspect.gui import theme

Part = QWidget | QLayout | None
"""None stands for empty space that stretches."""
Keys = str | QKeySequence.StandardKey

REMOVE_KEYS = ("Del", "Backspace")
"""A Mac's "delete" key is Backspace."""

_TYPING_PAUSE_MS = 150


class Label(QLabel):
    """Plain text, never read as HTML, in one of the theme's colours."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: str = "",
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setFont(theme.font(scale, bold=bold))
        self.setText(text)
        self.set_tone(tone)

    def setText(self, text: str) -> None:
        super().setText(printable(text))

    def set_tone(self, tone: str) -> None:
        self._tone = tone
        self.retheme()

    def retheme(self) -> None:
        palette = QPalette()
        if self._tone:
            palette.setColor(self.foregroundRole(), theme.tone(self._tone))
        self.setPalette(palette)


class Line(Label):
    """One line of text, shortened when it lacks room. The tooltip then gives all of it."""

    def __init__(self, *, tone: str = "", bold: bool = False, words: bool = False) -> None:
        """A file name loses its middle. With `words`, a sentence loses its last whole words."""
        super().__init__(tone=tone, bold=bold)
        self._keeps_words = words
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def shown_text(self) -> str:
        metrics, width = self.fontMetrics(), self.contentsRect().width()
        if self._keeps_words:
            return elide_words(self.text(), metrics, width)
        return metrics.elidedText(self.text(), Qt.TextElideMode.ElideMiddle, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text)

    def event(self, event: QEvent) -> bool:
        is_tooltip = event.type() == QEvent.Type.ToolTip
        if is_tooltip and not self.toolTip() and self.shown_text != self.text():
            QToolTip.showText(QCursor.pos(), tooltip(self.text()), self)
            return True
        return super().event(event)


class Hint(Line):
    """A remark that is shown only where all of it fits."""

    def __init__(self, text: str = "") -> None:
        super().__init__(tone="quiet")
        self.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            super().paintEvent(event)


class Action(QAction):
    def __init__(
        self,
        parent: QWidget,
        text: str,
        slot: Callable[[], object],
        *,
        keys: Keys | Iterable[Keys] = (),
        icon: str = "",
        tone: str = "",
        tip: str = "",
        local: bool = False,
    ) -> None:
        """A `local` action's keys work only while its parent has the focus."""
        super().__init__(text, parent)
        self._icon, self._tone = icon, tone
        listed = [keys] if isinstance(keys, str | QKeySequence.StandardKey) else keys
        self.setShortcuts([QKeySequence(each) for each in listed])
        shortcut = self.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setToolTip((tip or self.iconText()) + (f" ({shortcut})" if shortcut else ""))
        self.triggered.connect(lambda: slot())
        if local:
            self.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            parent.addAction(self)
        self.retheme()

    def retheme(self) -> None:
        if self._icon:
            self.setIcon(theme.icon(self._icon, self._tone))


class Switch(QWidget):
    """A row of buttons, of which exactly one is pressed."""

    chosen = Signal(str)

    def __init__(self, name: str, choices: Mapping[str, tuple[str, str]]) -> None:
        """`choices` gives each key its title and its tooltip."""
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {key: QToolButton() for key in choices}
        group = QButtonGroup(self)
        for key, each in self.buttons.items():
            each.setText(choices[key][0])
            each.setToolTip(choices[key][1])
            each.setCheckable(True)
            each.clicked.connect(lambda _=False, key=key: self.chosen.emit(key))
            group.addButton(each)
        group.buttonToggled.connect(self.retheme)
        self.setLayout(row(*self.buttons.values(), gap=0))
        self.set_key(next(iter(choices)))

    @property
    def key(self) -> str:
        return next(key for key, each in self.buttons.items() if each.isChecked())

    def set_key(self, key: str) -> None:
        self.buttons[key].setChecked(True)

    def retheme(self) -> None:
        """Colour the pressed button: in a dark theme, Qt's style hardly marks it."""
        down = QPalette()
        down.setColor(QPalette.ColorRole.Button, theme.tone("chosen"))
        for each in self.buttons.values():
            each.setPalette(down if each.isChecked() else QPalette())


class CheckBox(QCheckBox):
    """One whose empty box shows on a dark desktop too."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.retheme()

    def retheme(self) -> None:
        self.setPalette(theme.with_clear_boxes())


class Choice(QComboBox):
    """A drop-down list of keys, shown by their titles. Only the user's choices are signalled."""

    chosen = Signal(str)

    def __init__(self, name: str, titles: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_titles(titles)
        self.activated.connect(lambda: self.chosen.emit(self.key))

    @property
    def key(self) -> str:
        return str(self.currentData())

    def set_key(self, key: str) -> None:
        self.setCurrentIndex(self.findData(str(key)))

    def set_titles(self, titles: Mapping[str, str]) -> None:
        shown = [(self.itemData(n), self.itemText(n)) for n in range(self.count())]
        if shown != [(str(key), title) for key, title in titles.items()]:
            self.clear()
            for key, title in titles.items():
                self.addItem(title, str(key))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and not self.hasFocus():
            event.ignore()  # scrolling past it must not change it
            return False
        return super().event(event)


class SearchBox(QLineEdit):
    """A field that signals its text when the user pauses in typing. Esc empties it."""

    searched = Signal(str)

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(placeholder)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(lambda: self.searched.emit(self.text()))
        self.textChanged.connect(lambda: self._pause.start())
        Action(self, "", self.clear, keys="Esc", local=True)

    def show_text(self, text: str) -> None:
        """Show the model's text without signalling it, unless the user is still typing."""
        if text != self.text() and not self._pause.isActive():
            self.setText(text)
            self._pause.stop()


def elide_words(text: str, metrics: QFontMetrics, width: int) -> str:
    """Shorten a sentence to `width` pixels, cutting between two words where that is possible."""
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    whole_words = shown.rpartition(" ")[0].rstrip(" ,.:;·")
    # Where one long word is most of what fits, a part of it says more than nothing.
    return shown if shown == text or len(whole_words) < len(shown) / 3 else whole_words + "…"


def enable(*rules: tuple[object, Iterable[QAction]]) -> None:
    """Enable each group of actions if its condition holds, and otherwise disable it."""
    for condition, actions in rules:
        for action in actions:
            action.setEnabled(bool(condition))


def tooltip(text: str) -> str:
    """Make a tooltip that shows `text` as it is, even if it looks like HTML."""
    return "<p style='white-space: pre-wrap'>" + html.escape(printable(text)) + "</p>"


def ask_for_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    """Return what the user typed in a small dialog, or None if it was cancelled."""
    typed, accepted = QInputDialog.getText(parent, title, prompt, QLineEdit.EchoMode.Normal, text)
    return typed.strip() if accepted else None


def button(text: str, slot: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: slot())
    return made


def tool(action: QAction, *, text: bool = True, flat: bool = True) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAutoRaise(flat)
    made.setAccessibleName(action.iconText())
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def menu_tool(
    parent: QWidget, text: str, icon: str, actions: Iterable[QAction | QMenu | None]
) -> QToolButton:
    """Make a button that opens a menu."""
    menu = filled(QMenu(parent), actions)
    made = tool(
        Action(
            parent,
            f"{text} ▾",
            lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())),
            icon=icon,
            tip=text,
        )
    )
    return made


def filled(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    """Add entries to a menu, and return it. None is a separator."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
    return menu


def row(*parts: Part, gap: int = theme.GAP, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _add_parts(QHBoxLayout(), parts, gap, margin, grow)


def column(*parts: Part, gap: int = theme.GAP, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _add_parts(QVBoxLayout(), parts, gap, margin, grow)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _add_parts[Layout: QBoxLayout](
    layout: Layout, parts: Iterable[Part], gap: int, margin: int, grow: Part
) -> Layout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is grow)
        else:
            layout.addWidget(part, part is grow)
    return layout
