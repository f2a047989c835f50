"""The wording of the deck and the reference panels."""

from gm_screen.text.catalogue import Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {}
