"""Fitting a profile to a team's own photos, and measuring how well it predicts."""
