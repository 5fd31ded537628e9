"""PyInstaller's recipe for Linux, Windows and macOS. build.py runs it, in its work folder."""

import os
import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from notices import write_notices

ICON = str(Path("icon.png").resolve())

# What macOS offers to open with the program, and lets users drop on its icon.
DOCUMENT_TYPES = [
    {"CFBundleTypeName": name, "CFBundleTypeRole": role, "LSHandlerRank": rank, key: values}
    for name, role, rank, key, values in (
        ("Batch of photos", "Editor", "Owner", "CFBundleTypeExtensions", ["batch"]),
        ("Collection of lettrines", "Editor", "Alternate", "CFBundleTypeExtensions", ["h5"]),
        (
            "Images",
            "Viewer",
            "Alternate",
            "LSItemContentTypes",
            ["public.image", "com.adobe.pdf", "public.folder", "public.zip-archive"],
        ),
    )
]

# These load when first used, where PyInstaller cannot see it.
LATE_MODULES = [
    "pillow_heif",
    *(f"scipy.{name}" for name in ("cluster.hierarchy", "linalg", "optimize", "sparse.csgraph")),
    *(f"scipy.{name}" for name in ("spatial.distance", "special")),
]
# Libraries import these only if they can, or only for work that we never ask of them.
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "PrintSupport", "Test", "UiTools")),
    *("curses", "readline", "setuptools", "tkinter", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *(f"scipy.{name}" for name in ("datasets", "differentiate", "fftpack", "integrate", "io")),
    *(f"scipy.{name}" for name in ("interpolate", "odr", "signal", "stats")),
    *("scipy.special.cython_special", "pygments"),
]
# Qt's hooks take every plug-in, with the libraries that each needs, and every translation;
# Babel's takes the data of every language. RapidFuzz falls back on what is left of it.
UNUSED_FILES = re.compile(
    r"Qt6?(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)"
    r"|plugins/(egldeviceintegrations|generic|wayland-graphics-[^/]*|xcbglintegrations)/"
    r"|plugins/.*q(eglfs|gtk3|linuxfb|minimal|pdf|tvirtualkeyboard|vkkhrdisplay|vnc)"
    r"|plugins/imageformats/(lib)?q(gif|icns|tga|tiff|wbmp|webp)"
    r"|rapidfuzz/.*(_x86_64_v3|metrics_cpp|process_cpp_impl)"
    r"|PySide6/.*translations/(?!qtbase_(en|fr)\.)"
    r"|babel/locale-data/(?!(root|en|fr)\.dat)"
    r"|cv2/data/.*\.xml|direct_url\.json"
)
# Of Linux's own libraries, carry only those that a desktop may lack. The others (the C++ runtime,
# GLib, fonts, X11) must match the drivers and settings of the machine that runs the bundle.
CARRIED_LIBRARIES = [
    f"lib{name}.so*"
    for name in (
        *("bz2", "crypto", "expat", "ffi", "lzma", "mpdec", "sqlite3", "ssl", "zstd"),  # Python's
        *("xkbcommon", "xkbcommon-x11"),
        *(f"xcb-{part}" for part in ("cursor", "icccm", "image", "keysyms", "render-util")),
        *(f"xcb-{part}" for part in ("shape", "util", "xkb")),
    )
]


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


if sys.platform == "linux":  # where Python has its own copy of a library, take that one
    os.environ["LD_LIBRARY_PATH"] = str(Path(sys.base_prefix, "lib"))

analysis = Analysis(
    ["launch.py"],
    hiddenimports=[*collect_submodules("docinspect", on_error="raise"), *LATE_MODULES],
    datas=[*collect_data_files("docinspect"), *copy_metadata("docinspect")],
    excludes=UNUSED_MODULES,
)
analysis.exclude_system_libraries(CARRIED_LIBRARIES)
files = used([*analysis.binaries, *analysis.datas])
write_notices(Path("licences"), [*analysis.scripts, *analysis.pure, *files])

# A Windows program either has a console or has none, so Windows gets one of each.
has_console = {"docinspect": sys.platform != "darwin"}
if sys.platform == "win32":
    has_console["docinspect-window"] = False

modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
    )
    for name, console in has_console.items()
]
folder = COLLECT(*programs, files, name="docinspect")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="docinspect.app",
        icon=ICON,
        version=metadata.version("docinspect"),
        info_plist={
            "CFBundleLocalizations": ["en", "fr"],
            "CFBundleDocumentTypes": DOCUMENT_TYPES,
        },
    )
