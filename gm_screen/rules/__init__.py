"""The rule sets. Everything here is pure: creatures and a request go in, changed creatures come out."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from gm_screen.domain.dice import Dice
from gm_screen.domain.homebrew import HomebrewContent
from gm_screen.rules.protocol import RuleSet
from gm_screen.rules.views import Conversion

Rules = RuleSet[Any]

# By name, so that a campaign loads only its own.
_RULE_SETS = {"grim": "gm_screen.rules.grim:Grim", "levels": "gm_screen.rules.levels:Levels"}
RULE_SET_IDS = tuple(_RULE_SETS)


def rule_set(
    rules_id: str, rulings: Mapping[str, str] | None = None, house: HomebrewContent | None = None
) -> Rules:
    chosen: type[Rules] = resolve_name(_RULE_SETS[rules_id])
    defaults = {name: options[0] for name, options in chosen.ruling_options.items()}
    return chosen({**defaults, **(rulings or {})}, house)


def convert_as_printed(dice: Dice) -> Conversion:
    """Ordinary dice as a pool of Health Levels, outside any campaign."""
    from gm_screen.rules.levels.conversion import convert
    from gm_screen.rules.levels.tables import printed_tables

    return convert(dice, printed_tables(), as_printed=True)
