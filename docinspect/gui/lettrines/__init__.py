"""The Lettrines tab."""
