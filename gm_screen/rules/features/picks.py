"""What a sheet has from the edition's list: by its classes and type, and by choice."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from gm_screen.domain.creature import Sheet
from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.domain.names import key
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, words
from gm_screen.srd.picks import Pick, Uses, character_options

SPELLCASTING = "spellcasting"
"""The pick that stands for the spell slots of all a creature's classes."""
_ENERGIES = ("acid", "cold", "fire", "lightning", "thunder", "poison")
_MOST_BONUS = 6
_WITH_CHOICE = re.compile(r"(?P<name>.+?)\s*(?:\((?P<inside>[^()]+)\)|\+(?P<bonus>[0-9]))")

_Levels = tuple[tuple[str, int], ...]


class Picked(Struct, frozen=True):
    """All that a sheet has from the list."""

    ids: frozenset[str] = frozenset()
    features: tuple[Feature, ...] = ()
    uses: tuple[Uses, ...] = ()
    weapons: tuple[str, ...] = ()


_NOTHING = Picked()


def class_levels(sheet: Sheet, edition: Edition) -> dict[str, int]:
    levels: dict[str, int] = {}
    for each in sheet.classes:
        id_ = edition.class_id(each.name)
        levels[id_] = levels.get(id_, 0) + each.level
    return levels


def _id(trait: str) -> str:
    return trait.partition(":")[0]


def _is_whole(trait: str, pick: Pick) -> bool:
    """Whether a trait has the kind of choice that its pick takes."""
    pattern = {"": "", "bonus": "[1-9]"}.get(pick.choice, "[a-z0-9-]+")
    return re.fullmatch(pattern, trait.partition(":")[2]) is not None


def _brought(file: str, traits: Iterable[str], levels: _Levels, off: frozenset[str]) -> list[str]:
    """List the traits, those of the classes, and all that these bring."""
    options = character_options(file)

    def reached(tables: dict[str, dict[int, tuple[str, ...]]]) -> Iterator[str]:
        for name, level in levels:
            yield from (id_ for at, ids in tables.get(name, {}).items() if at <= level for id_ in ids)

    found = [*reached(options.levels), *traits]
    for trait in found:
        if (pick := options.picks.get(_id(trait))) and _id(trait) not in off:
            found += (*pick.gives, *reached({name: dict(table) for name, table in pick.levels.items()}))
    return [
        each
        for each in dict.fromkeys(found)
        if _id(each) in options.picks and _is_whole(each, options.picks[_id(each)])
    ]


def _of_type(sheet: Sheet, edition: Edition) -> tuple[str, ...]:
    return edition.types[sheet.type].traits if sheet.type in edition.types else ()


def granted(sheet: Sheet, edition: Edition) -> list[str]:
    """List the ids that the sheet's classes, type, race and subclass give it, those switched off included."""
    levels, inborn = tuple(class_levels(sheet, edition).items()), _of_type(sheet, edition)
    given = _brought(edition.spell_file, inborn, levels, frozenset())
    brought = _brought(edition.spell_file, (*inborn, *sheet.traits), levels, frozenset())
    return [each for each in brought if each in given or each not in sheet.traits]


@lru_cache(maxsize=1024)
def _picked(
    file: str, traits: tuple[str, ...], levels: _Levels, off: frozenset[str], own: frozenset[str]
) -> Picked:
    picks = character_options(file).picks
    had = [
        (picks[id_], id_, choice)
        for id_, _colon, choice in (each.partition(":") for each in _brought(file, traits, levels, off))
        if id_ not in off and key(picks[id_].name) not in own
    ]
    return Picked(
        frozenset(id_ for _pick, id_, _choice in had),
        tuple(each for pick, _id, choice in had for each in pick.filled_in(choice, dict(levels))),
        tuple(pick.uses for pick, _id, _choice in had if pick.uses),
        tuple(pick.weapon for pick, _id, _choice in had if pick.weapon),
    )


def of_sheet(sheet: Sheet, edition: Edition) -> Picked:
    """Gather a sheet's picks. A feature of its own stands in place of a pick of that name.

    Knowing a spell gives the pick `SPELL-spell`, by which Shield is a reaction.
    """
    traits = (*_of_type(sheet, edition), *sheet.traits, *(f"{each.spell}-spell" for each in sheet.spells))
    if not (traits or sheet.classes):
        return _NOTHING
    own = frozenset(key(each.name) for each in sheet.features)
    levels = tuple(class_levels(sheet, edition).items())
    return _picked(edition.spell_file, traits, levels, frozenset(sheet.switched_off), own)


