"""Asking a collection: query by example, filters, orders, and an image's curves."""
