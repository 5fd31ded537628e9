"""Suggesting a style for each lettrine, from the model and the user's own labels."""
