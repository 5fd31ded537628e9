"""The actions that make, open and fill a collection, and keep it in step with its files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io import user_dirs
from docinspect.engine.io.iiif.download import FetchReport, fetch_book, folder_for
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import cutting
from docinspect.engine.lettrines.indexing.indexer import (
    IndexReport,
    index,
    refresh,
    search_whole_pages,
)
from docinspect.engine.lettrines.zipf.patterns import QUANTISATIONS
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import Query
from docinspect.gui.lettrines.model.views import QUEUES
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.notice import Offer
from docinspect.gui.widgets.parts import Action, ask_for_text, enable
from docinspect.samples import demo

SUFFIX = ".h5"

Indexing = Callable[..., IndexReport]
"""A function of the indexer. It takes a collection, and `job` and `on_saved` by name."""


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
        self.add_files = Action(tab, tr("Index a &PDF or some images…"), self._pick_files)
        self.download = Action(
            tab, tr("&Download a book from a library (IIIF)…"), self._ask_for_address
        )
        self.add_whole = Action(
            tab,
            tr("Index a folder &without cutting its pages…"),
            partial(self._pick_folder, whole_images=True),
        )
        self.ornaments = Action(
            tab,
            tr("Cut headpieces, devices and illustrations too"),
            lambda: self._run(tr("Indexing"), partial(refresh, ornaments=True)),
        )
        self.refresh = Action(
            tab,
            tr("Index the folders &again"),
            lambda: self._run(tr("Indexing"), partial(refresh, add=True)),
            keys="F5",
        )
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
        self._catching_up: Job | None = None
        document.opened.connect(self._check_files)
        document.view_changed.connect(self._follow_settings)

    def enable(self, is_browsing: bool) -> None:
        enable((is_browsing, [self.refresh, self.ornaments, self.relink, self.method.menuAction()]))

    def open_samples(self) -> None:
        if not self._document.is_open(demo.samples_folder() / demo.COLLECTION):
            self._document.open(
                lambda job: Collection(demo.sample_collection(demo.samples_folder(), job), job=job)
            )

    def index(
        self,
        paths: Sequence[Path],
        *,
        whole_images: bool = False,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """With no collection open, one is made."""

        def indexed(report: IndexReport) -> None:
            self._report(report)
            then()

        if self._document.request.order in QUEUES:
            self._document.change_request(order="file")  # a queue may hide the new lettrines
        work = partial(index, paths=paths, whole_images=whole_images)
        self._with_collection(paths[0].stem, lambda: self._run(tr("Indexing"), work, indexed))

    def add_cut(self, page: PageRef, box: RelativeBox) -> None:
        def add() -> None:
            self._document.edit_slowly(
                tr("Add a cut"),
                lambda collection: cutting(collection, page, box),
                lambda: self._tab.offer_undo(tr("The initial was added to the collection.")),
            )

        self._with_collection(page.path.parent.name, add)

    def fetch(self, address: str) -> None:
        """Download a book beside the user's collections, and index its pages as they arrive."""
        runner, parent = self._tab.runner, user_dirs.documents_folder()

        def download(job: Job) -> FetchReport:
            return fetch_book(
                address,
                lambda title: folder_for(address, title, parent),
                job,
                on_page=lambda page: runner.post(partial(self._catch_up, page.parent)),
            )

        def downloaded(report: FetchReport) -> None:
            def conclude() -> None:
                saved = tr("The book was saved to {path}.", path=report.folder)
                self._tab.conclude(f"{self._tab.notice.message.text()} {saved}", report.problems)

            self.index([report.folder], then=conclude)

        runner.start_job(tr("Downloading the book"), download, downloaded)

    def _catch_up(self, folder: Path) -> None:
        def start() -> None:
            if not self._document.is_running(self._catching_up):
                work = partial(index, paths=[folder])
                self._catching_up = self._run(tr("Indexing"), work, lambda _: None)

        self._with_collection(folder.name, start)

    def _with_collection(self, name: str, action: Callable[[], object]) -> None:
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
        self, title: str, work: Indexing, then: Callable[[IndexReport], None] | None = None
    ) -> Job | None:
        """Unless `then` is given, the user is told how it went."""
        document = self._document
        return document.run(
            title,
            lambda collection, job: work(collection, job=job, on_saved=document.refresh_from_job),
            then or self._report,
        )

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
        counts += [
            (
                report.pages,
                tr_count("{n} page was searched.", "{n} pages were searched.", report.pages),
            ),
            (
                report.empty_pages,
                tr_count("{n} has no initial.", "{n} have no initial.", report.empty_pages),
            ),
        ]
        news = " ".join(text for count, text in counts if count) or nothing
        problems = [
            each for each in report.problems if not report.missing or os.path.lexists(each.path)
        ]
        offer: Offer | None = None
        if report.missing:
            offer = tr("Find them…"), self._relink
        elif report.added and report.pages:
            offer = tr("Check the boxes"), self._check_boxes
        self._tab.conclude(news, problems, offer, passed_over=report.passed_over)

    def _check_boxes(self) -> None:
        self._document.visit(Query())
        self._document.change_request(order="boxes")
        self._tab.notice.tell(
            tr("Space confirms a box, Delete dismisses it, and Ctrl+G shows its page.")
        )
        if screen := self._tab.screens.currentWidget():
            screen.setFocus()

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
            else:
                self._offer_to_search_pages()

        self._levels = self._document.settings.levels
        if (
            (collection := self._document.file)
            and collection.writable
            and len(collection.catalogue)
        ):
            self._run(tr("Checking the files"), refresh, checked)

    def _offer_to_search_pages(self) -> None:
        def offer(count: int) -> None:
            if count and not self._tab.notice.isVisible():
                news = tr_count(
                    "{n} of the lettrines is a whole page.",
                    "{n} of the lettrines are whole pages.",
                    count,
                )
                search = partial(self._run, tr("Indexing"), search_whole_pages)
                self._tab.notice.tell(news, (tr("Find their initials"), search))

        if collection := self._document.file:
            self._tab.runner.request_latest(
                "whole pages", lambda job: len(collection.catalogue.whole_pages), offer
            )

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

    def _pick_folder(self, *, whole_images: bool = False) -> None:
        if folder := file_dialogs.folder(self._tab, tr("Index a folder")):
            self.index([folder], whole_images=whole_images)

    def _pick_files(self) -> None:
        kinds = file_dialogs.image_kinds(".pdf")
        if paths := file_dialogs.files(self._tab, tr("Index a PDF or some images"), kinds):
            self.index(paths)

    def _ask_for_address(self) -> None:
        prompt = tr(
            "Paste the address of the book's IIIF manifest, which the library's page gives:"
        )
        if address := ask_for_text(self._tab, tr("Download a book"), prompt):
            self.fetch(address)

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
            self._run(
                tr("Looking for the files"), partial(index, paths=[folder], add=False), report
            )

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
        if settings.levels != self._levels:
            self._levels = settings.levels
            self._document.start()  # the query's patterns were counted on the old levels
            self._run(tr("Counting the patterns"), refresh)
