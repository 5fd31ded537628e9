"""Drawing pages, the things that happen to them, and photos of them, to train and test on."""
