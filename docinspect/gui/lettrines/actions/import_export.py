"""The actions that bring labels in, and take tables, plates, images and curves out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io.files import atomic_write, checked_suffix
from docinspect.engine.io.outputs import check_target
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit
from docinspect.engine.lettrines.exchange.image_files import write_images
from docinspect.engine.lettrines.exchange.label_tables import Import, read_labels, write_catalogue
from docinspect.engine.lettrines.exchange.merge import Merge, merging
from docinspect.engine.lettrines.exchange.plates import PlateDesign, write_plate
from docinspect.engine.lettrines.search.curves import write_curves
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS, BOOKS
from docinspect.gui.lettrines.screens.plate import PlateScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable

_TABLES = {"CSV": ".csv", "Excel": ".xlsx"}
_RESULTS_ON_A_PLATE = 20
_PLATE_ROWS = {BLOCKS: "block", ALPHABETS: "alphabet", BOOKS: "block"}


class ImportExportActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self.import_labels = Action(
            tab,
            tr("&Import a table of labels or books…"),
            self._pick_labels,
            keys="Ctrl+I",
            icon="table-arrow-left",
        )
        self.merge = Action(tab, tr("Mer&ge a colleague's collection…"), self._merge)
        self._design = PlateDesign()
        """The last plate's, with which the next begins."""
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
            (is_browsing, [self.import_labels, self.merge, self.catalogue]),
            (has_cards, [self.table, self.plate, self.images]),
            (document.selection or document.request.like, [self.curves]),
        )

    def read_labels(self, path: Path) -> None:
        def read(found: Import) -> None:
            if found.edit:
                self._document.edit(tr("Import labels"), lambda _: found.edit)
            news = " ".join([found.summary, *found.left_out])
            if found.unused:
                rows = [(str(each.line), each.file, each.cause) for each in found.unused]
                named = column_title("book") if found.books else tr("File")
                self._tab.offer_list(news, (tr("Line"), named, tr("Cause")), rows)
            else:
                self._tell(news, found.edit)

        def work(collection: Collection, job: Job) -> Import:
            collection.check_writable()
            return read_labels(path, collection)

        self._document.run(tr("Reading the table"), work, read)

    def _tell(self, news: str, edit: Edit) -> None:
        if edit:
            self._tab.offer_undo(news)
        else:
            self._tab.notice.tell(news)

    def _merge(self) -> None:
        def merged(merge: Merge) -> None:
            if merge.edit:
                self._document.edit(tr("Merge a collection"), lambda _: merge.edit)
            added = tr_count("{n} lettrine added.", "{n} lettrines added.", merge.added)
            matched = tr_count(
                "You had {n} already.", "You had {n} of them already.", merge.matched
            )
            if not merge.conflicts:
                self._tell(f"{added} {matched}", merge.edit)
                return
            kept = tr_count(
                "In {n} conflict, yours was kept.",
                "In {n} conflicts, yours was kept.",
                len(merge.conflicts),
            )
            self._tab.offer_list(
                f"{added} {matched} {kept}",
                (tr("About"), tr("Column"), tr("Yours"), tr("Theirs")),
                [
                    (each.subject, column_title(each.field), each.mine, each.theirs)
                    for each in merge.conflicts
                ],
            )

        title = tr("Merge a collection")
        if path := file_dialogs.file(self._tab, title, {tr("Collections"): self._tab.suffix}):
            self._document.when_saved(
                lambda: self._document.run(
                    tr("Merging"), lambda collection, job: merging(collection, path, job), merged
                )
            )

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
        self,
        target: Path | None,
        count: int,
        write: Callable[[Path, Collection, Job], Sequence[str] | None],
    ) -> None:
        """`write` exports `count` lettrines, and returns its warnings, as sentences."""
        if target is None:
            return

        def written(warnings: Sequence[str] | None) -> None:
            counts = tr_count("{n} lettrine exported.", "{n} lettrines exported.", count)
            self._tab.tell_saved(target, counts=counts)
            if warnings:
                self._tab.notice.warn(" ".join([self._tab.notice.message.text(), *warnings]))

        self._document.when_saved(
            lambda: self._document.run(tr("Exporting"), partial(write, target), written)
        )

    def _table(self, rows: np.ndarray | None) -> None:
        results = (
            None if rows is None or self._document.view is None else self._document.view.results
        )
        scores = {hit.row: hit.score for hit in results} if results else None
        path = file_dialogs.new_file(self._tab, tr("Export a table"), self._stem(), _TABLES)
        view = self._document.view
        self._export(
            path,
            len(view.catalogue.rows if view else ()) if rows is None else len(rows),
            lambda path, collection, job: write_catalogue(path, collection.catalogue, rows, scores),
        )

    def _plate(self) -> None:
        document = self._document
        if document.file is None:
            return
        rows = self._chosen(_RESULTS_ON_A_PLATE)
        design = replace(self._design, one_row_per=_PLATE_ROWS.get(document.request.view, ""))
        screen = PlateScreen(self._tab.runner, document.file, rows, design)
        screen.save_asked.connect(partial(self._save_plate, rows))
        self._tab.open_sub_screen(screen)

    def _save_plate(self, rows: np.ndarray, design: PlateDesign) -> None:
        self._design = design
        kinds = {"PDF": ".pdf", "HTML": ".html"}
        self._export(
            file_dialogs.new_file(
                self._tab, tr("Save the plate"), design.title or self._stem(), kinds
            ),
            len(rows),
            lambda path, collection, job: write_plate(path, collection, rows, design, job),
        )

    def _images(self) -> None:
        rows = self._chosen(_RESULTS_ON_A_PLATE)
        self._export(
            file_dialogs.folder(self._tab, tr("Export images into")),
            len(rows),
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

        collection = self._document.file
        queried = [each.page.path for each in self._document.request.query.like]

        def write(job: Job) -> None:
            check_target(
                path, [*queried, *(collection.catalogue.source_paths() if collection else ())]
            )
            if checked_suffix(path, ".svg", ".png", ".csv") == ".csv":
                write_curves(path, curves)
            else:
                with atomic_write(path) as file:
                    file.write(picture)

        self._tab.runner.start_job(tr("Exporting"), write, lambda _: self._tab.tell_saved(path))

    def _stem(self) -> str:
        return self._document.file.path.stem if self._document.file else ""
