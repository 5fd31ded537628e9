"""The Capture quality tab."""
