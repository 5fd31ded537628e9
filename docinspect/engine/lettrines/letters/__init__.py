"""Reading which letter an initial is."""
