"""Cards for the table, and the drawings that they share with the window."""
