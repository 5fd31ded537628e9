"""Initials, books and photos that the program draws itself, for the demo and the tests."""
