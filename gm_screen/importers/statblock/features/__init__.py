"""The reader of prose, which makes features of the entries of a 5e stat block."""
