"""What leaves a batch: prepared pages, PDFs, sorted copies, retake notes and reports."""
