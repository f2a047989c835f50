"""Turning a `StatBlock` into a creature."""
