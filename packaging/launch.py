"""The bundle's entry point."""

import os
import sys
from pathlib import Path

from docinspect.cli import main

if sys.platform == "linux":
    # Tesseract and the file manager, which we start, must not load the bundle's libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ.pop("QT_PLUGIN_PATH", None)

with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
    # On Windows, a program with no console has no streams.
    sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    main()
