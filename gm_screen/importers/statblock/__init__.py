"""Reading stat blocks from text into one model, `StatBlock`."""
