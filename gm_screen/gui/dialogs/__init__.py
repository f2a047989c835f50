"""Dialogs, which lie over the window rather than beside it."""
