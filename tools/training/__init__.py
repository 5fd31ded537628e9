"""The commands that rebuild the shipped models and profile."""

from pathlib import Path

MODELS = Path(__file__).parents[2] / "docinspect" / "models"
