"""Screens that take over the Lettrines tab for one task."""
