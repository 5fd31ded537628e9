"""The manual, read without a network: the pages of `docs`, which are installed with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from docinspect.engine.i18n import N_, tr
from docinspect.gui import theme
from docinspect.gui.widgets.parts import row

PAGES = {
    "guide-lettrines.md": N_("Lettrines"),
    "guide-captures.md": N_("Capture quality"),
    "iiif.md": N_("Books from libraries"),
    "safety.md": N_("Your files"),
    "command-line.md": N_("Command line"),
    "python.md": N_("Python"),
    "method-lettrines.md": N_("How lettrines are ranked"),
    "method-captures.md": N_("How photos are scored"),
}

_PACKAGE = Path(__file__).parent.parent
_INSTALLED = _PACKAGE / "manual"
FOLDER = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "docs"


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Manual"))
        self.resize(parent.size() * 0.85)
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setSpacing(3)
        self.contents.addItems([tr(title) for title in PAGES.values()])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 4 * theme.GAP)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(tr("Manual"))
        self.text.document().setDocumentMargin(3 * theme.GAP)
        self.text.anchorClicked.connect(self._follow)
        back = self.addAction(tr("Back"), QKeySequence(QKeySequence.StandardKey.Back))
        back.triggered.connect(self.text.backward)
        layout = row(self.contents, self.text, grow=self.text)
        layout.setContentsMargins(*[theme.GAP] * 4)
        self.setLayout(layout)
        self.contents.currentRowChanged.connect(self._show_page)
        self.contents.setCurrentRow(list(PAGES).index(page))

    def _show_page(self, number: int) -> None:
        if number >= 0:
            self.text.setSource(QUrl.fromLocalFile(FOLDER / list(PAGES)[number]))

    def _follow(self, link: QUrl) -> None:
        target = self.text.source().resolved(link)
        if not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif Path(target.toLocalFile()).is_file():
            name = target.fileName()
            self.contents.setCurrentRow(list(PAGES).index(name) if name in PAGES else -1)
            self.text.setSource(target)
