"""One function for each thing that a GM does, and queries that give frozen rows. No Qt."""
