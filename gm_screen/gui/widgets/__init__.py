"""Parts from which pages and dialogs are made."""
