"""The actions that hand a batch on: reports, sorted copies and rectified pages."""

from collections.abc import Sequence
from pathlib import Path

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class ExportActions:
    def __init__(self, tab: Tab, document: BatchDocument) -> None:
        self._tab, self._document = tab, document
        self.report = Action(tab, tr("A &report…"), self._report, keys="Ctrl+E")
        self.copies = Action(
            tab, tr("&Copies in folders by decision…"), self._copies, keys="Ctrl+Shift+E"
        )
        self.images = Action(tab, tr("The passing pages, rectified, as &images…"), self._images)
        self.pdf = Action(
            tab, tr("The passing pages, rectified, as a &PDF…"), self._pdf, keys="Ctrl+P"
        )
        self.exports = [self.report, self.copies, self.images, self.pdf]

    def _report(self) -> None:
        self._export(
            file_dialogs.new_file(
                self._tab,
                tr("Export a report"),
                self._stem(),
                {"HTML": ".html", "Excel": ".xlsx", "CSV": ".csv"},
            ),
            "report",
        )

    def _copies(self) -> None:
        self._export(
            file_dialogs.folder(self._tab, tr("Copy the photos into")),
            "copies",
        )

    def _images(self) -> None:
        self._export(
            file_dialogs.folder(self._tab, tr("Export the pages into")),
            "pages",
        )

    def _pdf(self) -> None:
        self._export(
            file_dialogs.new_file(self._tab, tr("Export the pages"), self._stem(), {"PDF": ".pdf"}),
            "pages",
        )

    def _export(self, target: Path | None, kind: str) -> None:
        """Exports hold the whole batch, in the order of intake, whatever the table's filters."""
        if target is None:
            return

        def work(batch: Batch, job: Job) -> Sequence[FileError] | None:
            return batch.export(Export(**{kind: target}), job=job).problems

        self._document.when_saved(
            lambda: self._document.run(
                tr("Exporting"), work, lambda problems: self._tab.tell_saved(target, problems or ())
            )
        )

    def _stem(self) -> str:
        return self._document.file.path.stem if self._document.file else ""
