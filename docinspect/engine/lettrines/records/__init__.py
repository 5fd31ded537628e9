"""The historian's records, worked out from a collection: books, blocks, wear and alphabets."""
