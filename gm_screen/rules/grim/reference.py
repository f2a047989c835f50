"""The panels of a GM's screen, as the campaign's rulings have them."""

from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.panels import Panel


def panels(anyone: GrimBody) -> tuple[Panel, ...]:
    """Any creature will do: it carries the edition, the rulings and the tables."""
    return ()
