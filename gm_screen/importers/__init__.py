"""Readers of creatures, one module a format. `detect` finds the format from the content."""
