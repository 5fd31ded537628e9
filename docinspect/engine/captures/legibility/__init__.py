"""Predicting how much of a page OCR will read, and naming its defects."""
