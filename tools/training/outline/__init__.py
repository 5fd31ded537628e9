"""How the model behind a page's outline is made."""
