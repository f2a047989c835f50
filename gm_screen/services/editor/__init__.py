"""The logic of the creature editor: the draft, the changes made to it, and saving it."""
