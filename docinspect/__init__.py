"""Search ornamental initials by example, and learn which document photos will fail OCR.

The names below are the public API; `docs/python.md` describes them. Each is imported when it is
first used, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docinspect.engine.captures.assessment.assess import Assessment, assess
    from docinspect.engine.captures.assessment.profile import Profile, load_profile
    from docinspect.engine.captures.assessment.results import assess_all
    from docinspect.engine.errors import DocinspectError, FileError
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.exchange.label_tables import export_labels, import_labels
    from docinspect.engine.lettrines.indexing.indexer import index
    from docinspect.engine.lettrines.search.rankings import search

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
    "captures.assessment.assess": ("Assessment", "assess"),
    "captures.assessment.profile": ("Profile", "load_profile"),
    "captures.assessment.results": ("assess_all",),
    "errors": ("DocinspectError", "FileError"),
    "lettrines.collection.collection": ("Collection",),
    "lettrines.indexing.indexer": ("index",),
    "lettrines.exchange.label_tables": ("export_labels", "import_labels"),
    "lettrines.search.rankings": ("search",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"docinspect.engine.{module}"), name)
    raise AttributeError(f"module 'docinspect' has no attribute {name!r}")
