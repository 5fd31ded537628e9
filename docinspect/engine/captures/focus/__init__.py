"""Rusiñol, Chazalon and Ogier's method: the 24 focus measures and their fusion."""
