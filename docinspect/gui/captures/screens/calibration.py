"""Calibrating to one's own OCR: where the truth comes from, and what would change."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.calibration import ground_truth
from docinspect.engine.captures.calibration.calibrate import Calibration, calibrate
from docinspect.engine.captures.calibration.dataset import from_decisions, read_known
from docinspect.engine.captures.calibration.subset_search import Pairing
from docinspect.engine.captures.calibration.summary import clerk_summary, details
from docinspect.engine.captures.focus.fusion import FUSIONS, NORMALISATIONS, PLAIN_FUSIONS
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import decimal, tr
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.screens.ocr_language import OcrLanguage
from docinspect.gui.widgets.listing import Listing
from docinspect.gui.widgets.parts import CheckBox, Label, button, column, panel, row, scrolled
from docinspect.gui.widgets.plot import Plot
from docinspect.gui.widgets.screens import SubScreen, section

type _Source = Callable[[list[Capture], Job], Iterable[ground_truth.Truth | FileError]]
type _Outcome = tuple[Calibration | str, Sequence[FileError]]
"""The calibration or why there is none, and the files that could not be read."""

_DEEPEST_SHADE = 0.6  # of the table's best cell; its text must stay legible


class CalibrationScreen(SubScreen):
    started = Signal()
    concluded = Signal(str, object)
    """News, and the files that could not be read."""
    calibrated = Signal(object)
    chosen = Signal(object)
    """The profile to save and use."""

    def __init__(self, document: BatchDocument, last: Calibration | None) -> None:
        super().__init__()
        self.calibration: Calibration | None = None
        self._document = document
        self.language = OcrLanguage()
        self.slow_measures = CheckBox(tr("Allow slow focus measures"))
        self.slow_measures.setToolTip(
            tr("They may rank shots better, but photos then take several times longer to score.")
        )
        self.sources = [
            button(tr("Choose a table…"), self._pick_table),
            button(tr("Run Tesseract"), self._from_transcriptions),
            button(tr("Use my decisions"), self._from_decisions),
        ]
        self.save = button(tr("Save and use the profile…"), self._save)
        self.save.setEnabled(False)
        self.findings = Findings()
        body = panel(column(self.findings))
        self.findings.hide()
        tools = [self.slow_measures, self.save]
        self.lay_out(tr("Calibrate to your own OCR"), tools, self._cards(), body, grow=body)
        if last:
            self._show((last, ()))

    def from_table(self, path: Path) -> None:
        self._run(lambda captures, job: ground_truth.from_table(path))

    def _cards(self) -> QLayout:
        table = section(
            tr("From a table of accuracies"),
            tr(
                "CSV or Excel, with the columns file and accuracy, and document to say which"
                " shots show the same page."
            ),
            None,
            row(self.sources[0], None),
        )
        transcriptions = section(
            tr("From transcriptions"),
            tr(
                "The true text of photo.jpg lies beside it as photo.txt."
                " Tesseract reads the batch's prepared pages, and we compare."
            ),
            None,
            row(self.sources[1], self.language, None),
        )
        decisions = section(
            tr("From your decisions"),
            tr(
                "The photos that you accepted and rejected yourself set the thresholds."
                " Those where you followed the verdict do not count."
            ),
            None,
            row(self.sources[2], None),
        )
        cards = row(gap=24, margin=8)
        for card in (table, transcriptions, decisions):
            cards.addLayout(card, 1)
        return cards

    def _pick_table(self) -> None:
        title = tr("Choose a table of accuracies")
        if path := file_dialogs.file(self, title, file_dialogs.table_kinds()):
            self.from_table(path)

    def _from_transcriptions(self) -> None:
        language, framing = self.language.names, self._document.settings.framing

        def read(captures: list[Capture], job: Job) -> Iterable[ground_truth.Truth | FileError]:
            photos = list(dict.fromkeys(each.path for each in captures))
            return ground_truth.from_transcriptions(photos, language, job, framing)

        self._run(read)

    def _from_decisions(self) -> None:
        self._run(lambda captures, job: from_decisions(captures))

    def _run(self, source: _Source) -> None:
        settings, batch = self._document.settings, self._document.file
        base, slow = settings.profile, self.slow_measures.isChecked()

        def work(job: Job) -> _Outcome:
            captures = (
                [each for each in batch.present().values() if not each.missing] if batch else []
            )
            truths = source(captures, job)
            known, problems = read_known(truths, MEASURES, settings.framing, job, captures)
            examples = [each.example for each in known]
            try:
                found = calibrate(examples, name=base.name, base=base, slow_measures=slow, job=job)
            except DocinspectError as error:
                return str(error), problems
            return found, problems

        self._enable(False)
        self.started.emit()
        ended = self.while_here(lambda: self._enable(True))
        runner = self._document.runner
        self.own(runner.start_job(tr("Calibrating"), work, self.while_here(self._show), ended))

    def _enable(self, enabled: bool) -> None:
        for each in self.sources:
            each.setEnabled(enabled)

    def _show(self, outcome: _Outcome) -> None:
        found, problems = outcome
        if isinstance(found, str):
            self.concluded.emit(found, problems)
            return
        if problems:
            self.concluded.emit("", problems)
        self.calibration = found
        self.calibrated.emit(found)
        self.save.setEnabled(True)
        self.findings.show_calibration(found)

    def _save(self) -> None:
        if self.calibration:
            self.chosen.emit(self.calibration.profile)


class Findings(QWidget):
    """What changes for the clerk comes first, and the figures behind it after."""

    def __init__(self) -> None:
        super().__init__()
        self.changes = Label(wrap=True, scale=1.15)
        self._details = Label(tone="quiet", wrap=True)
        title = tr("Table II of Rusiñol, Chazalon and Ogier (2014), for your photos")
        self._table, self._caption = Listing(title), Label(tone="quiet", wrap=True)
        self._plot = Plot(tr("True accuracy"), tr("Predicted accuracy"))
        self._plot.plotItem.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.03)
        self._plot.add_legend((10, 10))
        words = column(
            Label(tr("What the new profile would change"), bold=True),
            self.changes,
            self._details,
            Label(title, bold=True, wrap=True),
            self._caption,
            self._table,
            None,
            gap=6,
        )
        plot = section(
            tr("Predicted against true"),
            tr("Each dot is a photo. The nearer to the diagonal, the better."),
            self._plot,
        )
        layout = row(gap=24, margin=8)
        layout.addWidget(scrolled(panel(words)), 3)
        layout.addLayout(plot, 2)
        self.setLayout(layout)

    def show_calibration(self, calibration: Calibration) -> None:
        self.changes.setText("\n".join(clerk_summary(calibration)))
        self._details.setText(" ".join(details(calibration)))
        self._show_table(calibration)
        before, after, true = np.array(calibration.points).reshape(-1, 3).T
        self._plot.plotItem.clear()
        self._plot.line([0, 1], [0, 1], "quiet", style=Qt.PenStyle.DashLine, width=1)
        self._plot.dots(true, before, "quiet", tr("Before"))
        if not calibration.from_decisions:
            self._plot.dots(true, after, "first", tr("After, on documents left out"))
        self.show()

    def _show_table(self, calibration: Calibration) -> None:
        kind = (
            tr("Median correlation (LCC) within a document")
            if calibration.per_document
            else tr("Correlation (LCC) over all photos")
        )
        self._caption.setText(
            tr(
                "{kind}, for the best subset of up to four measures."
                " Chosen and scored on the same photos, so it flatters.",
                kind=kind,
            )
        )
        rows, correlations = [], []
        for fusion in PLAIN_FUSIONS:
            best = [calibration.table[Pairing(each, fusion)] for each in NORMALISATIONS]
            cells = [f"{decimal(each.lcc, '.4f')}\n{' '.join(each.measures)}" for each in best]
            rows.append([tr(FUSIONS[fusion].name), *cells])
            correlations.append([each.lcc for each in best])
        above_worst = np.subtract(correlations, np.min(correlations))
        shades = _DEEPEST_SHADE * above_worst / (above_worst.max() or 1)
        headings = ["", *(tr(each.name) for each in NORMALISATIONS.values())]
        self._table.fill(headings, rows, [[0, *line] for line in shades.tolist()])
