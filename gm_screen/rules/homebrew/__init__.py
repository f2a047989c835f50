"""A campaign's own gear, spells and tables, as the rules read them."""
