"""The right-hand side: the lettrine in view, large, with its labels or its curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QSplitter, QTabWidget

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io.images import Grey, to_grey
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.exchange.captions import caption, size_text
from docinspect.engine.lettrines.search.curves import Curves, curves
from docinspect.engine.lettrines.styles.suggestions import likeliest_style, suggestion_title
from docinspect.engine.lettrines.zipf.patterns import occurrences
from docinspect.engine.workers import Job
from docinspect.gui import theme
from docinspect.gui.lettrines.inspector.label_form import LabelForm
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.widgets.image_view import ImageView, screen_pen
from docinspect.gui.widgets.parts import Action, Line, column, panel, row, scrolled, tool
from docinspect.gui.widgets.picture import Drawable, drawable, drawable_lettrine, drawable_page

if TYPE_CHECKING:
    from docinspect.gui.lettrines.inspector.curves_panel import CurvesPanel

_LIT = (255, 0, 170)
_PHOTO_SIDE = 1_200  # pixels


@dataclass(frozen=True)
class _Shown:
    example: QueryImage
    picture: Drawable
    grey: Grey
    is_full: bool
    photo: Drawable | None
    """The whole image, for a query that was found in one."""


def _curves_panel_class() -> type[CurvesPanel]:
    from docinspect.gui.lettrines.inspector.curves_panel import CurvesPanel

    return CurvesPanel


class _Picture(ImageView):
    quad: Quad | None = None
    """Outlined, to show where the query was found."""

    def paint_over(self, painter: QPainter) -> None:
        if self.quad and self.image:
            width, height = self.image.size
            with theme.on_paper():
                painter.setPen(screen_pen(theme.tone("first"), 2 * self.devicePixelRatioF()))
            painter.drawPolygon([QPointF(x * width, y * height) for x, y in self.quad.corners])


class Inspector(QSplitter):
    def __init__(
        self, document: CollectionDocument, form: LabelForm, tools: Sequence[QAction]
    ) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.image = _Picture(tr("The lettrine in view"))
        self.name, self.facts = Line(bold=True), Line(tone="quiet")
        self.pages = QTabWidget()
        self.curves: CurvesPanel | None = None
        self.named_curves: dict[str, Curves] = {}
        self._document, self._form = document, form
        self._subject: object = ()
        self._curves_of: object = None
        self._query = document.request.query
        self._has_turned = False
        """Whether the curves are in front only because of the query."""
        self._shown: _Shown | None = None
        self._curves_page = panel(column())
        self.pages.addTab(scrolled(form), tr("Labels"))
        self.pages.addTab(self._curves_page, tr("Curves and patterns"))
        self.pages.currentChanged.connect(self._turn_page)
        self.enlarge = Action(
            self,
            tr("&Large view of the curves"),
            lambda: None,
            keys="Ctrl+L",
            icon="arrow-expand",
        )
        self.enlarge.setCheckable(True)
        self.pages.setCornerWidget(tool(self.enlarge, text=False))
        self._shrink = Action(self, "", self.enlarge.toggle, keys="Esc")
        self._shrink.setEnabled(False)
        self.addAction(self._shrink)
        words = column(self.name, self.facts, gap=0)
        self.addWidget(
            panel(
                column(
                    self.image,
                    row(words, *(tool(each, text=False) for each in tools), gap=2, grow=words),
                    gap=4,
                    grow=self.image,
                )
            )
        )
        self.addWidget(self.pages)
        self.setSizes([300, 400])
        self.setMinimumWidth(290)
        document.request_changed.connect(self._show_curves)

    def set_large(self, is_large: bool) -> None:
        """Put the picture beside the curves, which then have room for their legends."""
        self._shrink.setEnabled(self.enlarge.isChecked())
        if is_large == self._is_large:
            return
        self.setOrientation(Qt.Orientation.Horizontal if is_large else Qt.Orientation.Vertical)
        self.setSizes([300, 900] if is_large else [300, 400])
        if is_large:
            self.turn_to_curves()
        if self.curves:
            self.curves.set_large(is_large)

    def show_selection(self) -> None:
        """Show the current lettrine, or else the query."""
        document, current = self._document, self._document.selection.current
        collection, view, like = document.file, document.view, document.request.like
        if view:
            self._form.show_rows(view, document.selection.rows)
        if document.request.query != self._query:
            self._follow_query()
        self.pages.setTabVisible(0, view is not None)
        record = view.catalogue.sources.records[current] if view and current is not None else None
        subject = (
            like[:1]
            if record is None
            else (collection, current, record["thumbnail"][0], record["missing"])
        )

        def load(job: Job) -> _Shown:
            example = (
                QueryImage.of_row(collection, current)
                if collection and current is not None
                else like[0]
            )
            pixels, is_full = example.example.pixels(collection)
            is_cut_from_photo = example.row is None and example.example.quad is not None
            photo = drawable_page(example.page, _PHOTO_SIDE) if is_cut_from_photo else None
            return _Shown(example, drawable_lettrine(pixels), to_grey(pixels), is_full, photo)

        if subject == self._subject and subject:
            self._show_facts()
            self._show_curves()
        elif subject:
            document.runner.request_latest(self, load, self._show, self._show_nothing)
        else:
            document.runner.drop(self)
            self._show_nothing(tr("Select a lettrine to see it large, and to label it."))
        self._subject = subject

    @property
    def is_being_typed_in(self) -> bool:
        return self._form.isAncestorOf(self.window().focusWidget() or self)

    @property
    def example(self) -> QueryImage | None:
        return self._shown.example if self._shown else None

    @property
    def _is_large(self) -> bool:
        return self.orientation() == Qt.Orientation.Horizontal

    def turn_to_labels(self) -> None:
        self.pages.setCurrentIndex(0)

    def turn_to_curves(self) -> None:
        self.pages.setCurrentWidget(self._curves_page)

    def _follow_query(self) -> None:
        """An image from outside has no labels to show, so its curves come forward meanwhile."""
        self._query = self._document.request.query
        self._put_out_light()
        if self._query.like and self._query.like[0].row is None:
            self._has_turned = self._has_turned or self.pages.currentIndex() == 0
            self.turn_to_curves()
        elif self._has_turned and not self._query.like:
            self._has_turned = False
            self.turn_to_labels()

    def _turn_page(self) -> None:
        self._put_out_light()
        self._show_curves()

    def _put_out_light(self) -> None:
        if self.curves:
            self.curves.glyphs.clearSelection()

    def _show(self, shown: _Shown) -> None:
        self._shown = shown
        self._show_picture(shown, None)
        self._show_facts()
        self._show_curves()
        if self.curves:
            self._light(self.curves.glyphs.pattern)

    def _show_picture(self, shown: _Shown, lit: Drawable | None) -> None:
        """Show the picture in which a pattern is lit, or else the plain one."""
        picture = lit or shown.photo or shown.picture
        self.image.quad = shown.example.example.quad if picture is shown.photo else None
        is_same_size = self.image.image is not None and self.image.image.size == picture.size
        self.image.show_image(picture, keep_zoom=is_same_size)

    def _show_nothing(self, message: str) -> None:
        self._shown = None
        self.image.show_message(message)
        self.name.clear()
        self.facts.clear()
        self._show_curves()

    def _show_facts(self) -> None:
        if self._shown is None:
            return
        example, view = self._shown.example.example, self._document.view
        facts = [tr("{width} × {height} px", width=example.size[0], height=example.size[1])]
        if view and example.row is not None and example.row < len(view.catalogue):
            facts = [size_text(view.catalogue, example.row) or facts[0]]
            facts += caption(view.catalogue, example.row, ["folio"])
        elif example.reading:
            style = likeliest_style(example.lettrine.descriptors.probabilities)
            facts = [suggestion_title(*style), suggestion_title(*example.reading)]
        else:
            facts.append(tr("not an initial"))
        if not self._shown.is_full:
            facts.append(tr("file missing: thumbnail shown"))
        count = len(self._document.selection)
        many = tr_count("{n} selected", "{n} lettrines selected", count)
        self.name.setText(many if count > 1 else self._shown.example.name)
        self.facts.setText(" · ".join(filter(None, facts)))

    def _show_curves(self) -> None:
        if self.pages.currentWidget() is not self._curves_page or not (self.curves or self._shown):
            return
        document, curves_panel = self._document, self.curves
        if curves_panel is None:
            # Loading the plots and building them are both slow, so neither joins this event.
            document.runner.request_latest(
                "curves panel", lambda job: _curves_panel_class(), self._add_curves_panel
            )
            return
        examples = {tr("Query"): each for each in document.request.like[:1]}
        is_selected = document.selection.current is not None  # or else it is the last query's
        if is_selected and self.example and self.example not in examples.values():
            examples[tr("Selected")] = self.example
        collection = document.file

        def show(found: dict[str, Curves]) -> None:
            self.named_curves = {
                f"{title}: {examples[title].name}": each for title, each in found.items()
            }
            curves_panel.show_curves(found)
            curves_panel.show_cut(document.cut)

        curves_panel.show_cut(document.cut)
        if (
            wanted := (examples, document.view and document.view.catalogue.sources)
        ) != self._curves_of:
            self._curves_of = wanted
            document.runner.request_latest(
                "curves",
                lambda job: {
                    title: curves(each.example.lettrine.patterns, collection, job)
                    for title, each in examples.items()
                },
                show,
            )

    def _add_curves_panel(self, panel_class: type[CurvesPanel]) -> None:
        self.curves = panel_class()
        self.curves.set_large(self._is_large)
        self.curves.cut_moved.connect(self._document.try_cut)
        self.curves.cut_settled.connect(self._document.set_cut)
        self.curves.glyphs.lit.connect(self._light)
        if layout := self._curves_page.layout():
            layout.addWidget(self.curves)
        self._show_curves()

    def _light(self, pattern: int | None) -> None:
        if (shown := self._shown) is None:
            return
        levels = self._document.settings.levels

        def lit(job: Job) -> Drawable | None:
            if pattern is None:
                return None
            faded = np.dstack([shown.grey // 2 + 120] * 3)
            faded[occurrences(shown.grey, pattern, levels)] = _LIT
            return drawable(faded)

        def show(picture: Drawable | None) -> None:
            if shown is self._shown:
                self._show_picture(shown, picture)

        self._document.runner.request_latest("lit", lit, show)
