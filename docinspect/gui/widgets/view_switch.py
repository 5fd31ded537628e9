"""The switch between a tab's views, the same on both tabs."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from docinspect.engine.i18n import tr
from docinspect.gui.widgets.parts import Action, Switch

_FIRST_FUNCTION_KEY = 6  # F5 indexes again


class ViewSwitch(Switch):
    """One button for each view. `menu_entries` do the same from a menu, with keys from F6 on."""

    def __init__(self, tab: QWidget, views: Mapping[str, tuple[str, str, str]]) -> None:
        """`views` gives each key its title, its icon and its tooltip."""
        super().__init__(tr("View"), {key: (title, tip) for key, (title, _, tip) in views.items()})
        self.menu_entries: list[Action] = []
        for number, (key, (title, icon, tip)) in enumerate(views.items(), _FIRST_FUNCTION_KEY):
            entry = Action(
                tab, title, partial(self._choose, key), keys=f"F{number}", icon=icon, tip=tip
            )
            self.menu_entries.append(entry)
            self.buttons[key].setToolTip(entry.toolTip())
            self.buttons[key].setIcon(entry.icon())
            self.buttons[key].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            entry.changed.connect(partial(self._copy_icon, key, entry))

    def _choose(self, key: str) -> None:
        self.set_key(key)
        self.chosen.emit(key)

    def _copy_icon(self, key: str, entry: Action) -> None:
        """An action draws its icon again when the theme changes."""
        self.buttons[key].setIcon(entry.icon())
