"""Two lettrines side by side, flickered or overlaid, and the user's word on them."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut

from docinspect.engine.i18n import N_, percent, tr
from docinspect.engine.io.images import Pixels
from docinspect.engine.lettrines.blocks.overlay import (
    SIZE_TOLERANCE,
    Comparison,
    align_all,
    compare,
    overlay_of,
)
from docinspect.engine.lettrines.collection.catalogue import (
    RELATION_TITLES,
    Pair,
    Relation,
    ordered,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit
from docinspect.engine.lettrines.exchange.captions import caption
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.widgets.image_view import ImageView, link
from docinspect.gui.widgets.number_keys import digit_of
from docinspect.gui.widgets.parts import Label, Line, Switch, button, column, panel, row
from docinspect.gui.widgets.picture import Drawable, drawable_lettrine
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
    rows: tuple[int | None, int]
    """The first is None for a query from outside the collection."""
    comparison: Comparison
    pictures: tuple[Drawable, ...]
    """The first, the second and the overlay."""
    is_full: bool


class CompareScreen(SubScreen):
    offers_wear = True
    recorded = Signal()
    wear_asked = Signal(int)
    """The row of one impression of the block to study."""

    def __init__(self, document: CollectionDocument, collection: Collection, title: str) -> None:
        super().__init__()
        self.mode = _switch(tr("View"), _MODES, "SFO")
        self.relation = _switch(tr("Record as"), _RELATIONS, "0123")
        self.wear = button(tr("Study the block's wear"), self._ask_for_wear)
        self.wear.hide()
        self.views = ImageView(tr("First lettrine")), ImageView(tr("Second lettrine"))
        self.summary, self.warning = Label(wrap=True), Label(tone="doubt", bold=True, wrap=True)
        self._document, self._collection = document, collection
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
        self.footer = row(words, self._recording, grow=words)
        tools = [self._legend, self.mode, self.wear]
        self.lay_out(title, tools, views, row(*self._captions), self.footer, grow=views)
        link(self.views)
        self.mode.chosen.connect(self._show_pictures)
        self.relation.chosen.connect(self._record)
        document.view_changed.connect(self._show_words)

    def show_pair(self, first: QueryImage | int, second: int) -> None:
        self._compared = None
        self._recording.setEnabled(False)  # no answer may go to a pair that is not yet seen
        for view in self.views:
            view.show_message(tr("Aligning…"))
        work = partial(_compared, self._collection, first, second)
        self._document.runner.request_latest(self, work, self._show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On a French keyboard the digits need Shift, so their shortcuts alone would not do."""
        digit, buttons = digit_of(event), list(self.relation.buttons.values())
        if digit is not None and digit < len(buttons) and self._pair:
            buttons[digit].click()
        else:
            super().keyPressEvent(event)

    @property
    def _pair(self) -> Pair | None:
        if self._compared is None:
            return None
        first, second = self._compared.rows
        return None if first is None or first == second else ordered(first, second)

    def _ask_for_wear(self) -> None:
        if pair := self._pair:
            self.wear_asked.emit(pair[0])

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
        view, comparison, rows = self._document.view, self._compared.comparison, self._compared.rows
        catalogue = view.catalogue
        for line, each, held in zip(self._captions, self._compared.examples, rows, strict=True):
            line.setText(each.name if held is None else " · ".join(caption(catalogue, held)))
        numbers = set(view.blocks.numbers[list(self._pair or ())].tolist())
        self.wear.setVisible(len(numbers) == 1 and self.offers_wear)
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
        self._recording.setEnabled(True)
        self.relation.set_key(relation or _UNDECIDED)
        dpis = [None if each is None else catalogue.dpi(each) for each in rows]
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
        if (pair := self._pair) and self._compared:
            edit = Edit(pairs={pair: None if key == _UNDECIDED else Relation(key)})
            self._document.edit(tr("Record a pair"), lambda _: edit, self._compared.rows[1])
            self.recorded.emit()


def _switch(name: str, choices: dict[str, tuple[str, str]], keys: str) -> Switch:
    switch = Switch(
        name,
        {
            key: (f"{tr(title)} ({press})", tr(tip))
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
    (a, a_is_full), (b, b_is_full) = (each.example.pixels(collection) for each in examples)
    first_row = examples[0].example.row_in(collection.catalogue)
    is_photo = first_row is None and examples[0].example.quad is not None
    comparison = _photo_over(a, b) if is_photo else compare(a, b)
    pictures = tuple(
        drawable_lettrine(each)
        for each in (comparison.first, comparison.second, comparison.overlay)
    )
    return _Compared(examples, (first_row, second), comparison, pictures, a_is_full and b_is_full)


def _photo_over(photo: Pixels, lettrine: Pixels) -> Comparison:
    """A photo may be askew, so it is the one that is moved, though it comes first."""
    still, moved = align_all([lettrine, photo])
    overlay = overlay_of(moved, still)
    return Comparison(
        moved.pixels, still.pixels, overlay, moved.aligned, moved.same_block, 1 / moved.scale
    )
