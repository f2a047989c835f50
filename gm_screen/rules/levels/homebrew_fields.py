"""What Health Levels asks about a campaign's own gear and spells."""

from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.homebrew import ARMOUR, SHIELD, SPELL, WEAPON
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


def item_fields(kind: str) -> tuple[Field, ...]:
    return {
        WEAPON: (
            DAMAGE,
            damage_type("slashing"),
            *flags("ranged", "two-handed", "versatile", "finesse", "monk", "unheld"),
        ),
        ARMOUR: (number("bonus", 2, 0, 30, "armour_dice"), WEIGHT, MAX_DEX, *flags("noisy")),
        SHIELD: (
            number("melee", 2, 0, 20),
            number("ranged", 2, 0, 20, "against-ranged"),
            number("dex_saves", 0, 0, 20),
            *flags("flimsy", "is_weapon"),
        ),
        SPELL: (
            *spell_basics(
                ABILITIES, (each for each in edition("srd51.toml").srd_conditions if each != CONCENTRATING)
            ),
            number("per_slot", 0, 0, 20),
            *flags("half", "area", "concentration", "grows", "plus_ability"),
        ),
    }[kind]
