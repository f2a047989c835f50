"""Paper for the table, and the drawings that it shares with the window."""
