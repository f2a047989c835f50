"""Creating, opening, importing, exporting and restoring campaigns."""
