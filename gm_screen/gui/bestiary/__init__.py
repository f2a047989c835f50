"""The Bestiary page."""
