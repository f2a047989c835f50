"""The Combat page and its dialogs."""
