"""The views of a collection, with their filters and the query bar."""
