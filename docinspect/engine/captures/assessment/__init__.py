"""From one capture's pixels to its verdict, under a profile."""
