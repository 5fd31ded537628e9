"""The two ways to see a batch: the list, and the contact sheet."""
