"""The actions by which a clerk decides on the selected photos and goes on to the next."""

from collections.abc import Collection

from PySide6.QtWidgets import QLineEdit, QWidget

from docinspect.engine.captures.batch import edits
from docinspect.engine.captures.batch.batch import Batch, Changes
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
        self.reason.returnPressed.connect(lambda: self._decide_selected(accepted=None))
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
            self._decide_selected(accepted=False, reason=reasons[digit - 1])

    def decide(self, title: str, keys: Collection[int], edit: Edit) -> None:
        """Save an edit that decides on these captures, and go to the next undecided one."""
        if keys:
            self._document.decide(title, keys, edit)
        self.reason.setModified(False)
        self._photos.setFocus()
        if not self._document.go_to_undecided():
            self._tab.notice.tell(tr("Every photo shown has your decision."))

    def _decide_selected(self, accepted: bool | None, reason: str | None = None) -> None:
        """With `accepted` None, each keeps its decision, and one that has none is rejected."""
        keys = self._document.selected
        if reason is None and self.reason.isModified():
            reason = self.reason.text()
        titles = {True: tr("Accept"), False: tr("Reject"), None: tr("Give a reason")}
        self.decide(titles[accepted], keys, lambda batch: _decisions(batch, keys, accepted, reason))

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


def _decisions(batch: Batch, keys: list[int], accepted: bool | None, reason: str | None) -> Changes:
    """With no new `reason`, a decision that stays the same keeps its own."""
    changes = {}
    for key in keys:
        capture = batch.captures[key]
        old = capture.decision or edits.decision(False)
        accepts = old.accepted if accepted is None else accepted
        if accepts and capture.error:  # an unreadable file cannot pass
            continue
        kept = old.reason if old.accepted == accepts else ""
        changes[key] = {"decision": edits.decision(accepts, kept if reason is None else reason)}
    return changes
