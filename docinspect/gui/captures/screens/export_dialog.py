"""What to hand on, and in what form: asked before an export, and before a watch."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QRadioButton,
    QWidget,
)

from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.preparation.render import LOOK_TITLES, Look
from docinspect.engine.i18n import N_, number, tr, tr_count
from docinspect.gui import theme
from docinspect.gui.captures.screens.ocr_language import OcrLanguage
from docinspect.gui.widgets.parts import CheckBox, Choice, Label, column, row


@dataclass(frozen=True)
class Form:
    """One way to hand a batch on."""

    title: str
    target: str
    """The field of `Export` that names where it goes."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The titles and suffixes of the file to write; empty where it goes into a folder."""
    is_pdf: bool = False

    def aimed(self, export: Export, target: Path) -> Export:
        targets: dict[str, Any] = {self.target: target}
        return replace(export, **targets)


FORMS = {
    "images": Form(N_("The passing pages, as &JPEG files"), "pages"),
    "pdf": Form(N_("The passing pages, in &one PDF"), "pages", {"PDF": ".pdf"}, is_pdf=True),
    "cases": Form(N_("The passing pages, in one PDF for each &case"), "pages", is_pdf=True),
    "copies": Form(N_("Copies of the &photos, in folders by decision"), "copies"),
    "report": Form(
        N_("A &report on every photo"), "report", {"HTML": ".html", "Excel": ".xlsx", "CSV": ".csv"}
    ),
}
NOTHING = "nothing"
WATCH_FORMS = ("images", "cases", "copies")


class DeliveryDialog(QDialog):
    """A choice among some of `FORMS`, with the options that apply to the chosen one."""

    def __init__(self, parent: QWidget, titles: Mapping[str, str], look: Look) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.forms = {key: QRadioButton(title) for key, title in titles.items()}
        for form in self.forms.values():
            form.setPalette(theme.with_clear_boxes())
        self.look = Choice(tr("Look"), {each: tr(title) for each, title in LOOK_TITLES.items()})
        self.look.set_key(look)
        self.best_only = CheckBox(tr("Only the &best shot of each page"))
        self.searchable = CheckBox(tr("&Searchable, with text read by Tesseract in"))
        self.language = OcrLanguage()
        self.options = QFormLayout()
        self.options.setSpacing(6)
        self.options.addRow(tr("&Look"), self.look)
        self.options.addRow(self.best_only)
        self.options.addRow(row(self.searchable, self.language, None))
        for choice in (*self.forms.values(), self.searchable):
            choice.toggled.connect(self._enable)

    @property
    def key(self) -> str:
        return next(key for key, choice in self.forms.items() if choice.isChecked())

    @property
    def export(self) -> Export:
        """The chosen options, with no target yet."""
        form = FORMS[self.key]
        is_searchable = form.is_pdf and self.searchable.isChecked()
        return Export(
            look=Look(self.look.key),
            best_only=form.target == "pages" and self.best_only.isChecked(),
            pdf_per_case=form.is_pdf and not form.kinds,
            ocr_language=self.language.names if is_searchable else "",
        )

    def lay_out(self, title: str, question: str, verb: str, chosen: str) -> None:
        self.setWindowTitle(title)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.button(standard.Ok).setText(verb)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        forms = column(Label(question, bold=True), *self.forms.values(), gap=6)
        layout = column(forms, self.options, buttons, gap=16, margin=16)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.forms[chosen].setChecked(True)
        self.forms[chosen].setFocus()

    def _enable(self) -> None:
        form = FORMS.get(self.key)
        makes_pages = form is not None and form.target == "pages"
        for option in (self.look, self.options.labelForField(self.look), self.best_only):
            option.setEnabled(makes_pages)
        self.searchable.setEnabled(form is not None and form.is_pdf)
        self.language.setEnabled(self.searchable.isEnabled() and self.searchable.isChecked())


class ExportDialog(DeliveryDialog):
    def __init__(
        self,
        parent: QWidget,
        chosen: str,
        look: Look,
        *,
        photos: int,
        passing: int,
        missing: int,
        shown: int,
    ) -> None:
        super().__init__(parent, {key: tr(form.title) for key, form in FORMS.items()}, look)
        self.only_shown = CheckBox(
            tr_count(
                "Only the photo &that is shown ({n})",
                "Only the photos &that are shown ({n})",
                shown,
            )
        )
        self.only_shown.setEnabled(0 < shown != photos)
        self.options.addRow(self.only_shown)
        if missing:
            warning = tr_count(
                "{n} passing photo is missing.\nDrop its folder on the tab to find it again.",
                "{n} passing photos are missing.\nDrop their folder on the tab to find them again.",
                missing,
            )
            self.options.addRow(Label(warning, tone="doubt"))
        question = tr_count(
            "{n} photo of {total} passes. What do you want to hand on?",
            "{n} photos of {total} pass. What do you want to hand on?",
            passing,
            total=number(photos),
        )
        self.lay_out(tr("Export"), question, tr("Choose where…"), chosen)


class WatchDialog(DeliveryDialog):
    def __init__(self, parent: QWidget, folder: Path, look: Look) -> None:
        titles = {NOTHING: tr("&Nothing: only score the photos")}
        titles |= {key: tr(FORMS[key].title) for key in WATCH_FORMS}
        super().__init__(parent, titles, look)
        question = tr("What should be delivered as photos arrive in {folder}?", folder=folder.name)
        self.lay_out(tr("Watch a folder"), question, tr("Go on"), NOTHING)
