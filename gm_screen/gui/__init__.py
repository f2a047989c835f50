"""The window. It shows what the services give it, and holds no rules and no SQL."""
