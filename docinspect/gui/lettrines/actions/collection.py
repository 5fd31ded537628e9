"""The actions that make, open and fill a collection, and keep it in step with its files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io import user_dirs
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import cutting
from docinspect.engine.lettrines.indexing.indexer import IndexReport, index, places
from docinspect.engine.lettrines.zipf.patterns import QUANTISATIONS
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable
from docinspect.samples import demo

SUFFIX = ".h5"


class CollectionActions:
    def __init__(self, tab: Tab, document: CollectionDocument) -> None:
        self._tab, self._document = tab, document
        self.new = Action(tab, tr("&New collection…"), self._new, keys="Ctrl+N")
        self.open = Action(tab, tr("&Open a collection…"), self._open, keys="Ctrl+O")
        self.add_folder = Action(
            tab,
            tr("Index a &folder…"),
            self._pick_folder,
            keys="Ctrl+D",
            icon="folder-plus-outline",
        )
        self.refresh = Action(tab, tr("Index the folders &again"), self.index, keys="F5")
        self.relink = Action(tab, tr("Find &moved images…"), self._relink)
        self.method = QMenu(tr("Zipf ranking (Coustaty and Ogier)"), tab)
        self._choices: dict[tuple[str, str], Action] = {}
        self._add_choices(
            tr("Grey levels"), "levels", {key: each.title for key, each in QUANTISATIONS.items()}
        )
        self._add_choices(
            tr("Similarity"), "formula", {key: each.title for key, each in FORMULAS.items()}
        )
        self._levels = ""
        document.opened.connect(self._check_files)
        document.view_changed.connect(self._follow_settings)

    def enable(self, is_browsing: bool) -> None:
        enable((is_browsing, [self.refresh, self.relink, self.method.menuAction()]))

    def open_samples(self) -> None:
        if not self._document.is_open(demo.samples_folder() / demo.COLLECTION):
            self._document.open(
                lambda job: Collection(demo.sample_collection(demo.samples_folder(), job), job=job)
            )

    def index(
        self,
        paths: Sequence[Path] | None = None,
        *,
        add: bool = True,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Index these, or else all that the collection has. With no collection, one is made."""

        def indexed(report: IndexReport) -> None:
            self._report(report)
            then()

        self._with_collection(
            paths[0].stem if paths else "", lambda: self._run(tr("Indexing"), paths, add, indexed)
        )

    def add_cut(self, page: Path, box: RelativeBox) -> None:
        def add() -> None:
            # The cut goes in as removed, so that showing it is an edit, which can be undone.
            self._document.run(
                tr("Cutting"),
                lambda collection, job: cutting(collection, PageRef(page), box),
                lambda edit: self._document.edit(tr("Add a cut"), lambda _: edit),
            )

        self._with_collection(page.parent.name, add)

    def _with_collection(self, name: str, action: Callable[[], None]) -> None:
        def go() -> None:
            if self._document.file:
                action()
            else:
                self._document.open(
                    lambda job: Collection(user_dirs.new_document(name, SUFFIX), create=True),
                    action,
                )

        self._document.when_settled(go)

    def _run(
        self,
        title: str,
        paths: Sequence[Path] | None,
        add: bool,
        then: Callable[[IndexReport], None],
    ) -> None:
        def work(collection: Collection, job: Job) -> IndexReport:
            named = places(collection.catalogue) if paths is None else paths
            return index(
                collection,
                named,
                job,
                add=add,
                on_saved=lambda: self._tab.runner.post(self._document.refresh),
            )

        self._document.run(title, work, then)

    def _report(self, report: IndexReport) -> None:
        counts = [
            (report.added, tr_count("{n} lettrine added.", "{n} lettrines added.", report.added)),
            (report.updated, tr_count("{n} updated.", "{n} were updated.", report.updated)),
            (
                report.moved,
                tr_count(
                    "{n} found in its new place.", "{n} found in their new place.", report.moved
                ),
            ),
            (
                report.missing,
                tr_count("{n} has lost its file.", "{n} have lost their files.", report.missing),
            ),
        ]
        nothing = (
            tr("Nothing has changed.") if report.unchanged else tr("No image was found there.")
        )
        news = " ".join(text for count, text in counts if count) or nothing
        problems = [
            each for each in report.problems if not report.missing or os.path.lexists(each.path)
        ]
        self._tab.conclude(
            news, problems, (tr("Find them…"), self._relink) if report.missing else None
        )

    def _check_files(self) -> None:
        def checked(report: IndexReport) -> None:
            if report.missing:
                lost = tr_count(
                    "The file of {n} lettrine is missing.",
                    "The files of {n} lettrines are missing.",
                    report.missing,
                )
                self._tab.notice.warn(
                    lost + " " + tr("You can still browse, label and search."),
                    (tr("Find them…"), self._relink),
                )

        self._levels = self._document.settings.levels
        if (
            self._document.file
            and self._document.file.writable
            and len(self._document.file.catalogue)
        ):
            self._run(tr("Checking the files"), None, False, checked)

    def _new(self) -> None:
        if path := file_dialogs.new_file(
            self._tab,
            tr("New collection"),
            tr("Lettrines"),
            {tr("Collections"): SUFFIX},
            replace=False,
        ):
            self._document.open(lambda job: Collection(user_dirs.unused(path), create=True))

    def _open(self) -> None:
        if path := file_dialogs.file(
            self._tab, tr("Open a collection"), {tr("Collections"): SUFFIX}
        ):
            self._tab.open_document(path)

    def _pick_folder(self) -> None:
        if folder := file_dialogs.folder(self._tab, tr("Index a folder")):
            self.index([folder])

    def _relink(self) -> None:
        def report(found: IndexReport) -> None:
            if found.moved or found.unchanged:
                self._report(found)
            else:
                self._tab.notice.warn(
                    tr("None of the missing files is in that folder."),
                    (tr("Find them…"), self._relink),
                )

        if folder := file_dialogs.folder(self._tab, tr("Where are the images now?")):
            self._run(tr("Looking for the files"), [folder], False, report)

    def _add_choices(self, title: str, setting: str, titles: dict[str, str]) -> None:
        self.method.addSection(title)
        group = QActionGroup(self.method)
        for key, name in titles.items():
            action = Action(
                self.method,
                tr(name),
                partial(self._document.edit_settings, title, **{setting: key}),
            )
            action.setCheckable(True)
            self._choices[setting, key] = action
            self.method.addAction(group.addAction(action))

    def _follow_settings(self) -> None:
        settings = self._document.settings
        for (setting, key), action in self._choices.items():
            action.setChecked(getattr(settings, setting) == key)
        if settings.levels != self._levels:  # every pattern must be counted again, the query's too
            self._levels = settings.levels
            self._document.start()
            self.index(add=False)
