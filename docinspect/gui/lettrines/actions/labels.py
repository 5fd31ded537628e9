"""The actions that edit the selected lettrines."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.lettrines.collection.catalogue import Catalogue, typed_dpi
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import (
    Edit,
    adding_column,
    describing_book,
    labelling_all,
    own_column,
    renaming_value,
    tidy,
)
from docinspect.engine.lettrines.exchange.label_tables import labels_from_subfolders
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.engine.lettrines.styles.suggestions import confirming, style_named, style_title
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.inspector.label_form import LabelForm
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import ALPHABETS
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import REMOVE_KEYS, Action, ask_for_text, enable


class LabelActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self.confirm = browser.add_card_key(
            Action(
                browser,
                tr("Confirm"),
                self._confirm,
                keys="Space",
                icon="check",
                tip=tr("Confirm the suggested style, letter and box, and go on"),
            )
        )
        self.remove = browser.add_card_key(
            Action(
                browser,
                tr("&Remove from the collection"),
                lambda: self.set_removed(document.selection.rows),
                keys=REMOVE_KEYS,
            )
        )
        self.restore = Action(
            browser,
            tr("Restore to the collection"),
            lambda: self.set_removed(document.selection.rows, False),
        )
        self.add_column = Action(browser, tr("Add a column…"), self._add_column, icon="plus")
        self.form = LabelForm(self.confirm, self.add_column)
        self.type_labels = Action(browser, tr("&Type labels"), self._type_labels, keys="F2")
        self.styles = QMenu(tr("Set the &style"), browser)
        self._style_actions = [
            Action(browser, "", partial(self._set_style, digit)) for digit in range(1, 10)
        ]
        self.styles.addActions(self._style_actions)
        self.styles.addSeparator()
        self.styles.addAction(Action(browser, tr("No style") + "\t0", partial(self._set_style, 0)))
        self.styles.addAction(Action(browser, tr("New style…"), self._add_style))
        self.subfolders = QMenu(tr("Use subfolder names as"), browser)
        for name in ("style", "letter", "book", "printer"):
            self.subfolders.addAction(
                Action(browser, column_title(name), partial(self._from_subfolders, name))
            )

        self.form.typed.connect(self.label)
        self.form.finished.connect(browser.setFocus)
        browser.grid.digit_typed.connect(self._set_style)
        browser.grid.letter_typed.connect(
            lambda letter: self.label(document.selection.rows, "letter", letter)
        )
        browser.books.typed.connect(self._describe_book)
        document.view_changed.connect(self._name_styles)
        document.closing.connect(self.form.forget)

    def enable(self, is_browsing: bool) -> None:
        view, rows = self._document.view, self._document.selection.rows
        present = view.catalogue.sources.present[rows] if view else rows[:0]
        has_keys = self._document.request.view != ALPHABETS  # there they act on the alphabet
        self.confirm.setShortcuts([QKeySequence("Space")] if has_keys else [])
        enable(
            (is_browsing, [self.styles.menuAction(), self.subfolders.menuAction()]),
            (is_browsing and len(rows), [self.confirm, self.type_labels, self.add_column]),
            (is_browsing and has_keys and present.any(), [self.remove]),
            (is_browsing and not present.all(), [self.restore]),
        )

    def label(self, rows: np.ndarray, column: str, text: str) -> None:
        if column == "dpi" and text.strip() and not typed_dpi(text):
            self._tab.notice.warn(tr("A resolution is a number of dots per inch, such as 300."))
            self._document.refresh()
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
        self._document.edit(title, make, int(rows[0]))

    def _tell_of_many(self, rows: np.ndarray, news: str) -> None:
        """Some of them may be out of sight."""
        if len(rows) > 1 and self._document.is_writable:
            self._tab.offer_undo(news)

    def _type_labels(self, column: str = "style") -> None:
        self._browser.inspector.turn_to_labels()
        self.form.edit(column)

    def _set_style(self, digit: int) -> None:
        styles = ["", *self._document.view.styles] if self._document.view else []
        if digit < len(styles):
            self.label(self._document.selection.rows, "style", styles[digit])

    def _confirm(self) -> None:
        if (view := self._document.view) and len(rows := self._document.selection.rows):
            if len(guessed := rows[view.is_unconfirmed[rows]]):
                self._edit(tr("Confirm"), guessed, lambda catalogue: confirming(catalogue, guessed))
                self._tell_of_many(
                    guessed, tr("{n} suggestions were confirmed.", n=number(len(guessed)))
                )
            if len(rows) == 1:  # several stay selected, for their other labels
                self._document.select_next()

    def set_removed(self, rows: np.ndarray, removed: bool = True) -> None:
        if len(rows):
            self._edit(
                tr("Remove") if removed else tr("Restore"),
                rows,
                lambda _: Edit(removed=dict.fromkeys(rows.tolist(), removed)),
            )
            if removed and self._document.is_writable:
                if len(rows) == 1:
                    self._document.select_next()  # at once, so that a second Delete is not lost
                self._tab.offer_undo(
                    tr_count(
                        "{n} lettrine was removed. Its file is untouched.",
                        "{n} lettrines were removed. Their files are untouched.",
                        len(rows),
                    )
                )

    def _describe_book(self, book: str, column: str, text: str) -> None:
        document = self._document
        if column != "book":
            typed = {column: text}
            document.edit(
                tr("Describe a book"), lambda catalogue: describing_book(catalogue, book, typed)
            )
        elif name := tidy(text):
            document.untick("book", book)
            document.edit(
                tr("Rename everywhere"),
                lambda catalogue: renaming_value(catalogue, "book", book, name),
            )
            document.when_saved(lambda: document.change_request(book=name))

    def _from_subfolders(self, column: str) -> None:
        document = self._document
        if document.view is None:
            return
        # One selected lettrine is only where the keyboard is, and a view may hide some.
        is_chosen = len(document.selection) > 1
        rows = (
            document.selection.rows if is_chosen else np.flatnonzero(document.view.filtered.passing)
        )

        def push(edit: Edit) -> None:
            if count := len(edit.labels.get(column, ())):
                document.edit(tr("Label"), lambda _: edit)
                self._tab.offer_undo(
                    tr_count(
                        "{n} lettrine was labelled with its folder's name.",
                        "{n} lettrines were labelled with their folders' names.",
                        count,
                    )
                )
            else:
                self._tab.notice.tell(tr("They all have this label already, so nothing changed."))

        def work(collection: Collection, job: Job) -> Edit:
            collection.check_writable()
            return labels_from_subfolders(collection.catalogue, column, rows.tolist())

        document.when_saved(lambda: document.run(tr("Label"), work, push))

    def _name_styles(self) -> None:
        styles = self._document.view.styles if self._document.view else []
        for place, action in enumerate(self._style_actions):
            action.setVisible(place < len(styles))
            if place < len(styles):
                title = style_title(styles[place]).replace("&", "&&")
                action.setText(f"{title}\t{place + 1}")

    def _add_style(self) -> None:
        name = style_named(ask_for_text(self._browser, tr("New style"), tr("Name:")) or "")
        rows = self._document.selection.rows.tolist()

        def adding(catalogue: Catalogue) -> Edit:
            settings = replace(catalogue.settings, styles=(*catalogue.settings.styles, name))
            return replace(labelling_all(catalogue, rows, "style", name), settings=settings)

        if name:
            self._document.edit(tr("New style"), adding)

    def _add_column(self) -> None:
        name = ask_for_text(self._browser, tr("New column"), tr("Name:"))
        if name and self._document.view:
            try:
                column = own_column(self._document.view.catalogue, name)
            except DocinspectError as error:
                self._tab.notice.warn(str(error))
                return
            self._document.edit(
                tr("New column"), lambda catalogue: adding_column(catalogue, column)
            )
            self._type_labels(column)
