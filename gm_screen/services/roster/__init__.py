"""Creating and editing creatures, and the bestiary."""
