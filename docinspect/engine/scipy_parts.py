"""SciPy's parts are slow to load, so each is loaded when it is first used."""

import threading
from functools import cache
from importlib import import_module
from types import ModuleType

_LOADING = threading.Lock()


@cache
def scipy_part(name: str) -> ModuleType:
    """A part such as "special" or "sparse.csgraph". Any thread may ask.

    The parts import one another in circles, so loading two at once can end in a deadlock error.
    """
    with _LOADING:
        return import_module(f"scipy.{name}")
