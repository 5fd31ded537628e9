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
    """Someone at a real window. No thread may outlive it."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    threads, person = set(threading.enumerate()), User()
    yield person
    person.leave()
    assert set(threading.enumerate()) <= threads
