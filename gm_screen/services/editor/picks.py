"""A draft's picks from the edition's list, and the class features that it can do without."""

import msgspec

from gm_screen.rules.features import picks
from gm_screen.services.editor import features
from gm_screen.services.editor.draft import Draft
from gm_screen.srd.picks import Pick

_CHOSEN = ("subclass", "style", "race", "feat", "item", "trait")
"""The kinds that a player chooses, in the order in which they are offered."""


def pick_of(draft: Draft, trait: str) -> Pick:
    return draft.edition.picks[trait.partition(":")[0]]


def offered(draft: Draft) -> dict[str, bool]:
    """List the picks that the creature lacks, each with whether it suits it.

    A class feature or another class's subclass does not, but the GM may give it all the same.
    """
    sheet, edition = draft.creature.sheet, draft.edition
    had, classes = {*sheet.traits, *picks.granted(sheet, edition)}, picks.class_levels(sheet, edition).keys()
    for pick in edition.picks.values():
        # Its own subclass brings these, and would be missed behind a feature of a like name.
        tables = (table for name, table in pick.levels.items() if name in classes and pick.kind == "subclass")
        had.update(id_ for table in tables for ids in table.values() for id_ in ids)
    return {
        id_: kind != "class" and not (pick.levels and classes.isdisjoint(pick.levels))
        for kind in (*_CHOSEN, "class")
        for id_, pick in edition.picks.items()
        if pick.kind == kind and id_ not in had and id_ != picks.SPELLCASTING and not id_.endswith("-spell")
    }


def choices(draft: Draft, id_: str) -> list[str]:
    """List what can be chosen with a pick, the creature's own weapons first."""
    own = {each.weapon for each in draft.view.actor.attacks}
    return sorted(picks.choices(draft.edition.picks[id_], draft.edition), key=lambda each: each not in own)


def add(draft: Draft, id_: str, choice: str = "") -> None:
    """Add a pick. An item with a bonus takes the place of the same item with another."""
    traits, trait = draft.sheet / "traits", f"{id_}:{choice}" if choice else id_
    is_replacing = draft.edition.picks[id_].choice == "bonus"
    kept = (
        each for each in traits.value if each != trait and not (is_replacing and each.startswith(f"{id_}:"))
    )
    traits.set((*kept, trait))
    switch(draft, id_, True)


def remove(draft: Draft, trait: str) -> None:
    traits = draft.sheet / "traits"
    traits.set(tuple(each for each in traits.value if each != trait))


def is_on(draft: Draft, trait: str) -> bool:
    return trait.partition(":")[0] not in draft.creature.sheet.switched_off


def switch(draft: Draft, trait: str, is_on: bool) -> None:
    off, id_ = draft.sheet / "switched_off", trait.partition(":")[0]
    if is_on == (id_ in off.value):
        off.set(tuple(each for each in off.value if each != id_) if is_on else (*off.value, id_))


def brought(draft: Draft, trait: str) -> list[str]:
    """List the picks that come with this one at the creature's levels."""
    pick, levels = pick_of(draft, trait), picks.class_levels(draft.creature.sheet, draft.edition)
    tables = ((levels.get(name, 0), table) for name, table in pick.levels.items())
    reached = (id_ for level, table in tables for at, ids in table.items() if at <= level for id_ in ids)
    return [*pick.gives, *reached]


def copy_as_features(draft: Draft, trait: str, name: str) -> None:
    """Put features of the creature's own in the place of a pick, with the uses that it has now."""
    pick, listed = pick_of(draft, trait), draft.sheet / "features"
    counters = {each.name: each for each in draft.view.actor.counters}
    copies = picks.features_of(trait, draft.edition, draft.creature.sheet)
    for each in reversed(copies):
        copy = msgspec.structs.replace(each, name=name) if pick.choice and each.name == pick.name else each
        draft.opened = listed.append(copy).path
    if pick.uses and pick.uses.name in counters and not features.counter_named(draft, pick.uses.name):
        (draft.sheet / "counters").append(counters[pick.uses.name])
    if trait in draft.creature.sheet.traits:
        remove(draft, trait)
    else:
        switch(draft, trait, False)
