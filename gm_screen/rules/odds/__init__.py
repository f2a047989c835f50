"""Exact chances of rolls and attacks."""
