"""Telling whether two photos show one page, and not two fillings of one form."""
