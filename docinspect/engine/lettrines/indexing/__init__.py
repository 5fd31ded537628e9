"""Bringing files into a collection, and following them when they change or move."""
