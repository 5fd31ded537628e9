from string import Formatter

import pytest
from PySide6.QtCore import QLocale, QTranslator

from docinspect.engine import i18n
from docinspect.engine.errors import FileError
from docinspect.engine.io.images import read_grey
from docinspect.gui.application import CONTEXT, translate
from tools.translate import CATALOGUES, texts, translations


def fields(text):
    return sorted((name, format) for _, name, format, _ in Formatter().parse(text) if name)


@pytest.fixture
def speak(qapp):
    yield lambda name: translate(qapp, QLocale(name))
    i18n.use_translator(str)
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.stem)
def test_every_text_is_translated_with_its_fields_and_compiled(qapp, catalogue):
    known, compiled = translations(catalogue), QTranslator()
    assert compiled.load(str(catalogue.with_suffix(".qm")))
    assert [text for text in texts() if not known.get(text)] == []
    assert [text for text in known if fields(text) != fields(known[text])] == []
    assert {text: compiled.translate(CONTEXT, text) for text in known} == known


def test_the_window_and_the_engines_messages_follow_the_systems_language(speak, request, tmp_path):
    speak("de_DE")
    assert i18n.tr("Letter") == "Letter"
    speak("fr_CA")
    assert request.getfixturevalue("user").window.menuBar().actions()[0].text() == "&Fichier"
    with pytest.raises(FileError, match="introuvable"):
        read_grey(tmp_path / "absent.jpg")
