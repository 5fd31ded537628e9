"""Screens that take over the Capture quality tab for one task."""
