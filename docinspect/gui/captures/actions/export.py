"""The actions that hand a batch on: its pages, copies and reports, and the retake notes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from docinspect.engine import ocr
from docinspect.engine.captures.assessment.cases import case_title
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.run import Exported
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs, settings
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.screens.export_dialog import FORMS, ExportDialog, Form
from docinspect.gui.captures.screens.retakes import RetakesScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action

_FORM_SETTING = "captures/export_form"


class ExportActions:
    def __init__(self, tab: Tab, document: BatchDocument) -> None:
        self._tab, self._document = tab, document
        self.export = Action(
            tab,
            tr("&Export…"),
            self._ask_what,
            keys="Ctrl+E",
            icon="export-variant",
            tip=tr("Hand on the prepared pages, copies of the photos, or a report"),
        )
        self.retakes = Action(
            tab,
            tr("Re&take notes"),
            self._show_retakes,
            keys="Ctrl+R",
            icon="message-image-outline",
            tip=tr("Tell each sender what to photograph again"),
        )
        self.actions = [self.retakes, self.export]

    def _ask_what(self) -> None:
        def go_on() -> None:
            settings.stored().setValue(_FORM_SETTING, dialog.key)
            document.set_look(Look(dialog.look.key))
            form, export = FORMS[dialog.key], dialog.export
            keys = view.keys if view and dialog.only_shown.isChecked() else None
            self._tab.runner.request_latest(
                "export", partial(_check_ocr, export), lambda _: self._ask_where(form, export, keys)
            )

        document = self._document
        if (view := document.view) is None:
            return
        dialog = ExportDialog(
            self._tab,
            str(settings.stored().value(_FORM_SETTING, "images")),
            document.look,
            photos=view.photos,
            passing=view.passing,
            missing=sum(
                each.passes and each.capture.missing and each.capture.is_present
                for each in view.results.values()
            ),
            shown=0 if view.request.removed else len(view.keys),
        )
        dialog.accepted.connect(go_on)
        dialog.open()

    def _ask_where(self, form: Form, export: Export, keys: Sequence[int] | None) -> None:
        batch, case = self._document.file, self._document.request.case
        if form.kinds and batch:
            stem = case if case and keys else batch.path.stem
            target = file_dialogs.new_file(self._tab, tr("Export to"), stem, form.kinds)
        else:
            target = file_dialogs.folder(self._tab, tr("Export into"))
        if target:
            self._write(target, form.aimed(export, target), keys)

    def _show_retakes(self) -> None:
        def tell_copied(case: str) -> None:
            self._tab.notice.tell(
                tr("The note for “{case}” is ready to paste.", case=case_title(case))
            )

        def save(language: str) -> None:
            if folder := file_dialogs.folder(self._tab, tr("Save the notes into")):
                self._write(folder, Export(notes=folder, note_language=language))

        screen = RetakesScreen(self._document)
        screen.copied.connect(tell_copied)
        screen.saving.connect(save)
        self._tab.open_sub_screen(screen)

    def _write(self, target: Path, export: Export, keys: Sequence[int] | None = None) -> None:
        def conclude(exported: Exported) -> None:
            if export.pages and not exported.pages:
                self._tab.conclude(tr("No page passes, so none was written."), exported.problems)
            else:
                self._tab.tell_saved(target, exported.problems, exported.summary)

        def start() -> None:
            self._document.run(
                tr("Exporting"), lambda batch, job: batch.export(export, keys, job), conclude
            )

        self._document.when_saved(start)


def _check_ocr(export: Export, job: Job) -> None:
    """Refuse a searchable PDF that cannot be made, before the user is asked where to put it."""
    if export.ocr_language:
        ocr.check_languages(export.ocr_language)
