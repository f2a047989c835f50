"""A campaign's own gear, spells and tables."""
