"""Ranking, filtering and sorting a collection's lettrines."""
