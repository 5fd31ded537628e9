"""`render_icon.py ICON.svg OUT.png`. PyInstaller makes the .ico or the .icns from the PNG."""

import sys

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

if __name__ == "__main__":
    source, target = sys.argv[1:]
    reader = QImageReader(source)
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(target):
        sys.exit(f"{source}: {reader.errorString()}")
