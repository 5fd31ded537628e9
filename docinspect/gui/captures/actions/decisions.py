"""The actions by which a clerk decides on the selected photos and goes on to the next."""

from collections.abc import Collection

from PySide6.QtWidgets import QLineEdit, QWidget

from docinspect.engine.captures.assessment.capture import Decision
from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.captures.batch import edits
from docinspect.engine.i18n import tr
from docinspect.gui.captures.model.document import BatchDocument, Edit
from docinspect.gui.captures.model.reasons import reasons_offered
from docinspect.gui.captures.views.marks import DECISION_MARKS
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class DecisionActions:
    def __init__(self, tab: Tab, document: BatchDocument, photos: QWidget) -> None:
        """The keyboard goes back to `photos` after each decision."""
        self._tab, self._document, self._photos = tab, document, photos
        self._reason_of: object = None
        self.reason = QLineEdit(placeholderText=tr("Type a reason (E)"))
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
            lambda: self._decide_selected(accepted=True),
            keys="A",
            icon=up,
            tone=good,
            tip=tr("Accept, and go on"),
        )
        self.reject = Action(
            tab,
            tr("Reject (R)"),
            lambda: self._decide_selected(accepted=False),
            keys="R",
            icon=down,
            tone=bad,
            tip=tr("Reject, and go on"),
        )
        self.actions = [
            self.accept,
            self.reject,
            Action(tab, tr("Give a r&eason"), self.reason.setFocus, keys="E"),
            Action(tab, tr("Follow the &verdict"), self._follow_verdicts, keys="V"),
            Action(tab, tr("&Withdraw the decision"), self._withdraw, keys="U"),
        ]
        for action in self.actions:
            action.setAutoRepeat(False)
        document.selection_changed.connect(self._show_reason)
        document.view_changed.connect(self._show_reason)

    @property
    def offered_reasons(self) -> list[str]:
        view, current = self._document.view, self._document.current
        return reasons_offered(current, view.reasons) if view and current else []

    def reject_for(self, digit: int) -> None:
        """Reject the selected photos for the reason that is offered on this number key."""
        reasons = self.offered_reasons
        if self.reject.isEnabled() and 1 <= digit <= len(reasons):
            decision = edits.decision(False, reasons[digit - 1])
            self._save(dict.fromkeys(self._document.selected, decision))

    def decide(self, title: str, keys: Collection[int], edit: Edit) -> None:
        """Save an edit that decides on these captures, and go to the next undecided one."""
        if keys:
            self._document.decide(title, keys, edit)
        self.reason.setModified(False)
        self._photos.setFocus()
        if not self._document.go_to_undecided():
            self._tab.notice.tell(tr("Every photo shown has your decision."))

    def _selected(self) -> dict[int, CaptureResult]:
        view = self._document.view
        return {key: view.results[key] for key in self._document.selected} if view else {}

    def _decide_selected(self, *, accepted: bool) -> None:
        """An unreadable file cannot be accepted."""
        self._save(
            {
                key: self._decision(result, accepted)
                for key, result in self._selected().items()
                if not (accepted and result.standing == Status.ERROR)
            }
        )

    def _give_reason(self) -> None:
        selected = self._selected()
        self._save({key: self._decision(each, each.is_accepted) for key, each in selected.items()})

    def _decision(self, result: CaptureResult, accepted: bool) -> Decision:
        """With the reason just typed, or else the one that it had for the same decision."""
        old = result.capture.decision
        kept = old.reason if old and old.accepted == accepted else ""
        return edits.decision(accepted, self.reason.text() if self.reason.isModified() else kept)

    def _save(self, decisions: dict[int, Decision]) -> None:
        title = tr("Accept") if any(each.accepted for each in decisions.values()) else tr("Reject")
        changes = {key: {"decision": decision} for key, decision in decisions.items()}
        self.decide(title, list(changes), lambda batch: changes)

    def _follow_verdicts(self) -> None:
        keys = self._document.selected
        self.decide(
            tr("Follow the verdict"), keys, lambda batch: edits.follow_verdicts(batch, keys)
        )

    def _withdraw(self) -> None:
        self._document.change(tr("Withdraw a decision"), self._document.selected, decision=None)

    def _show_reason(self) -> None:
        """Show the current photo's reason. What was typed for one photo never passes to another."""
        current = self._document.current
        decision = current.capture.decision if current else None
        if (subject := (self._document.selection.keys, decision)) != self._reason_of:
            self._reason_of = subject
            is_alone = len(self._document.selection.keys) == 1
            self.reason.setText(decision.reason if decision and is_alone else "")

    def _drop_reason(self) -> None:
        self._reason_of = None
        self._show_reason()
        self._photos.setFocus()
