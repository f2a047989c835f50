"""The printouts, and the drawings that it shares with the window."""
