"""A batch: captures with their measurements and decisions, its SQLite file, and its watch."""
