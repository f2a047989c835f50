"""The campaign file: one SQLite database."""
