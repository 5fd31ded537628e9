"""What the window needs of a Linux machine. This imports nothing of ours and no library."""

import ctypes
import os
import sys

NO_DISPLAY = (
    "There is no display to open the window on. Run this from a desktop, or over `ssh -X`;"
    " `--help` lists the commands that need none."
)
QT_LIBRARIES = {  # each with its package on Debian and Ubuntu
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def missing_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def why_no_window() -> str:
    """The cause and the remedy, for when Qt has failed to start."""
    if packages := missing_packages():
        remedy = "On Debian or Ubuntu: sudo apt install " + " ".join(packages)
        return f"The window needs system libraries that are missing. {remedy}"
    return NO_DISPLAY
