"""Finding the page in a photo."""
