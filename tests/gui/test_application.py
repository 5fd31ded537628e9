import re

import pytest
from PySide6.QtCore import QLocale, QMimeData, QUrl
from PySide6.QtGui import QFileOpenEvent

from docinspect.gui import application, manual
from tests.drawn import COUNT


@pytest.fixture
def keeper(user, qapp):
    """The application's own way to the window, which `user` then sits at."""
    user.leave()
    keeper = application.WindowKeeper(qapp)
    user.sit_at(keeper.window)
    yield keeper
    application.translate(qapp, QLocale("en"))


def test_a_chosen_language_is_spoken_at_once_over_the_same_work(user, keeper, store):
    user.drop(store)
    first = keeper.window
    first.languages.actions()[1].trigger()
    while keeper.window is first:
        application.QApplication.processEvents()
    user.sit_at(keeper.window)
    assert user.window.menuBar().actions()[0].text() == "&Fichier"
    collection = user.lettrines.document.file
    assert (len(collection.catalogue), collection.writable) == (COUNT, True)


def test_a_file_that_macos_sends_is_opened(user, keeper, qapp, store):
    assert keeper.eventFilter(qapp, QFileOpenEvent(str(store)))
    user.wait(lambda: user.lettrines.document.file)
    assert user.lettrines.document.file.path.samefile(store)


def test_the_macos_bundle_asks_to_be_sent_our_files(user, pytestconfig):
    spec = (pytestconfig.rootpath / "packaging" / "docinspect.spec").read_text("utf-8")
    assert "CFBundleDocumentTypes" in spec
    for tab in (user.lettrines, user.captures):
        assert f'"CFBundleTypeExtensions", ["{tab.suffix[1:]}"]' in spec


def test_help_opens_the_tabs_guide_and_follows_its_links(user):
    user.press("Ctrl+2")
    user.choose(user.window.manual)
    shown = user.window.findChild(manual.Manual)
    assert shown.text.source().fileName() == "guide-captures.md"
    assert "retake" in shown.text.toPlainText().lower()
    shown.text.anchorClicked.emit(QUrl("safety.md"))
    assert shown.contents.currentItem().text() == "Your files"


def test_every_page_of_the_manual_and_every_link_between_pages_is_there():
    pages = {path.name: path.read_text("utf-8") for path in manual.FOLDER.glob("*.md")}
    linked = {name for text in pages.values() for name in re.findall(r"\]\(([\w-]+\.md)", text)}
    assert {*manual.PAGES, *linked} <= set(pages)


@pytest.mark.parametrize(
    "text, taken",
    [
        (" http://127.0.0.1/a%2Fb?c=d\n", ["http://127.0.0.1/a%2Fb?c=d"]),
        ("Lyon", []),
        ("ftp://a", []),
    ],
)
def test_only_a_pasted_web_address_is_taken_as_one(user, monkeypatch, text, taken):
    monkeypatch.setattr(user.lettrines, "take_address", (addresses := []).append)
    (data := QMimeData()).setText(text)
    user.lettrines.paste(data)
    assert addresses == taken
