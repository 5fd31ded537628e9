"""A collection: its catalogue in memory, its edits, and its HDF5 file."""
