"""PDF files: reading their pages as pictures, and writing ours."""
