import gc
import threading

import pytest
from PySide6.QtCore import QSettings

from docinspect.gui.application import prepare
from tests.gui.user import User


@pytest.fixture(scope="session")
def qapp(qapp):
    prepare(qapp)
    yield qapp
    gc.enable()


@pytest.fixture
def user(qtbot, home):
    """Someone at a real window. No thread may outlive it, but those of the shared pool."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    threads, person = set(threading.enumerate()), User()
    yield person
    person.leave()
    left = {each.name for each in threading.enumerate() if each not in threads}
    assert all(name.startswith("docinspect-bulk") for name in left)
