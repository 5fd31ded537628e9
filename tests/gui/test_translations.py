import gettext
from string import Formatter

import pytest
from PySide6.QtCore import QLocale

from docinspect.engine import i18n
from docinspect.engine.errors import FileError
from docinspect.engine.io.images import read_grey
from docinspect.gui.application import translate
from tools.translate import CATALOGUES, updated


def fields(text):
    return sorted((name, format) for _, name, format, _ in Formatter().parse(text) if name)


@pytest.fixture
def speak(qapp):
    yield lambda name: translate(qapp, QLocale(name))
    translate(qapp, QLocale("en"))


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])
def test_every_text_is_translated_with_its_fields_and_compiled(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    texts = []
    for message in filter(lambda message: message.id, updated(path)):
        if message.pluralizable:
            texts.append((message.id[1], message.string[1], compiled.ngettext(*message.id, 2)))
        else:
            texts.append((message.id, message.string, compiled.gettext(message.id)))
    assert [source for source, translated, used in texts if translated != used] == []
    assert [source for source, translated, _ in texts if fields(source) != fields(translated)] == []


def test_counts_and_shares_follow_the_language(speak):
    unread = "{n} file could not be read.", "{n} files could not be read."
    assert (i18n.number(12345), i18n.percent(0.899)) == ("12,345", "89%")
    assert i18n.tr_count(*unread, 0).startswith("0 files")
    speak("fr_FR")
    assert [i18n.number(12345).split(), i18n.percent(0.29).split()] == [["12", "345"], ["29", "%"]]
    assert i18n.tr_count(*unread, 0).startswith("0 fichier ")


def test_the_window_and_the_engines_messages_follow_the_systems_language(speak, request, tmp_path):
    speak("de_DE")
    assert i18n.tr("Letter") == "Letter"
    speak("fr_CA")
    assert request.getfixturevalue("user").window.menuBar().actions()[0].text() == "&Fichier"
    with pytest.raises(FileError, match="introuvable"):
        read_grey(tmp_path / "absent.jpg")
