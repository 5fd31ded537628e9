"""Search ornamental initials by example, and learn which document photos will fail OCR.

The names below are the public API; `docs/python.md` describes them. Each is imported when it is
first used, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docinspect.engine.captures.assessment import Assessment, assess
    from docinspect.engine.captures.profile import Profile, load_profile
    from docinspect.engine.captures.triage import assess_all
    from docinspect.engine.errors import DocinspectError, FileError
    from docinspect.engine.lettrines.collection import Collection
    from docinspect.engine.lettrines.indexing import index
    from docinspect.engine.lettrines.labels import export_labels, import_labels
    from docinspect.engine.lettrines.rankings import search

__all__ = [
    "Assessment",
    "Collection",
    "DocinspectError",
    "FileError",
    "Profile",
    "assess",
    "assess_all",
    "export_labels",
    "import_labels",
    "index",
    "load_profile",
    "search",
]

_MODULES = {
    "captures.assessment": ("Assessment", "assess"),
    "captures.profile": ("Profile", "load_profile"),
    "captures.triage": ("assess_all",),
    "errors": ("DocinspectError", "FileError"),
    "lettrines.collection": ("Collection",),
    "lettrines.indexing": ("index",),
    "lettrines.labels": ("export_labels", "import_labels"),
    "lettrines.rankings": ("search",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"docinspect.engine.{module}"), name)
    raise AttributeError(f"module 'docinspect' has no attribute {name!r}")
