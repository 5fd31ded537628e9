"""Rebuild the model that describes lettrines: `python -m tools.training.lettrines DATA`."""
