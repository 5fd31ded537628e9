"""The actions that bring labels in, and take tables, plates, images and curves out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io.files import atomic_write, checked_suffix
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.exchange.image_files import write_images
from docinspect.engine.lettrines.exchange.label_tables import Import, read_labels, write_catalogue
from docinspect.engine.lettrines.exchange.plates import PlateDesign, write_plate
from docinspect.engine.lettrines.search.curves import write_curves
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable

_TABLES = {"CSV": ".csv", "Excel": ".xlsx"}
_RESULTS_ON_A_PLATE = 20


class ImportExportActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self.import_labels = Action(
            tab, tr("&Import labels…"), self._pick_labels, keys="Ctrl+I", icon="table-arrow-left"
        )
        self.catalogue = Action(tab, tr("The whole &catalogue…"), lambda: self._table(None))
        self.table = Action(
            tab, tr("Selection or results as a &table…"), lambda: self._table(self._chosen())
        )
        self.plate = Action(
            tab, tr("Selection or results as a &plate…"), self._plate, keys="Ctrl+P"
        )
        self.images = Action(tab, tr("Selection or results as &images…"), self._images)
        self.curves = Action(tab, tr("The cu&rves…"), self._curves)
        self.exports = [
            self.catalogue,
            None,
            self.table,
            self.plate,
            self.images,
            None,
            self.curves,
        ]

    def enable(self, is_browsing: bool) -> None:
        document = self._document
        has_cards = is_browsing and document.view and len(document.view.arrangement)
        enable(
            (is_browsing, [self.import_labels, self.catalogue]),
            (has_cards, [self.table, self.plate, self.images]),
            (document.selection or document.request.query.like, [self.curves]),
        )

    def read_labels(self, path: Path) -> None:
        def read(found: Import) -> None:
            if found.matched:
                self._document.edit(tr("Import labels"), lambda _: found.edit)
            news = tr_count(
                "{n} lettrine was matched.", "{n} lettrines were matched.", found.matched
            )
            if found.replaced:
                news += " " + tr_count(
                    "{n} of your labels was replaced.",
                    "{n} of your labels were replaced.",
                    found.replaced,
                )
            if found.unused:
                unused = tr_count(
                    "{n} row was not used.", "{n} rows were not used.", len(found.unused)
                )
                rows = [(str(each.line), each.file, each.cause) for each in found.unused]
                self._tab.offer_list(
                    f"{news} {unused}", (tr("Line"), tr("File"), tr("Cause")), rows
                )
            else:
                self._tab.offer_undo(news)

        def work(collection: Collection, job: Job) -> Import:
            collection.check_writable()
            return read_labels(path, collection)

        self._document.run(tr("Reading the table"), work, read)

    def _pick_labels(self) -> None:
        if path := file_dialogs.file(self._tab, tr("Import labels"), file_dialogs.table_kinds()):
            self.read_labels(path)

    def _chosen(self, results: int | None = None) -> np.ndarray:
        """The selection; with none, what the grid shows, or its first `results` in a search."""
        document = self._document
        if document.selection:
            return document.selection.rows
        return document.shown_rows[: results if document.request.is_search else None]

    def _export(
        self, target: Path | None, write: Callable[[Path, Collection, Job], list[str] | None]
    ) -> None:
        """`write` returns sentences on what it could not do as asked."""
        if target is None:
            return

        def written(remarks: list[str] | None) -> None:
            self._tab.tell_saved(target)
            if remarks:
                self._tab.notice.warn(" ".join([self._tab.notice.message.text(), *remarks]))

        self._document.when_saved(
            lambda: self._document.run(tr("Exporting"), partial(write, target), written)
        )

    def _table(self, rows: np.ndarray | None) -> None:
        results = (
            None if rows is None or self._document.view is None else self._document.view.results
        )
        scores = {hit.row: hit.score for hit in results} if results else None
        path = file_dialogs.new_file(self._tab, tr("Export a table"), self._stem(), _TABLES)
        self._export(
            path,
            lambda path, collection, job: write_catalogue(path, collection.catalogue, rows, scores),
        )

    def _plate(self) -> None:
        rows = self._chosen(_RESULTS_ON_A_PLATE)
        path = file_dialogs.new_file(
            self._tab,
            tr("Export a plate, titled with its file name"),
            self._stem(),
            {"PDF": ".pdf", "HTML": ".html"},
        )
        self._export(
            path,
            lambda path, collection, job: write_plate(
                path, collection, rows, PlateDesign(path.stem), job
            ),
        )

    def _images(self) -> None:
        rows = self._chosen(_RESULTS_ON_A_PLATE)
        self._export(
            file_dialogs.folder(self._tab, tr("Export images into")),
            lambda folder, collection, job: write_images(folder, collection, rows, job),
        )

    def _curves(self) -> None:
        from docinspect.gui.lettrines.inspector.curves_panel import figure_of

        inspector = self._browser.inspector
        inspector.turn_to_curves()
        path = file_dialogs.new_file(
            self._tab,
            tr("Export the curves"),
            tr("Curves"),
            {"SVG": ".svg", "PNG": ".png", "CSV": ".csv"},
        )
        if path is None:
            return
        curves, suffix = inspector.named_curves, path.suffix.lower()
        picture = (
            b"" if suffix == ".csv" else figure_of(curves, self._document.cut, svg=suffix == ".svg")
        )

        def write(job: Job) -> None:
            if checked_suffix(path, ".svg", ".png", ".csv") == ".csv":
                write_curves(path, curves)
            else:
                with atomic_write(path) as file:
                    file.write(picture)

        self._tab.runner.start_job(tr("Exporting"), write, lambda _: self._tab.tell_saved(path))

    def _stem(self) -> str:
        return self._document.file.path.stem if self._document.file else ""
