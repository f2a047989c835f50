"""The fight forecast's dialog."""
