"""The pure half of features: what a creature has, what holds of it, and what that changes."""
