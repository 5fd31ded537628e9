"""The side panel of the selected lettrine: its picture, labels and curves."""
