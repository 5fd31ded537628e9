"""How the models behind a capture's verdict are made."""
