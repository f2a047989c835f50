"""The structured formats against each other, wherever they hold the same monster.

The yardstick is 5e-bits, which `test_corpus.py` holds to its own fields, and which has a reader of its own.
Run with `-s` to see the figures.
"""

import pytest

from gm_screen.rules import rule_set
from gm_screen.services import importing

RULES = rule_set("levels")
FOLDERS = {
    "5e-bits": "*Monsters*.json",
    "open5e-srd": "Monster.json",
    "improved-initiative": "*.json",
    "fightclub5": "*.xml",
    "foundry-dnd5e": "*/*.json",
    "csv": "*.csv",
}


@pytest.fixture(scope="module")
def read(corpus):
    return {
        folder: importing.read(sorted((corpus / folder).glob(pattern)), RULES)
        for folder, pattern in FOLDERS.items()
    }


def figures(creature):
    sheet = creature.sheet
    return {
        "size": sheet.size,
        "hit dice": (sheet.hit_dice, sheet.hit_die),
        "abilities": sheet.abilities,
        "armour": (sheet.armour, sheet.shield, sheet.natural_armour, sheet.bonuses),
        "attacks": sorted((each.bonus, str(each.damage), each.damage_type) for each in sheet.attacks),
    }
