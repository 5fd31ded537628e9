"""The actions that hand a batch on: reports, sorted copies and rectified pages."""

from collections.abc import Callable, Sequence
from pathlib import Path

from docinspect.engine.captures.batch import Batch
from docinspect.engine.captures.handover import copy_by_decision, write_pages
from docinspect.engine.captures.reports import write_report
from docinspect.engine.captures.triage import Result
from docinspect.engine.errors import FileError
from docinspect.engine.language import tr
from docinspect.engine.workers import Job
from docinspect.gui import pickers
from docinspect.gui.captures.desk import Desk
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action

_Write = Callable[[Path, Sequence[Result], Job], Sequence[FileError] | None]


class Handing:
    def __init__(self, tab: Tab, desk: Desk) -> None:
        self._tab, self._desk = tab, desk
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
            pickers.new_file(
                self._tab,
                tr("Export a report"),
                self._stem(),
                {"HTML": ".html", "Excel": ".xlsx", "CSV": ".csv"},
            ),
            write_report,
        )

    def _copies(self) -> None:
        self._export(
            pickers.folder(self._tab, tr("Copy the photos into")),
            copy_by_decision,
            makes_photos=True,
        )

    def _images(self) -> None:
        self._export(
            pickers.folder(self._tab, tr("Export the pages into")), write_pages, makes_photos=True
        )

    def _pdf(self) -> None:
        self._export(
            pickers.new_file(self._tab, tr("Export the pages"), self._stem(), {"PDF": ".pdf"}),
            write_pages,
            makes_photos=True,
        )

    def _export(self, target: Path | None, write: _Write, *, makes_photos: bool = False) -> None:
        """Exports hold the whole batch, in the order of intake, whatever the table's filters."""
        if target is None:
            return

        def work(batch: Batch, job: Job) -> Sequence[FileError] | None:
            if makes_photos:
                batch.check_outside_watched(target)
            if batch.writable:  # nothing is handed on unscored, or under another photo's verdict
                batch.recheck(job)
                batch.score(job=job)
            return write(target, batch.results(), job)

        self._desk.when_saved(
            lambda: self._desk.run(
                tr("Exporting"), work, lambda problems: self._tab.tell_saved(target, problems or ())
            )
        )

    def _stem(self) -> str:
        return self._desk.file.path.stem if self._desk.file else ""
