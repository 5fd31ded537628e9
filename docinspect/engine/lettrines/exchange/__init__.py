"""Data that enters or leaves a collection: label tables, plates and images."""
