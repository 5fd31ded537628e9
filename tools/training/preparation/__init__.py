"""Training of the three networks that prepare a page, on drawn pages alone."""
