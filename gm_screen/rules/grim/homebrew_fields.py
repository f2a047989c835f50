"""What Grim'n'Gritty asks about a campaign's own gear and spells."""

from gm_screen.domain.homebrew import ARMOUR, SHIELD, SPELL, WEAPON
from gm_screen.rules.grim.tables import SAVES
from gm_screen.rules.homebrew.fields import (
    DAMAGE,
    MAX_DEX,
    WEIGHT,
    Field,
    damage_type,
    flags,
    number,
    spell_basics,
)
from gm_screen.srd.edition import edition

_CHECK_PENALTY = number("check_penalty", 0, -20, 0)


def item_fields(kind: str) -> tuple[Field, ...]:
    return {
        WEAPON: (
            DAMAGE,
            damage_type("slashing"),
            number("threat", 20, 2, 20),
            number("multiplier", 2, 1, 10),
            number("penetration", 0, 0, 99),
            *flags("ranged", "two-handed", "light", "finesse", "bow", "crossbow"),
            *flags("touch", "nonlethal", "unheld"),
        ),
        ARMOUR: (number("bonus", 2, 0, 30, "protection"), WEIGHT, MAX_DEX, _CHECK_PENALTY, *flags("metal")),
        SHIELD: (
            number("melee", 1, 0, 20),
            number("ranged", 1, 0, 20, "against-ranged"),
            MAX_DEX,
            number("attack", 0, -20, 0),
            _CHECK_PENALTY,
        ),
        SPELL: (
            *spell_basics(SAVES.values(), edition("srd35.toml").srd_conditions),
            number("every", 0, 0, 20),
            number("most", 0, 0, 40),
            number("plus_level", 0, 0, 40),
            *flags("half", "area", "per_level"),
        ),
    }[kind]
