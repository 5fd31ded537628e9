"""Training of the networks that find initials, tell pages from cut images, and read the letter."""
