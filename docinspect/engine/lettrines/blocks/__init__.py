"""Telling whether two impressions come from one woodblock, and overlaying them."""
