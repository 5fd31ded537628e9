"""The right of the tab: the verdict and its causes, the decision, and the focus measures."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame, QWidget

from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status
from docinspect.engine.captures.assessment.verdict import Policy, Verdict
from docinspect.engine.captures.legibility.defects import DEFECTS, where
from docinspect.engine.i18n import N_, percent, tr
from docinspect.gui import theme
from docinspect.gui.captures.panels.decision_box import DecisionBox
from docinspect.gui.captures.panels.measure_bars import MeasureBars
from docinspect.gui.captures.views.marks import MARKS
from docinspect.gui.widgets.parts import Label, Line, column, panel, row, scrolled

_EXPLANATIONS = {  # for a photo that needs no advice
    Status.ACCEPT: N_("OCR should read this page well."),
    Status.NO_TEXT: N_("No printed text was found: a blank page, or a picture."),
    Status.WAITING: N_("This photo has not been scored yet."),
}
_MOST_REMARKS = len(DEFECTS) + 2  # and one on its verdict, one on its stack


class VerdictPanel(QWidget):
    def __init__(self, decision: DecisionBox) -> None:
        super().__init__()
        self.name = Line(bold=True)
        self.verdict, self.accuracy = Label(scale=1.7, bold=True), Label(scale=1.2)
        self.accuracy.setToolTip(
            tr("The share of the text that OCR should read from the prepared page.")
        )
        self.decision = decision
        self.bars = MeasureBars()
        self.remarks = [
            (Label(bold=True, wrap=True), Label(tone="quiet", wrap=True))
            for _ in range(_MOST_REMARKS)
        ]
        self._mark = Label()
        self._status: Status | None = None
        labels = [label for pair in self.remarks for label in pair]
        remarks = scrolled(panel(column(*labels, None, gap=2)))
        remarks.setMinimumHeight(5 * self.fontMetrics().height())
        headline = row(self._mark, column(self.verdict, self.accuracy, gap=0), None, gap=10)
        layout = column(
            self.name, headline, remarks, _rule(), decision, _rule(), self.bars, gap=5, grow=remarks
        )
        self.bars.expanded.connect(lambda is_on: layout.setStretchFactor(self.bars, 9 * is_on))
        self.setLayout(layout)
        self.setMinimumWidth(300)

    def show_result(self, result: CaptureResult | None, policy: Policy) -> None:
        self._status = result.standing if result else None
        self.retheme()
        self.name.setText(result.capture.title if result else "")
        self.verdict.setText(tr(TITLES[result.standing]) if result else "")
        share = percent(result.accuracy) if result else ""
        self.accuracy.setText(tr("{share} readable", share=share) if share else "")
        remarks = _remarks(result, policy) if result else iter(())
        for labels in self.remarks:
            for label, text in zip(labels, next(remarks, ("", "")), strict=True):
                label.setText(text)
                label.setVisible(bool(text))

    def retheme(self) -> None:
        self._mark.setVisible(self._status is not None)
        if self._status:
            self._mark.setPixmap(theme.icon(*MARKS[self._status]).pixmap(46))
            self.verdict.set_tone(MARKS[self._status][1])


def _rule() -> QFrame:
    return QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)


def _remarks(result: CaptureResult, policy: Policy) -> Iterator[tuple[str, str]]:
    """What is wrong, each with what to do about it."""
    capture = result.capture
    if capture.missing:
        yield (
            tr("The file was moved, deleted or replaced"),
            tr("Your decision is kept. Drop the photo or its folder here to bring it back."),
        )
        return
    if result.standing == Status.ERROR:
        yield (
            capture.error[:1].upper() + capture.error[1:],
            tr("Mend or replace the file, then drop it here again."),
        )
        return
    is_settled = result.stack and result.stack.passes and not result.passes
    if is_settled:
        yield "", tr("Another shot of this page passes, so it needs no retake.")
    elif result.standing in _EXPLANATIONS:
        yield "", tr(_EXPLANATIONS[result.standing])
    elif policy.earned(result.accuracy or 0) == Verdict.ACCEPT:
        yield "", tr("The score alone would pass, but not with this defect:")
    needs_advice = not is_settled and not (result.standing == Status.ACCEPT and result.passes)
    for finding in result.findings:
        defect = DEFECTS[finding.defect]
        yield f"{tr(defect.name)} {where(finding)}", tr(defect.advice) if needs_advice else ""
    if result.stack and not result.stack.confirmed:
        yield (
            tr("Probably one of {n} shots of a page", n=len(result.stack.keys)),
            tr("C compares them, and B keeps the best. Shift+G says that this is another page."),
        )
