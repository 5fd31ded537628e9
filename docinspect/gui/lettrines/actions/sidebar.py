"""The actions on a line of the sidebar: renaming a value or a column, and removing a folder."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.edits import renaming_column, renaming_value
from docinspect.engine.lettrines.search.facets import BuiltIn, Facet, rows_in_folder
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.gui.lettrines.browser.facets import Facets
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.widgets.parts import Action, ask_for_text, enable, filled


class SidebarActions:
    def __init__(
        self, document: CollectionDocument, facets: Facets, remove: Callable[[np.ndarray], None]
    ) -> None:
        self._document, self._facets, self._remove = document, facets, remove
        self.rename = Action(facets, tr("Rename everywhere…"), self._rename, keys="F2", local=True)
        self.remove_folder = Action(
            facets, tr("Remove this folder from the collection"), self._remove_folder
        )
        menu = filled(QMenu(facets), [self.rename, self.remove_folder])
        facets.customContextMenuRequested.connect(
            lambda point: menu.popup(facets.viewport().mapToGlobal(point))
        )
        facets.currentItemChanged.connect(lambda: self.enable(is_browsing=True))

    def enable(self, is_browsing: bool) -> None:
        facet, value = self._line
        enable(
            (is_browsing and isinstance(facet, str) and value != "", [self.rename]),
            (is_browsing and facet == BuiltIn.FOLDER and value, [self.remove_folder]),
        )

    @property
    def _line(self) -> tuple[Facet | None, str | None]:
        return self._facets.value_of(self._facets.currentItem()) or (None, None)

    def _rename(self) -> None:
        column, old = self._line
        if not isinstance(column, str):
            return
        shown = column_title(column) if old is None else old
        title = tr("Rename everywhere")
        new = ask_for_text(
            self._facets, title, tr("Name:"), style_title(shown) if column == "style" else shown
        )
        if not new:
            return
        self._document.untick(column, old)
        if old is None:
            self._document.edit(title, lambda catalogue: renaming_column(catalogue, column, new))
        else:
            self._document.edit(
                title, lambda catalogue: renaming_value(catalogue, column, old, new)
            )

    def _remove_folder(self) -> None:
        _, folder = self._line
        if (view := self._document.view) and folder:
            is_inside = rows_in_folder(view.catalogue, {folder})
            self._remove(np.flatnonzero(is_inside & view.catalogue.sources.present))
