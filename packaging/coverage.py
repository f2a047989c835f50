"""Counts how much of the built-in monsters and spells is played whole. docs/bestiary.md gives the method.

coverage.py           the figures
coverage.py --left    and what is left to the GM
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import Activation, Feature, Trigger
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.spells import built_in_spells

EDITIONS = {"5e": "srd51", "3.5": "srd35"}
MULTIATTACK = "Multiattack"

Ability = tuple[str, str, bool]
"""Its kind, its name, and whether it is played whole."""


def _is_action(feature: Feature) -> bool:
    by_default = Activation.ACTION if feature.trigger is Trigger.USE else Activation.FREE
    return (feature.activation or by_default) not in (Activation.BONUS, Activation.FREE)


def abilities(sheet: Sheet) -> Iterator[Ability]:
    """Lists a monster's abilities. The parts of one, which share its name, count once."""
    parts: dict[tuple[str, str], list[bool]] = defaultdict(list)
    if sheet.routine:
        parts["actions", MULTIATTACK].append(True)
    for attack in sheet.attacks:
        parts["actions", attack.name].append(all(each.is_played for each in attack.features))
        for rider in attack.features:
            if rider.trigger is Trigger.HIT and not attack.name.startswith(rider.name):
                parts["traits", rider.name].append(rider.is_played)
    for feature in sorted(sheet.features, key=_is_action, reverse=True):
        name = MULTIATTACK if feature.name.startswith(MULTIATTACK) else feature.name
        if feature.activation is Activation.LEGENDARY:
            yield "actions", name, feature.is_played
        elif _is_action(feature) or ("actions", name) in parts:
            parts["actions", name].append(feature.is_played)
        elif not feature.minor:
            parts["traits", name].append(feature.is_played)
    yield from ((kind, name, all(played)) for (kind, name), played in parts.items())


def _is_true_dragon(monster: Creature) -> bool:
    return monster.sheet.type == "dragon" and " dragon" in monster.name


def counted(edition: str) -> list[Ability]:
    spells = (each.feature for each in built_in_spells(EDITIONS[edition]).values())
    # The 120 true dragons of 3.5 repeat a few features, and would outweigh all the rest.
    monsters = (each for each in built_in(edition) if edition != "3.5" or not _is_true_dragon(each))
    return [
        *(each for monster in monsters for each in abilities(monster.sheet)),
        *(("spells", each.name, each.is_played) for each in spells if not each.minor),
    ]


def figures(edition: str) -> dict[str, tuple[int, int]]:
    """How many of each kind are played whole, and how many there are."""
    found = Counter((kind, played) for kind, _name, played in counted(edition))
    kinds = ("actions", "traits", "spells")
    return {kind: (found[kind, True], found[kind, True] + found[kind, False]) for kind in kinds}


def main(arguments: list[str]) -> None:
    for edition in EDITIONS:
        for kind, (played, total) in figures(edition).items():
            print(f"{edition} {kind}: {played} of {total}, {played / max(1, total):.1%}")
            if "--left" in arguments:
                left = Counter(name for each, name, whole in counted(edition) if each == kind and not whole)
                print("   ", ", ".join(f"{name} {count}" for name, count in left.most_common()))


if __name__ == "__main__":
    main(sys.argv[1:])
