"""Ornamental initials: describe, store, rank and label them."""
