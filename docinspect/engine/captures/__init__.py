"""Photos of documents: find the page, measure it, and judge whether OCR will read it."""
