"""Finding the initials on a page or in a photo, and telling a page from a cut image."""
