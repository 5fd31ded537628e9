"""Training of the two networks behind the score and the defects, on drawn photos."""
