"""Files, for both jobs: finding, decoding, identifying, locking and safely writing them."""
