"""Search ornamental initials by example, and learn which document photos will fail OCR."""
