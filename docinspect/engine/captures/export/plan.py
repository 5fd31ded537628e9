"""What an export is to write, and where."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from docinspect.engine import ocr
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import checked_suffix

TARGETS = ("report", "copies", "notes", "pages")
"""The fields of `Export` that name where something is written."""
REPORT_SUFFIXES = (".csv", ".xlsx", ".html")


@dataclass(frozen=True)
class Export:
    report: Path | None = None
    copies: Path | None = None
    """A folder for the photos as they are, sorted by decision."""
    notes: Path | None = None
    """A folder for a retake note to each case that needs one."""
    pages: Path | None = None
    """A folder or a PDF file for the prepared pages that pass."""
    look: Look = Look.CLEAN
    all_pages: bool = False
    """Write every page that opens, whether or not it passes."""
    best_only: bool = False
    """Of several passing shots of one page, write only the best."""
    pdf_per_case: bool = False
    """`pages` is a folder, and gets one PDF a case."""
    ocr_language: str = ""
    """Tesseract's, such as "eng" or "fra+eng", for searchable PDFs. Empty for plain ones."""
    note_language: str = ""
    """A key of `i18n.LANGUAGES`. Empty for the program's."""

    @property
    def is_one_pdf(self) -> bool:
        return self.pages is not None and self.pages.suffix.lower() == ".pdf"

    @property
    def is_rewritten(self) -> bool:
        """Whether a new photo means writing a whole file of many photos again."""
        return bool(self.report or self.notes or self.is_one_pdf or self.pdf_per_case)

    def parts(self) -> list[Export]:
        """An export for each of the targets."""
        no_targets: dict[str, Any] = dict.fromkeys(TARGETS)
        nowhere = replace(self, **no_targets)
        files = replace(nowhere, pdf_per_case=False, ocr_language="")
        return [
            replace(nowhere if name == "pages" else files, **{name: target})
            for name in TARGETS
            if (target := getattr(self, name))
        ]

    def check(self) -> None:
        """Refuse what cannot be done, before any work is spent on it."""
        if self.report:
            checked_suffix(self.report, *REPORT_SUFFIXES)
        if self.pdf_per_case and (not self.pages or self.is_one_pdf):
            raise DocinspectError(tr("One PDF a case needs a folder to put them in."))
        if self.ocr_language:
            if not self.is_one_pdf and not self.pdf_per_case:
                raise DocinspectError(tr("Only a PDF can be made searchable."))
            ocr.check_languages(self.ocr_language)

    def check_outside(self, watched: Path) -> None:
        """Photos written into a watched folder would be taken for a sender's."""
        for target in (self.copies, self.pages):
            if target and target.resolve().is_relative_to(watched.resolve()):
                cause = tr("this lies in the watched folder")
                raise FileError(target, cause, tr("Choose another folder."))
