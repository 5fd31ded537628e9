"""What is computed from one image: its thumbnail, patterns and descriptors."""
