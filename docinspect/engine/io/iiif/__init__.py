"""Downloading a digitised book from a library over IIIF: the program's only use of the network."""