@lru_cache(maxsize=8)
def _common(file: str) -> tuple[Feature, ...]:
    actions = (each for each in character_options(file).picks.values() if each.kind == "action")
    return tuple(feature for each in actions for feature in each.features)


def common_switches(edition: Edition) -> list[Feature]:
    """List the ways of attacking that are open to everybody, such as a charge."""
    return [each for each in _common(edition.spell_file) if each.trigger is not Trigger.USE]


@lru_cache(maxsize=8)
def _by_short_word(file: str, ids: tuple[str, ...]) -> tuple[Feature, ...]:
    return tuple(character_options(file).picks[each].features[0] for each in ids)


def lendable(edition: Edition) -> list[Feature]:
    """List the switches that the GM may give to any attack: the common ones, and those with a short word."""
    worded = _by_short_word(edition.spell_file, tuple(edition.switch_names.values()))
    return list(dict.fromkeys((*common_switches(edition), *worded)))


def common_actions(edition: Edition) -> list[Feature]:
    """List the actions that are open to everybody, such as total defence."""
    return [each for each in _common(edition.spell_file) if each.trigger is Trigger.USE]


def features_of(trait: str, edition: Edition, sheet: Sheet | None = None) -> tuple[Feature, ...]:
    """The features of one pick, at the class levels of the sheet."""
    id_, _colon, choice = trait.partition(":")
    return edition.picks[id_].filled_in(choice, class_levels(sheet, edition) if sheet else {})


def _glossaries(choice: str, edition: Edition) -> list[tuple[Glossary, Iterable[str]]]:
    natural = [(words(each), words(each).entries) for each in ("natural-weapons", "claws")]
    known: dict[str, list[tuple[Glossary, Iterable[str]]]] = {
        "weapon": [(edition.weapon_names, edition.weapons), *natural],
        "type": [(words("types"), edition.types)],
        "energy": [(words("damage"), _ENERGIES)],
    }
    return known.get(choice, [])


def choices(pick: Pick, edition: Edition) -> list[str]:
    """List the ids of what can be chosen with a pick."""
    if pick.choice == "bonus":
        return [str(each) for each in range(1, _MOST_BONUS + 1)]
    return [id_ for _glossary, ids in _glossaries(pick.choice, edition) for id_ in ids]


def choice_name(pick: Pick, choice: str, edition: Edition, language: str) -> str:
    named = (glossary.entries.get(choice) for glossary, _ids in _glossaries(pick.choice, edition))
    found = next((each.name(language).lower() for each in named if each), choice)
    return f"+{choice}" if pick.choice == "bonus" else found


def name_of(trait: str, edition: Edition, language: str) -> str:
    """Name a pick with its choice: `Weapon Focus (longsword)`, `Ring of protection +2`."""
    id_, _colon, choice = trait.partition(":")
    if (pick := edition.picks.get(id_)) is None:
        return trait
    name = pick.names[1] if language == "pl" else pick.name
    chosen = choice and choice_name(pick, choice, edition, language)
    return f"{name} {chosen}" if chosen.startswith("+") else f"{name} ({chosen})" if chosen else name


def find(text: str, edition: Edition) -> str | None:
    """Read a pick's name in either language. One that takes a choice and has none comes back as its id."""
    ids = {
        key(name): id_ for id_, pick in edition.picks.items() for name in (id_, *pick.names, *pick.aliases)
    }
    if whole := ids.get(key(text)):
        return whole
    match = _WITH_CHOICE.fullmatch(text.strip())
    if match is None or (id_ := ids.get(key(match["name"]))) is None:
        return None
    pick, chosen = edition.picks[id_], (match["inside"] or match["bonus"]).strip().lstrip("+")
    found = (glossary.find(chosen) for glossary, _ids in _glossaries(pick.choice, edition))
    choice = next(filter(None, found), chosen)
    return f"{id_}:{choice}" if choice in choices(pick, edition) else None


def is_sound(trait: str, edition: Edition) -> bool:
    """Whether the edition knows the pick, and its choice is one that the pick takes."""
    id_, _colon, choice = trait.partition(":")
    pick = edition.picks.get(id_)
    return pick is not None and choice in (choices(pick, edition) or [""])
