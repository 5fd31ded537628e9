"""A batch: captures with their measurements and decisions, and its SQLite file."""
