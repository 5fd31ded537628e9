"""What the Capture quality tab's menus, buttons and keys do."""
