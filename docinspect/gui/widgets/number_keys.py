"""The number keys, on any keyboard layout."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# The system's codes for the keys 0 to 9 of the number row. They do not depend on the layout.
NUMBER_ROW = {
    "darwin": (29, 18, 19, 20, 21, 23, 22, 26, 28, 25),
    "win32": (11, *range(2, 11)),
}.get(sys.platform, (19, *range(10, 19)))

COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
    | Qt.KeyboardModifier.GroupSwitchModifier
)


def digit_of(event: QKeyEvent) -> int | None:
    """Return the digit printed on the pressed key, or None if it has none.

    On a French keyboard the number row types & é " and so on, unless Shift is held.
    """
    if event.modifiers() & COMMAND_MODIFIERS:
        return None
    if Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return event.key() - Qt.Key.Key_0
    if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
        return None
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return NUMBER_ROW.index(code) if code in NUMBER_ROW else None
