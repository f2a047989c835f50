"""The `spells` column, and the counters that go with it."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Resource, Sheet
from gm_screen.domain.features.model import KnownSpell
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.domain.numbers import plain, whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells, features
from gm_screen.srd.edition import Edition

_SPELL = re.compile(
    r"(?P<name>.+?)(?:[ :(]+(?:(?P<free>at will|do woli|bez limitu)"
    r"|(?P<uses>\d+ ?(?:/|per |na )[^\d(),]+?|(?:recharge|odnowienie) \d(?:-6)?))\)?)?"
    r"(?:[ (]+(?:slot|kom[oó]rka) (?P<slot>\d+)\)?)?(?:[ (]+(?:dc|st) ?(?P<dc>\d+)\)?)?",
    re.IGNORECASE,
)


def spell_counters(sheet: Sheet, edition: Edition) -> dict[str, Resource]:
    """Finds the counters that limit its innate spells, by the spell's id. The `spells` column shows them."""
    counters = {key(each.name): each for each in sheet.counters}
    innate = (each.spell for each in sheet.spells if each.innate and each.spell in edition.spells)
    return {
        spell: counters[key(name)]
        for spell in innate
        for name in edition.spells[spell].names
        if key(name) in counters
    }


def with_spells(sheet: Sheet, text: str, edition: Edition) -> Sheet:
    """Reads `Fireball; Hold person; Sleep 1/day; Darkness at will DC 13`."""
    known: dict[str, KnownSpell] = {}
    old, counters = spell_counters(sheet, edition), {key(each.name): each for each in sheet.counters}
    unused = {key(each.name) for each in old.values()}
    for item in (part for line in cells.items(text, ";\n") for part in _between_commas(line, edition)):
        spell, counter = _spell(item, edition)
        if known.setdefault(spell.spell, spell) is not spell:
            raise Refusal("given-twice", text=item)
        if counter:
            # The uses spent go by the counter's name.
            name = old.get(spell.spell, counter).name
            counters[key(name)] = replace(counter, name=name)
            unused.discard(key(name))
    kept = (each for name, each in counters.items() if name not in unused)
    return replace(sheet, spells=tuple(known.values()), counters=tuple(kept))


def _parsed(text: str) -> re.Match[str]:
    if len(text) > 3 * limits.NAME_LENGTH:
        raise Refusal("too-long", n=3 * limits.NAME_LENGTH)
    match = _SPELL.fullmatch(plain(text))
    assert match is not None
    return match


def _between_commas(line: str, edition: Edition) -> list[str]:
    """Commas part spells too, except in a name such as `Cure light wounds, mass`."""
    is_one = len(line) <= 3 * limits.NAME_LENGTH and edition.spell_names.find(_parsed(line)["name"])
    return [line] if is_one else cells.items(line, ",")


def _spell(text: str, edition: Edition) -> tuple[KnownSpell, Resource | None]:
    if whole := edition.spell_names.find(text):
        return KnownSpell(spell=whole), None
    match = _parsed(text)
    id_ = edition.spell_names.read(match["name"], "unknown-spell")
    spell = edition.spells[id_]
    known = KnownSpell(
        spell=id_,
        innate=bool(match["free"] or match["uses"]),
        dc=whole_number(match["dc"], 1, limits.BONUS) if match["dc"] else None,
        slot=whole_number(match["slot"], spell.level, limits.SLOT) if match["slot"] else None,
    )
    if not match["uses"]:
        return known, None
    name = next((each for each in spell.names if key(each) == key(match["name"])), spell.names[0])
    return known, replace(features.counter(f"{match['name']}: {match['uses']}"), name=name)


def with_counters(sheet: Sheet, text: str, edition: Edition) -> Sheet:
    """Sets the counters. Those that the `spells` column shows stay, unless the text has them too."""
    typed = features.counters(text)
    names = {key(each.name) for each in typed}
    kept = (each for each in spell_counters(sheet, edition).values() if key(each.name) not in names)
    return replace(sheet, counters=(*typed, *kept))
