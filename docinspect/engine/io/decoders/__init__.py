"""What each image format needs beyond Pillow's defaults. Only `io.images` uses these."""
