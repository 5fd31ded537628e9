"""Two lettrines side by side, flickered or overlaid, and the user's word on them."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from docinspect.engine.i18n import N_, percent, tr
from docinspect.engine.lettrines.blocks.overlay import SIZE_TOLERANCE, Comparison, compare
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Pair, Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit
from docinspect.engine.lettrines.exchange.captions import caption
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.widgets.image_view import ImageView, link
from docinspect.gui.widgets.parts import Label, Line, Switch, column, panel, row
from docinspect.gui.widgets.picture import Drawable, drawable
from docinspect.gui.widgets.screens import SubScreen

_FLICKER = 500  # milliseconds
_UNDECIDED = "undecided"
_MODES = {
    "sides": (N_("Side by side"), N_("The two zoom and move together.")),
    "flicker": (N_("Flicker"), N_("Each in turn, in the same place: what differs blinks.")),
    "overlay": (
        N_("Overlay"),
        N_("Black where both have ink, red where only the first has, cyan where only the second."),
    ),
}
_RELATIONS = {
    _UNDECIDED: (N_("Undecided"), N_("Nothing is recorded for this pair.")),
    Relation.SAME: (RELATION_TITLES[Relation.SAME], N_("One woodblock printed both.")),
    Relation.COPY: (RELATION_TITLES[Relation.COPY], N_("One design, cut on two blocks.")),
    Relation.DIFFERENT: (RELATION_TITLES[Relation.DIFFERENT], N_("The two are unrelated.")),
}


@dataclass(frozen=True)
class _Compared:
    examples: tuple[QueryImage, ...]
    comparison: Comparison
    pictures: tuple[Drawable, ...]
    """The first, the second and the overlay."""
    is_full: bool


class CompareScreen(SubScreen):
    def __init__(
        self,
        document: CollectionDocument,
        collection: Collection,
        first: QueryImage | int,
        second: int,
    ) -> None:
        super().__init__()
        self.mode = _switch(tr("View"), _MODES, "SFO")
        self.relation = _switch(tr("Record as"), _RELATIONS, "0123")
        self.views = ImageView(tr("First lettrine")), ImageView(tr("Second lettrine"))
        self.summary, self.warning = Label(wrap=True), Label(tone="doubt", bold=True, wrap=True)
        self._document = document
        self._compared: _Compared | None = None
        self._captions = Line(), Line()
        self._legend = Label(tone="quiet")
        self._phase = 0
        self._timer = QTimer(self, interval=_FLICKER)
        self._timer.timeout.connect(self._flick)
        self._recording = panel(row(Label(tr("Record as")), self.relation))
        self._recording.hide()
        views = row(*self.views)
        words = column(self.summary, self.warning, gap=2)
        self.lay_out(
            tr("Compare"),
            [self._legend, self.mode],
            views,
            row(*self._captions),
            row(words, self._recording, grow=words),
            grow=views,
        )
        link(self.views)
        for view in self.views:
            view.show_message(tr("Aligning…"))
        self.mode.chosen.connect(self._show_pictures)
        self.relation.chosen.connect(self._record)
        document.view_changed.connect(self._show_words)
        document.runner.request_latest(
            self, partial(_compared, collection, first, second), self._show
        )

    @property
    def _pair(self) -> Pair | None:
        rows = (
            sorted({each.row for each in self._compared.examples if each.row is not None})
            if self._compared
            else []
        )
        return (rows[0], rows[1]) if len(rows) == 2 else None

    def _show(self, compared: _Compared) -> None:
        self._compared = compared
        self._show_pictures()
        self._show_words()

    def _show_pictures(self) -> None:
        if self._compared is None:
            return
        mode, pictures = self.mode.key, self._compared.pictures
        self.views[0].show_image(
            pictures[{"sides": 0, "flicker": self._phase, "overlay": 2}[mode]], keep_zoom=True
        )
        self.views[1].show_image(pictures[1], keep_zoom=True)
        self.views[1].setVisible(mode == "sides")
        tones = {
            "sides": ("", ""),
            "flicker": (("", "quiet"), ("quiet", ""))[self._phase],
            "overlay": ("bad", "cyan"),
        }[mode]
        for line, tone in zip(self._captions, tones, strict=True):
            line.set_tone(tone)
        self._legend.setText(tr(_MODES[mode][1]))
        if mode == "flicker":
            self._timer.start()
        else:
            self._timer.stop()

    def _flick(self) -> None:
        self._phase = 1 - self._phase
        self._show_pictures()

    def _show_words(self) -> None:
        if self._compared is None or self._document.view is None:
            return
        catalogue, comparison, examples = (
            self._document.view.catalogue,
            self._compared.comparison,
            self._compared.examples,
        )
        for line, each in zip(self._captions, examples, strict=True):
            line.setText(
                each.name if each.row is None else " · ".join(caption(catalogue, each.row))
            )
        if comparison.same_block:
            summary = tr("Aligned. The fine lines coincide, as those of one block do.")
        elif comparison.aligned:
            summary = tr(
                "Aligned, but the fine lines differ: this may be a copy, or a very worn block."
            )
        else:
            summary = tr("No common design was found, so the two are only brought to one size.")
        reduced = (
            ""
            if self._compared.is_full
            else " " + tr("A file is missing, so its thumbnail is shown.")
        )
        self.summary.setText(summary + reduced)
        relation = self._pair and catalogue.pairs.get(self._pair)
        self._recording.setVisible(self._pair is not None)
        self.relation.set_key(relation or _UNDECIDED)
        dpis = [None if each.row is None else catalogue.dpi(each.row) for each in examples]
        difference = comparison.size_difference(*dpis) if self._compared.is_full else None
        is_same = relation == Relation.SAME or (comparison.same_block and not relation)
        self.warning.setText(
            tr(
                "Their sizes on paper differ by {share}:"
                " too much for one block, unless a resolution is wrong.",
                share=percent(difference),
            )
        )
        self.warning.setVisible(is_same and difference is not None and difference > SIZE_TOLERANCE)

    def _record(self, key: str) -> None:
        if pair := self._pair:
            self._document.edit(
                tr("Record a pair"),
                lambda _: Edit(pairs={pair: None if key == _UNDECIDED else Relation(key)}),
            )


def _switch(name: str, choices: dict[str, tuple[str, str]], keys: str) -> Switch:
    switch = Switch(
        name,
        {
            key: (tr(title), f"{tr(tip)} ({press})")
            for (key, (title, tip)), press in zip(choices.items(), keys, strict=True)
        },
    )
    for each, press in zip(switch.buttons.values(), keys, strict=True):
        QShortcut(QKeySequence(press), each).activated.connect(each.click)
    return switch


def _compared(collection: Collection, first: QueryImage | int, second: int, job: Job) -> _Compared:
    examples = tuple(
        each if isinstance(each, QueryImage) else QueryImage.of_row(collection, each)
        for each in (first, second)
    )
    (a, a_is_full), (b, b_is_full) = (each.pixels(collection) for each in examples)
    comparison = compare(a, b)
    pictures = tuple(map(drawable, (comparison.first, comparison.second, comparison.overlay)))
    return _Compared(examples, comparison, pictures, a_is_full and b_is_full)
