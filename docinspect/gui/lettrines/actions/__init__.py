"""What the Lettrines tab's menus, buttons and keys do."""
