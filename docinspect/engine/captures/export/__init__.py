"""What leaves a batch: reports, pages and sorted copies."""
