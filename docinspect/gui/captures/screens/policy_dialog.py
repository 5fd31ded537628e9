"""The team's policy: the two thresholds, the defects that force a verdict, and blank pages."""

from itertools import batched

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from docinspect.engine.captures.assessment.verdict import Policy, Verdict
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.i18n import N_, tr
from docinspect.gui.widgets.parts import CheckBox, Choice, Label, column, row

_EFFECTS = {  # by the best verdict that a photo with the defect can have
    Verdict.ACCEPT: N_("Leave it to the score"),
    Verdict.REVIEW: N_("Review at best"),
    Verdict.RETAKE: N_("Always retake"),
}
_DEFECTS_A_COLUMN = 8


class PolicyDialog(QDialog):
    def __init__(self, parent: QWidget, policy: Policy) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Policy"))
        self.retake_below = low = _percent_box(tr("Retake under"), policy.retake_below)
        self.accept_from = high = _percent_box(tr("Accept from"), policy.accept_from)
        low.editingFinished.connect(lambda: high.setValue(max(low.value(), high.value())))
        high.editingFinished.connect(lambda: low.setValue(min(low.value(), high.value())))
        self.blank_passes = CheckBox(tr("A page with no text passes"))
        self.blank_passes.setChecked(policy.blank_passes)
        effects = {verdict.value: tr(title) for verdict, title in _EFFECTS.items()}
        self.forced = {code: Choice(tr(defect.name), effects) for code, defect in DEFECTS.items()}
        defects = row(gap=24)
        for codes in batched(DEFECTS, _DEFECTS_A_COLUMN, strict=False):
            form = QFormLayout()
            form.setSpacing(6)
            for code in codes:
                self.forced[code].set_key(policy.forced.get(code, Verdict.ACCEPT).value)
                form.addRow(tr(DEFECTS[code].name), self.forced[code])
            defects.addLayout(form)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        thresholds = row(Label(tr("Retake under")), low, Label(tr("Accept from")), high, None)
        heading = Label(tr("When a photo has this defect"), bold=True)
        parts = thresholds, self.blank_passes, heading, defects, buttons
        self.setLayout(column(*parts, gap=14, margin=16))

    @property
    def policy(self) -> Policy:
        accept_from = self.accept_from.value() / 100
        effects = {code: Verdict(choice.key) for code, choice in self.forced.items()}
        return Policy(
            accept_from=accept_from,
            retake_below=min(self.retake_below.value() / 100, accept_from),
            forced={code: each for code, each in effects.items() if each != Verdict.ACCEPT},
            blank_passes=self.blank_passes.isChecked(),
        )


def _percent_box(name: str, share: float) -> QSpinBox:
    box = QSpinBox(maximum=100, suffix=" %", value=round(100 * share))
    box.setAccessibleName(name)
    return box
