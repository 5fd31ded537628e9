"""The actions on several shots of one page: comparing them, and keeping the best."""

from collections.abc import Iterable, Sequence

from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.batch import edits
from docinspect.engine.i18n import tr, tr_count
from docinspect.gui.captures.actions.decisions import DecisionActions
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.screens.compare import MOST_SHOTS, CompareScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable


class ShotActions:
    def __init__(self, tab: Tab, document: BatchDocument, decisions: DecisionActions) -> None:
        self._tab, self._document, self._decisions = tab, document, decisions
        self.compare = Action(
            tab,
            tr("Compare &shots"),
            self._compare,
            keys="C",
            icon="compare",
            tip=tr("Compare the shots of this page, or up to eight selected photos"),
        )
        self.keep_best = Action(
            tab,
            tr("Keep the &best shot"),
            self._keep_best,
            keys="B",
            icon="star-outline",
            tip=tr("Accept the best shot of this page, and reject the others"),
        )
        self.keep_all_best = Action(
            tab, tr("Keep the best shot of every page"), self._keep_all_best, keys="Shift+B"
        )
        self.stack = Action(tab, tr("These are shots of &one page"), self._stack, keys="G")
        self.take_apart = Action(tab, tr("This is &another page"), self._take_apart, keys="Shift+G")
        self.actions = [
            self.compare,
            self.keep_best,
            self.keep_all_best,
            self.stack,
            self.take_apart,
        ]
        for action in self.actions:
            action.setAutoRepeat(False)

    def enable(self, can_edit: bool) -> None:
        view, current = self._document.view, self._document.current
        count = len(self._document.selection.keys) if can_edit else 0
        is_in_stack = count > 0 and current is not None and current.stack is not None
        has_stacks = can_edit and view is not None and bool(view.stacks)
        enable(
            (2 <= count <= MOST_SHOTS or (count == 1 and is_in_stack), [self.compare]),
            (is_in_stack or (count > 1 and has_stacks), [self.keep_best, self.take_apart]),
            (has_stacks, [self.keep_all_best]),
            (count > 1, [self.stack]),
        )

    def _best_shots(self, keys: Iterable[int]) -> list[CaptureResult]:
        """The best shot of each stack that one of these captures is in."""
        results = self._document.view.results if self._document.view else {}
        tops = {stack.keys[0] for key in keys if (stack := results[key].stack)}
        return [results[top] for top in tops]

    def _keep_best(self) -> None:
        """The clerk is looking at these pages, so a best shot that is marked for review will do."""
        shots = self._best_shots(self._document.selected)
        self._keep([each for each in shots if not each.fails], len(shots))

    def _keep_all_best(self) -> None:
        shots = self._best_shots(self._document.view.stacks if self._document.view else ())
        self._keep([each for each in shots if each.passes], len(shots))

    def _keep(self, best_shots: Sequence[CaptureResult], pages: int) -> None:
        """Keep these shots, and say how many of so many pages are left to the clerk."""
        kept = tr_count(
            "Kept the best shot of {n} page.", "Kept the best shots of {n} pages.", len(best_shots)
        )
        left = tr_count(
            "{n} page has no shot that passes: compare its shots to choose one.",
            "{n} pages have no shot that passes: compare their shots to choose one.",
            pages - len(best_shots),
        )
        if best_shots:
            tops = [each.key for each in best_shots]
            shots = [key for each in best_shots if each.stack for key in each.stack.keys]
            self._decisions.decide(
                tr("Keep the best shot"), shots, lambda batch: edits.keep_best(batch, tops)
            )
            self._tab.offer_undo(kept if len(best_shots) == pages else f"{kept} {left}")
        elif pages:
            self._tab.notice.tell(left)

    def _stack(self) -> None:
        keys = self._document.selected
        self._document.edit(tr("Stack shots"), lambda batch: edits.stack_together(batch, keys))

    def _take_apart(self) -> None:
        keys = self._document.selected
        self._document.edit(tr("Separate shots"), lambda batch: edits.take_apart(batch, keys))

    def _compare(self) -> None:
        def keep(best: int | None) -> None:
            self._tab.close_sub_screen()
            self._decisions.decide(
                tr("Compare shots"), keys, lambda batch: edits.keep_shot(batch, keys, best)
            )

        if (view := self._document.view) is None:
            return
        keys = self._document.selected
        if len(keys) == 1 and (stack := view.results[keys[0]].stack):
            keys = list(stack.keys[:MOST_SHOTS])
        shots = {key: view.results[key] for key in keys}
        screen = CompareScreen(self._tab.runner, shots, self._document.look)
        screen.kept.connect(keep)
        self._tab.open_sub_screen(screen)
