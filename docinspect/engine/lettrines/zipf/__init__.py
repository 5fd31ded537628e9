"""Coustaty and Ogier's method: 3x3 patterns, their Zipf curve and their TF-IDF weights."""
