"""The actions behind the menus, keys and buttons."""
