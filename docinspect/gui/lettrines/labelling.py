"""The actions that edit the selected lettrines."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from docinspect.engine.errors import DocinspectError
from docinspect.engine.language import number, tr, tr_count
from docinspect.engine.lettrines.catalogue import Catalogue, typed_dpi
from docinspect.engine.lettrines.edits import Edit, labelling, labelling_all, own_column
from docinspect.engine.lettrines.filtering import BuiltIn, rows_in_folder
from docinspect.engine.lettrines.labels import labels_from_subfolders
from docinspect.engine.lettrines.suggestions import style_named, style_title
from docinspect.gui.lettrines.bench import Bench
from docinspect.gui.lettrines.label_form import LabelForm
from docinspect.gui.lettrines.study import Study
from docinspect.gui.lettrines.titles import column_title
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action

_STYLE_KEYS = "123456789"


class Labelling:
    def __init__(self, tab: Tab, study: Study, bench: Bench) -> None:
        self._tab, self._study, self._bench, self._grid = tab, study, bench, bench.grid
        grid = bench.grid
        self.confirm = Action(
            grid,
            tr("Confirm"),
            self._confirm,
            keys="Space",
            icon="check",
            tip=tr("Confirm the suggested style, and go on"),
            local=True,
        )
        self.remove = Action(
            grid,
            tr("&Remove from the collection"),
            lambda: self._remove(grid.selection, True),
            keys="Del",
            local=True,
        )
        self.restore = Action(
            grid, tr("Restore to the collection"), lambda: self._remove(grid.selection, False)
        )
        self.add_column = Action(bench, tr("Add a column…"), self._add_column, icon="plus")
        self.form = LabelForm(self.confirm, self.add_column)
        self.type_labels = Action(bench, tr("&Type labels"), self._type_labels, keys="F2")
        self.styles = QMenu(tr("Set the &style"), bench)
        self._style_actions = [
            Action(grid, "", partial(self._set_style, n), keys=key, local=True)
            for n, key in enumerate(_STYLE_KEYS)
        ]
        self.styles.addActions(self._style_actions)
        self.styles.addSeparator()
        self.styles.addAction(
            Action(
                grid,
                tr("No style"),
                lambda: self.label(grid.selection, "style", ""),
                keys="0",
                local=True,
            )
        )
        self.styles.addAction(Action(bench, tr("New style…"), self._add_style))
        self.subfolders = QMenu(tr("Use subfolder names as"), bench)
        for name in ("style", "letter", "book", "printer"):
            self.subfolders.addAction(
                Action(bench, column_title(name), partial(self._from_subfolders, name))
            )

        self.form.typed.connect(self.label)
        self.form.finished.connect(grid.setFocus)
        grid.letter_typed.connect(lambda letter: self.label(grid.selection, "letter", letter))
        bench.facets.customContextMenuRequested.connect(self._offer_folder_removal)
        study.view_changed.connect(self._name_styles)
        study.closing.connect(self.form.forget)

    def label(self, rows: np.ndarray, column: str, text: str) -> None:
        if column == "dpi" and text.strip() and not typed_dpi(text):
            self._tab.notice.warn(tr("A resolution is a number of dots per inch, such as 300."))
            self._study.refresh()
        elif len(rows):
            self._edit(
                tr("Label"),
                rows,
                lambda catalogue: labelling_all(catalogue, rows.tolist(), column, text),
            )
            self._tell_of_many(
                rows,
                tr(
                    "{column} was changed on {n} lettrines.",
                    column=column_title(column),
                    n=number(len(rows)),
                ),
            )

    def _edit(self, title: str, rows: np.ndarray, make: Callable[[Catalogue], Edit]) -> None:
        self._study.edit(title, make, int(rows[0]))

    def _tell_of_many(self, rows: np.ndarray, news: str) -> None:
        """Some of them may be out of sight."""
        if len(rows) > 1 and self._study.file and self._study.file.writable:
            self._tab.offer_undo(news)

    def _type_labels(self) -> None:
        self._bench.inspector.pages.setCurrentIndex(0)
        self.form.edit("style")

    def _set_style(self, place: int) -> None:
        if view := self._study.view:
            self.label(self._grid.selection, "style", view.styles[place])

    def _confirm(self) -> None:
        if (view := self._study.view) and len(rows := self._grid.selection):
            guessed = rows[~view.suggestions.confirmed[rows]]

            def confirming(catalogue: Catalogue) -> Edit:
                styles = dict(
                    zip(guessed.tolist(), view.suggestions.styles.at(guessed), strict=True)
                )
                return labelling(
                    catalogue,
                    {
                        "style": {
                            row: style
                            for row, style in styles.items()
                            if not catalogue.column("style")[row]
                        }
                    },
                )

            if len(guessed):
                self._edit(tr("Confirm"), guessed, confirming)
                self._tell_of_many(
                    guessed, tr("{n} suggestions were confirmed.", n=number(len(guessed)))
                )
            if len(rows) == 1:  # several stay selected, for their other labels
                self._grid.go_on()

    def _remove(self, rows: np.ndarray, removed: bool) -> None:
        if len(rows):
            self._edit(
                tr("Remove") if removed else tr("Restore"),
                rows,
                lambda _: Edit(removed=dict.fromkeys(rows.tolist(), removed)),
            )
            if removed and self._study.file and self._study.file.writable:
                self._tab.offer_undo(
                    tr_count(
                        "{n} lettrine was removed. Its file is untouched.",
                        "{n} lettrines were removed. Their files are untouched.",
                        len(rows),
                    )
                )

    def _offer_folder_removal(self, point: QPoint) -> None:
        facets, view = self._bench.facets, self._study.view
        place = facets.value_of(facets.itemAt(point))
        if view and place and place[0] == BuiltIn.FOLDER:
            rows = np.flatnonzero(
                rows_in_folder(view.catalogue, {place[1]}) & view.catalogue.sources.present
            )
            menu = QMenu(facets)
            menu.addAction(
                tr("Remove this folder from the collection"), lambda: self._remove(rows, True)
            )
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(facets.viewport().mapToGlobal(point))

    def _from_subfolders(self, column: str) -> None:
        rows = self._grid.selection if len(self._grid.selection) else self._grid.rows
        self._study.edit(
            tr("Label"), lambda catalogue: labels_from_subfolders(catalogue, column, rows.tolist())
        )

    def _name_styles(self) -> None:
        styles = self._study.view.styles if self._study.view else []
        for place, action in enumerate(self._style_actions):
            action.setVisible(place < len(styles))
            action.setText(
                style_title(styles[place]).replace("&", "&&") if place < len(styles) else ""
            )

    def _add_style(self) -> None:
        name, rows = (
            style_named(_asked(self._bench, tr("New style"))),
            self._grid.selection.tolist(),
        )

        def adding(catalogue: Catalogue) -> Edit:
            settings = replace(catalogue.settings, styles=(*catalogue.settings.styles, name))
            return replace(labelling_all(catalogue, rows, "style", name), settings=settings)

        if name:
            self._study.edit(tr("New style"), adding)

    def _add_column(self) -> None:
        name = _asked(self._bench, tr("New column"))
        if name and self._study.view:
            try:
                self.form.edit(own_column(self._study.view.catalogue, name))
            except DocinspectError as error:
                self._tab.notice.warn(str(error))


def _asked(parent: QWidget, title: str) -> str:
    name, accepted = QInputDialog.getText(parent, title, tr("Name:"))
    return name.strip() if accepted else ""
