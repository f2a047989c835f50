"""What a campaign adds to its rules, or changes in them. Field and figure names are in the file format."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from gm_screen.domain.creature import Creature, Sheet

WEAPON, ARMOUR, SHIELD, SPELL = KINDS = ("weapon", "armour", "shield", "spell")
OWN_ID = "own-"
"""How the id of a campaign's own item begins, so that no SRD's can be the same."""

Setting = bool | int | str | None


class Homebrew(Struct, frozen=True):
    """A weapon, armour, shield or spell. Its rule set says which figures it has."""

    kind: str
    name: str
    figures: dict[str, Setting] = field(default_factory=dict)


class HomebrewContent(Struct, frozen=True):
    items: Mapping[str, Homebrew] = field(default_factory=dict)
    """The items by id, which stays when the name changes."""
    drafts: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """The columns of the rule set's tables that differ from the defaults."""


def sheets_of(creature: Creature) -> Iterator[Sheet]:
    yield creature.sheet
    if creature.state.form:
        yield creature.state.form.sheet


def own_gear(creature: Creature) -> set[str]:
    """The ids of the campaign's own items that a creature carries or knows, in either shape."""
    ids: set[str] = set()
    for sheet in sheets_of(creature):
        ids.update(gear.id for gear in (sheet.armour, sheet.shield) if gear)
        ids.update(attack.weapon for attack in sheet.attacks)
        ids.update(known.spell for known in sheet.spells)
    return {each for each in ids if each.startswith(OWN_ID)}
