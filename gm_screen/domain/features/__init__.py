"""Abilities, spells and conditions as data. docs/features.md is the reference."""
