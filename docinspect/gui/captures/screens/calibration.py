"""Calibrating to one's own OCR: where the truth comes from, and what was found."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.calibration import ground_truth
from docinspect.engine.captures.calibration.calibrate import Calibration, calibrate
from docinspect.engine.captures.calibration.dataset import from_decisions, read_known
from docinspect.engine.captures.calibration.subset_search import Pairing
from docinspect.engine.captures.calibration.summary import summary
from docinspect.engine.captures.focus.fusion import FUSIONS, NORMALISATIONS, PLAIN_FUSIONS
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import decimal, tr
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.widgets.listing import Listing
from docinspect.gui.widgets.parts import Label, button, column, panel, row, scrolled
from docinspect.gui.widgets.plot import Plot
from docinspect.gui.widgets.screens import SubScreen, section

_Source = Callable[[list[Capture], Job], Iterable[ground_truth.Truth | FileError]]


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
        self.language = QLineEdit("eng")
        self.language.setMaximumWidth(90)
        self.language.setAccessibleName(tr("Tesseract's language"))
        self.language.setToolTip(tr("Tesseract's name for the language, such as eng or fra."))
        self.sources = [
            button(tr("Choose a table…"), self._pick_table),
            button(tr("Run Tesseract"), self._from_transcriptions),
            button(tr("Use my decisions"), self._from_decisions),
        ]
        cards = [
            section(
                tr("From a table of accuracies"),
                tr(
                    "CSV or Excel, with the columns file and accuracy, and document to say which"
                    " shots show the same page."
                ),
                None,
                row(self.sources[0], None),
            ),
            section(
                tr("From transcriptions"),
                tr(
                    "The true text of photo.jpg lies beside it as photo.txt."
                    " We read the batch's photos with Tesseract, and compare."
                ),
                None,
                row(self.sources[1], self.language, None),
            ),
            section(
                tr("From your decisions"),
                tr("The photos that you accepted and rejected in this batch set the thresholds."),
                None,
                row(self.sources[2], None),
            ),
        ]
        choices = row(gap=24)
        for card in cards:
            choices.addLayout(card, 1)
        self.save = button(tr("Save and use the profile…"), self._save)
        self.save.setEnabled(False)
        self._table, self._summary, self._caption = (
            Listing(tr("The paper's Table II")),
            Label(wrap=True),
            Label(tone="quiet", wrap=True),
        )
        self._plot = Plot(tr("True accuracy"), tr("Predicted accuracy"))
        self._plot.plotItem.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.03)
        self._plot.add_legend((10, 10))
        left = column(
            Label(tr("The profile"), bold=True),
            self._summary,
            Label(tr("The paper's Table II, for your photos"), bold=True),
            self._caption,
            self._table,
            None,
            gap=6,
        )
        findings = row(gap=24)
        findings.addLayout(left, 3)
        findings.addLayout(
            section(
                tr("Predicted against true"),
                tr("Each dot is a photo. The nearer to the diagonal, the better."),
                self._plot,
            ),
            2,
        )
        self._findings = panel(findings)
        body = scrolled(self._findings)
        self._findings.hide()
        self.lay_out(tr("Calibrate to your own OCR"), [self.save], choices, body, grow=body)
        if last:
            self._show((last, ()))

    def from_table(self, path: Path) -> None:
        self._run(lambda captures, job: ground_truth.from_table(path))

    def _pick_table(self) -> None:
        if path := file_dialogs.file(
            self, tr("Choose a table of accuracies"), file_dialogs.table_kinds()
        ):
            self.from_table(path)

    def _from_transcriptions(self) -> None:
        language = self.language.text().strip() or "eng"
        self._run(
            lambda captures, job: ground_truth.from_transcriptions(
                list(dict.fromkeys(each.path for each in captures)), language, job
            )
        )

    def _from_decisions(self) -> None:
        self._run(lambda captures, job: from_decisions(captures))

    def _run(self, source: _Source) -> None:
        settings, batch = self._document.settings, self._document.file

        def work(job: Job) -> tuple[Calibration | str, Sequence[FileError]]:
            captures = list(batch.present().values()) if batch else []
            known, problems = read_known(
                source(captures, job), MEASURES, settings.framing, job, captures
            )
            try:
                return calibrate(
                    [each.example for each in known],
                    name=settings.profile.name,
                    base=settings.profile,
                    job=job,
                ), problems
            except DocinspectError as error:
                return str(error), problems

        self._enable(False)
        self.started.emit()
        self.own(
            self._document.runner.start_job(
                tr("Calibrating"),
                work,
                self.while_here(self._show),
                self.while_here(lambda: self._enable(True)),
            )
        )

    def _enable(self, enabled: bool) -> None:
        for each in self.sources:
            each.setEnabled(enabled)

    def _show(self, outcome: tuple[Calibration | str, Sequence[FileError]]) -> None:
        found, problems = outcome
        if isinstance(found, str) or problems:
            self.concluded.emit(found if isinstance(found, str) else "", problems)
        if isinstance(found, str):
            return
        self.calibration = found
        self.calibrated.emit(found)
        self.save.setEnabled(True)
        self._findings.show()
        self._summary.setText("\n".join(summary(found)))
        kind = (
            tr("Median correlation (LCC) within a document")
            if found.per_document
            else tr("Correlation (LCC) over all photos")
        )
        self._caption.setText(
            tr(
                "{kind}, for the best subset of up to four measures."
                " Chosen and scored on the same photos, so it flatters.",
                kind=kind,
            )
        )
        choices = [
            [found.table[Pairing(normalisation, fusion)] for normalisation in NORMALISATIONS]
            for fusion in PLAIN_FUSIONS
        ]
        lccs = np.array([[each.lcc for each in line] for line in choices])
        self._table.fill(
            ["", *(tr(each.name) for each in NORMALISATIONS.values())],
            [
                [
                    tr(FUSIONS[fusion].name),
                    *(f"{decimal(each.lcc, '.4f')}\n{' '.join(each.measures)}" for each in line),
                ]
                for fusion, line in zip(PLAIN_FUSIONS, choices, strict=True)
            ],
            np.pad(0.6 * (lccs - lccs.min()) / (np.ptp(lccs) or 1), ((0, 0), (1, 0))).tolist(),
        )
        before, after, true = np.array(found.points).reshape(-1, 3).T
        self._plot.plotItem.clear()
        self._plot.line([0, 1], [0, 1], "quiet", style=Qt.PenStyle.DashLine, width=1)
        self._plot.dots(true, before, "quiet", tr("Before"))
        if not found.from_decisions:
            self._plot.dots(true, after, "first", tr("After, on documents left out"))

    def _save(self) -> None:
        if self.calibration:
            self.chosen.emit(self.calibration.profile)
