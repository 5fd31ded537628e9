"""The window. It shows and asks; the engine does the work, on other threads."""

from docinspect.gui.application import run

__all__ = ["run"]
