"""Stat blocks: `text` finds them in a document, and `convert` makes a creature of each."""
