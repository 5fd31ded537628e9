"""The parts of the Capture quality tab's main screen."""
