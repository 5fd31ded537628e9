"""The Capture quality tab's state: the open batch and what is shown of it."""
