"""The field for the languages that Tesseract should read."""

from PySide6.QtWidgets import QLineEdit

from docinspect.engine.i18n import language, tr
from docinspect.gui import settings

_TESSERACT_NAMES = {"en": "eng", "fr": "fra"}
_SETTING = "captures/ocr_language"


class OcrLanguage(QLineEdit):
    """It starts with what was typed last time, or else with the window's language."""

    def __init__(self) -> None:
        super().__init__(placeholderText=_TESSERACT_NAMES[language()])
        self.setText(str(settings.stored().value(_SETTING, self.placeholderText())))
        self.setAccessibleName(tr("Tesseract's language"))
        self.setToolTip(tr("Tesseract's names for the languages, such as eng or fra+eng."))
        self.setMaximumWidth(90)
        self.textEdited.connect(lambda text: settings.stored().setValue(_SETTING, text))

    @property
    def names(self) -> str:
        return self.text().strip() or self.placeholderText()
