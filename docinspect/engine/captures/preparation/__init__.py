"""The prepared page: finding how a page lies in a photo, and making it upright, flat and even."""
