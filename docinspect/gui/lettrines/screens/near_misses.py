"""The pairs that almost match, one after another, each answered with one key."""

from collections.abc import Sequence
from functools import partial

from docinspect.engine.i18n import number, tr
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.records.blocks import NearMiss
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.screens.compare import CompareScreen
from docinspect.gui.widgets.parts import Action, Label, enable, tool


class NearMissScreen(CompareScreen):
    offers_wear = False

    def __init__(
        self, document: CollectionDocument, collection: Collection, misses: Sequence[NearMiss]
    ) -> None:
        super().__init__(document, collection, tr("One block, a copy, or different?"))
        self._misses, self._place = misses, 0
        self.position = Label()
        self._previous = Action(
            self, tr("Previous pair"), partial(self._step, -1), keys="PgUp", icon="chevron-left"
        )
        self._next = Action(
            self, tr("Next pair"), partial(self._step, 1), keys="PgDown", icon="chevron-right"
        )
        previous, following = (tool(each, text=False) for each in (self._previous, self._next))
        for part in (previous, self.position, following):
            self.footer.addWidget(part)
        self.recorded.connect(partial(self._step, 1))
        document.revisited.connect(self._return_to_last_answer)
        self._step(0)

    def _step(self, step: int) -> None:
        self._place += step
        if self._place == len(self._misses):
            self.left.emit()
            return
        miss, count = self._misses[self._place], len(self._misses)
        self.position.setText(
            tr("{done} of {total}", done=number(self._place + 1), total=number(count))
        )
        enable((self._place > 0, [self._previous]), (self._place < count - 1, [self._next]))
        self.show_pair(miss.first, miss.second)

    def _return_to_last_answer(self, row: int) -> None:
        """After an undo, ask again about the pair that it was for."""
        earlier = [place for place in range(self._place) if self._misses[place].second == row]
        if earlier:
            self._step(earlier[-1] - self._place)
