"""The wording of a campaign's own gear, spells and tables."""

from gm_screen.text.catalogue import Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {}
