"""The actions by which a clerk decides on the selected photos and goes on to the next."""

from collections import Counter
from collections.abc import Mapping

from PySide6.QtWidgets import QLineEdit

from docinspect.engine.captures.assessment.capture import Decision
from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.i18n import tr
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.panels.table import Table
from docinspect.gui.captures.panels.verdict_icons import DECISION_MARKS
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class DecisionActions:
    def __init__(self, tab: Tab, document: BatchDocument, table: Table) -> None:
        self._tab, self._document, self._table = tab, document, table
        self._unsaved: Counter[int] = Counter()  # keys can be pressed faster than the disk saves
        self._reason_of: object = None
        self.reason = QLineEdit(placeholderText=tr("Reason (E)"))
        self.reason.setAccessibleName(tr("Reason for the decision"))
        self.reason.setToolTip(
            tr("Enter adds it to the decision, or rejects the photo if there is none yet.")
        )
        self.reason.returnPressed.connect(self._give_reason)
        Action(self.reason, "", self._drop_reason, keys="Esc", local=True)
        (up, good), (down, bad) = DECISION_MARKS[True], DECISION_MARKS[False]
        self.accept = Action(
            tab,
            tr("Accept (A)"),
            lambda: self._decide_all(True),
            keys="A",
            icon=up,
            tone=good,
            tip=tr("Accept, and go on"),
        )
        self.reject = Action(
            tab,
            tr("Reject (R)"),
            lambda: self._decide_all(False),
            keys="R",
            icon=down,
            tone=bad,
            tip=tr("Reject, and go on"),
        )
        self.actions = [
            self.accept,
            self.reject,
            Action(tab, tr("Give a r&eason"), self.reason.setFocus, keys="E"),
            Action(tab, tr("Follow the &verdict"), self._follow, keys="V"),
            Action(
                tab,
                tr("&Withdraw the decision"),
                lambda: document.change(tr("Withdraw a decision"), table.keys, decision=None),
                keys="U",
            ),
        ]
        for action in self.actions:
            action.setAutoRepeat(False)
        table.selection_changed.connect(self._show_reason)

    def decide(self, decisions: Mapping[int, Decision]) -> None:
        """Save these, and go to the next undecided photo. An unreadable file cannot pass."""
        results = self._document.view.results if self._document.view else {}
        decisions = {
            key: made
            for key, made in decisions.items()
            if key in results and not (made.accepted and results[key].standing == Status.ERROR)
        }
        if decisions:
            self._unsaved.update(decisions.keys())
            self._document.decide(decisions)
            self._document.when_saved(lambda: self._unsaved.subtract(decisions.keys()))
        self.reason.setModified(False)
        self._table.setFocus()
        self._go_on()

    def _selected(self) -> dict[int, CaptureResult]:
        view_state = self._table.results.view_state
        return {key: view_state.results[key] for key in self._table.keys} if view_state else {}

    def _decide_all(self, accepted: bool) -> None:
        self.decide(
            {key: self._decision(result, accepted) for key, result in self._selected().items()}
        )

    def _give_reason(self) -> None:
        self.decide(
            {
                key: self._decision(result, result.is_accepted)
                for key, result in self._selected().items()
            }
        )

    def _decision(self, result: CaptureResult, accepted: bool) -> Decision:
        """With the reason just typed, or else the one that it had for the same decision."""
        old = result.capture.decision
        kept = old.reason if old and old.accepted == accepted else ""
        return decision(accepted, self.reason.text() if self.reason.isModified() else kept)

    def _follow(self) -> None:
        """Photos marked for review are left to the clerk."""
        undecided = {
            key: each for key, each in self._selected().items() if not each.capture.decision
        }
        self.decide(
            {
                key: decision(each.passes)
                for key, each in undecided.items()
                if each.passes or each.needs_retake
            }
        )

    def _go_on(self) -> None:
        view_state, batch, selected = (
            self._table.results.view_state,
            self._document.file,
            self._table.keys,
        )
        if view_state is None or batch is None or not selected:
            return
        after = view_state.places[selected[-1]] + 1
        for key in (*view_state.keys[after:], *view_state.keys[:after]):
            if not batch.captures[key].decision and not self._unsaved[key]:
                self._table.go_to(view_state.places[key])
                return
        self._tab.notice.tell(tr("Every photo shown has your decision."))

    def _show_reason(self) -> None:
        """What was typed for one photo never passes to another."""
        decisions = {key: result.capture.decision for key, result in self._selected().items()}
        if decisions != self._reason_of:
            self._reason_of = decisions
            reasons = {each.reason if each else "" for each in decisions.values()}
            self.reason.setText(reasons.pop() if len(reasons) == 1 else "")

    def _drop_reason(self) -> None:
        self._reason_of = None
        self._show_reason()
        self._table.setFocus()
