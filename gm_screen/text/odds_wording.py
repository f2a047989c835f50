"""Wording."""

from gm_screen.text.catalogue import Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {}
