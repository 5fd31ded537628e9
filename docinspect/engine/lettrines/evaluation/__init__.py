"""Measuring the rankings against known labels."""
