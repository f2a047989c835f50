"""The dialog in which dice are typed or rolled, and its rows."""
