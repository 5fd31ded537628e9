"""All of the work, with no Qt and no printing."""
