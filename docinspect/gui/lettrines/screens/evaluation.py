"""How well the rankings recognise the user's style labels."""

from itertools import cycle

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import decimal, percent, tr
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.evaluation.evaluate import VOTERS, Evaluation, evaluate, learn_cut
from docinspect.engine.lettrines.evaluation.knn import NEIGHBOURS
from docinspect.engine.lettrines.evaluation.metrics import RECALLS
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.widgets.listing import Listing
from docinspect.gui.widgets.parts import Label, Switch, button, panel, scrolled
from docinspect.gui.widgets.plot import Plot
from docinspect.gui.widgets.screens import SubScreen, section

_SCORED = [name for name, ranking in RANKINGS.items() if not ranking.verifies]
_LINES = (
    ("first", Qt.PenStyle.SolidLine),
    ("second", Qt.PenStyle.DashLine),
    ("good", Qt.PenStyle.DotLine),
    ("bad", Qt.PenStyle.DashDotLine),
)


class EvaluationScreen(SubScreen):
    def __init__(self, document: CollectionDocument) -> None:
        super().__init__()
        self.evaluation: Evaluation | None = None
        self.ranking = Switch(
            tr("Ranking"),
            {key: (tr(RANKINGS[key].title), tr(RANKINGS[key].question)) for key in _SCORED},
        )
        self.learn = button(tr("Learn t"), self._learn)
        self.learn.setToolTip(
            tr(
                "Find the cut at which Zipf recognises your styles best, leaving out one book at"
                " a time."
            )
        )
        self.status = Label(tr("Scoring your labels…"), tone="quiet", wrap=True)
        self._document = document
        self._rates, self._confusion, self._figures = (
            Listing(tr("Recognition rates")),
            Listing(tr("Confusion matrix")),
            Listing(tr("Retrieval")),
        )
        self._plot = Plot(tr("Recall"), tr("Precision"))
        self._plot.plotItem.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.02)
        self._plot.add_legend((10, -10))
        grid = QGridLayout()
        grid.setSpacing(20)
        grid.addLayout(
            section(
                tr("Recognition rates"),
                tr(
                    "Coustaty and Ogier's experiment: ten lettrines of each style are known, and"
                    " the k nearest of them name each of the rest."
                ),
                self._rates,
                None,
            ),
            0,
            0,
        )
        grid.addLayout(
            section(
                tr("Confusion matrix"),
                tr(
                    "Each row is one of your styles;"
                    " each column is what the {k} nearest from other books voted for.",
                    k=VOTERS,
                ),
                self._confusion,
                None,
            ),
            1,
            0,
        )
        grid.addLayout(
            section(
                tr("Precision and recall"),
                tr(
                    "Each lettrine searches the other books for its own style."
                    " The higher the curve, the better."
                ),
                self._figures,
                self._plot,
            ),
            0,
            1,
            2,
            1,
        )
        grid.setRowStretch(1, 1)
        self._findings = panel(grid)
        body = scrolled(self._findings)
        self._findings.hide()
        self.lay_out(
            tr("How well each ranking finds your styles"),
            [Label(tr("Ranking")), self.ranking, self.learn],
            self.status,
            body,
            grow=body,
        )
        self.ranking.chosen.connect(self._show_tables)
        self._evaluate()

    def _evaluate(self) -> None:
        def work(collection: Collection, job: Job) -> Evaluation | str:
            try:
                return evaluate(collection, job, _SCORED)
            except DocinspectError as error:
                return str(error)

        self.own(self._document.run(tr("Scoring your labels"), work, self.while_here(self._show)))

    def _learn(self) -> None:
        def learned(found: tuple[float, dict[float, float]]) -> None:
            cut, rates = found
            self.learn.setText(
                tr("Learn t (now {cut:.2f}: {rate} recognised)", cut=cut, rate=percent(rates[cut]))
            )
            self._document.edit_settings(tr("Learn t"), cut=cut)
            self._document.when_saved(self.while_here(self._evaluate))

        self.own(self._document.run(tr("Learning t"), learn_cut, self.while_here(learned)))

    def _show(self, evaluation: Evaluation | str) -> None:
        if isinstance(evaluation, str):
            self.status.setText(evaluation)
            self.learn.setEnabled(False)
            return
        self.evaluation = evaluation
        self.status.setText(
            tr(
                "From the {n} lettrines that you have given a style."
                " Suggested styles are not counted.",
                n=sum(evaluation.styles.values()),
            )
            + " "
            + tr("Public initials that the model learned from will score too well.")
        )
        self._findings.show()
        self._plot.plotItem.clear()
        rows, shades = [], []
        for (key, figures), (tone, style) in zip(evaluation.rankings.items(), cycle(_LINES)):
            title, found, book = tr(RANKINGS[key].title), figures.style, figures.book
            values = [
                found.average_precision if found else None,
                found.precision_at_10 if found else None,
                book.average_precision if book else None,
            ]
            rows.append(
                [title, *("–" if value is None else decimal(value, ".2f") for value in values)]
            )
            shades.append([0, *(value or 0 for value in values)])
            if found:
                self._plot.line(RECALLS, found.curve, tone, title, style=style)
        self._figures.fill(
            [tr("Ranking"), tr("Same style (mAP)"), tr("First ten (P@10)"), tr("Same book (mAP)")],
            rows,
            shades,
        )
        self._show_tables()

    def _show_tables(self) -> None:
        if self.evaluation is None:
            return
        figures, counts = self.evaluation.rankings[self.ranking.key], self.evaluation.styles
        titles = [style_title(style) for style in counts]
        named = [
            *(f"{title} ({count})" for title, count in zip(titles, counts.values(), strict=True)),
            tr("All"),
        ]
        self._rates.fill(
            [tr("Style"), *(f"k = {k}" for k in NEIGHBOURS)],
            [
                [name, *map(percent, rates)]
                for name, rates in zip(named, figures.rates, strict=True)
            ],
            np.pad(figures.rates, ((0, 0), (1, 0))).tolist(),
        )
        shares = figures.confusion / np.sum(figures.confusion, axis=1, keepdims=True).clip(1)
        self._confusion.fill(
            ["", *titles],
            [
                [title, *map(str, votes)]
                for title, votes in zip(titles, figures.confusion, strict=True)
            ],
            np.pad(shares, ((0, 0), (1, 0))).tolist(),
        )
