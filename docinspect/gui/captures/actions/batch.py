"""The actions that start or open a batch, and bring photos into it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.sqlite import SUFFIX
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io import user_dirs
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action
from docinspect.samples import demo


class BatchActions:
    def __init__(self, tab: Tab, document: BatchDocument) -> None:
        self._tab, self._document = tab, document
        self.new = Action(
            tab,
            tr("&New batch"),
            lambda: self._start(None),
            keys="Ctrl+N",
            icon="tray-plus",
            tip=tr("Start an empty batch; this one stays saved"),
        )
        self.new_at = Action(
            tab, tr("New batch in a &chosen place…"), self._start_at, keys="Ctrl+Shift+N"
        )
        self.open = Action(tab, tr("&Open a batch…"), self._open, keys="Ctrl+O")
        self.add_photos = Action(
            tab, tr("Add &photos…"), self._pick_photos, keys="Ctrl+I", icon="image-plus-outline"
        )
        self.add_folder = Action(
            tab, tr("Add a &folder…"), self._pick_folder, keys="Ctrl+D", icon="folder-plus-outline"
        )
        self.samples = Action(tab, tr("Open the &samples"), self._open_samples)
        self._passed_over: list[Path] = []
        document.opened.connect(self._passed_over.clear)
        document.scorer.unreadable.connect(self._report)

    def add(self, paths: Sequence[Path]) -> None:
        def added(keys: list[int], passed_over: list[Path]) -> None:
            self._passed_over[:] = passed_over
            if keys and not passed_over:
                self._tab.notice.hide()
            else:
                news = "" if keys else tr("No image was found there.")
                self._tab.conclude(news, (), passed_over=passed_over)

        self.with_batch(lambda: self._document.add(paths, added))

    def with_batch(self, action: Callable[[], None]) -> None:
        """Act on the open batch, or on a new one if none is open."""
        self._document.when_settled(
            lambda: action() if self._document.file else self._start(None, action)
        )

    def _open_samples(self) -> None:
        folder = demo.samples_folder()
        if not self._document.is_open(folder / demo.BATCH):
            self._document.open(lambda job: Batch(demo.sample_batch(folder, job)))

    def _start(self, path: Path | None, then: Callable[[], None] = lambda: None) -> None:
        """The new batch goes on with the last one's profile."""
        settings = replace(self._document.settings, watched=None, delivery=None)

        def create(job: Job) -> Batch:
            name = tr("Photos {time}", time=datetime.now().strftime("%Y-%m-%d %H.%M"))
            batch = Batch(
                user_dirs.unused(path) if path else user_dirs.new_document(name, SUFFIX),
                create=True,
            )
            batch.set_settings(settings)
            return batch

        self._document.open(create, then)

    def _start_at(self) -> None:
        if path := file_dialogs.new_file(
            self._tab, tr("New batch"), tr("Photos"), {tr("Batches"): SUFFIX}, replace=False
        ):
            self._start(path)

    def _open(self) -> None:
        if path := file_dialogs.file(self._tab, tr("Open a batch"), {tr("Batches"): SUFFIX}):
            self._tab.open_document(path)

    def _pick_photos(self) -> None:
        if paths := file_dialogs.files(
            self._tab, tr("Add photos"), file_dialogs.image_kinds(".pdf", ".zip")
        ):
            self.add(paths)

    def _pick_folder(self) -> None:
        if folder := file_dialogs.folder(self._tab, tr("Add a folder")):
            self.add([folder])

    def _report(self, problems: Sequence[FileError]) -> None:
        if problems:
            self._tab.conclude("", problems, passed_over=list(self._passed_over))
