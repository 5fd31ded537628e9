"""The team's policy: the two thresholds, the defects that force a verdict, and blank pages."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from docinspect.engine.captures.assessment.verdict import Policy, Verdict
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.i18n import tr
from docinspect.gui.widgets.parts import Choice, Label, column


class PolicyDialog(QDialog):
    def __init__(self, parent: QWidget, policy: Policy) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Policy"))
        self.retake_below = QSpinBox(
            maximum=100, suffix=" %", value=round(100 * policy.retake_below)
        )
        self.accept_from = QSpinBox(maximum=100, suffix=" %", value=round(100 * policy.accept_from))
        self.retake_below.editingFinished.connect(
            lambda: self.accept_from.setValue(
                max(self.accept_from.value(), self.retake_below.value())
            )
        )
        self.accept_from.editingFinished.connect(
            lambda: self.retake_below.setValue(
                min(self.accept_from.value(), self.retake_below.value())
            )
        )
        self.blank_passes = QCheckBox(tr("A page with no text passes"))
        self.blank_passes.setChecked(policy.blank_passes)
        effects = {
            Verdict.ACCEPT.value: tr("Leave it to the score"),
            Verdict.REVIEW.value: tr("Review at best"),
            Verdict.RETAKE.value: tr("Always retake"),
        }
        self.forced = {code: Choice(tr(defect.name), effects) for code, defect in DEFECTS.items()}
        form = QFormLayout()
        form.addRow(tr("Accept from"), self.accept_from)
        form.addRow(tr("Retake under"), self.retake_below)
        form.addRow(self.blank_passes)
        form.addRow(Label(tr("When a photo has this defect"), bold=True))
        for code, choice in self.forced.items():
            choice.set_key(policy.forced.get(code, Verdict.ACCEPT).value)
            form.addRow(tr(DEFECTS[code].name), choice)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(form, buttons, gap=14, margin=14))

    @property
    def policy(self) -> Policy:
        accept_from = self.accept_from.value() / 100
        return Policy(
            accept_from=accept_from,
            retake_below=min(self.retake_below.value() / 100, accept_from),
            forced={
                code: Verdict(each.key)
                for code, each in self.forced.items()
                if each.key != Verdict.ACCEPT
            },
            blank_passes=self.blank_passes.isChecked(),
        )
