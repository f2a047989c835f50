"""The columns that name entries of the edition's lists: `spells` and `features`."""

import re
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import Resource, Sheet
from gm_screen.domain.features.model import KnownSpell
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import key, nearest
from gm_screen.domain.numbers import plain, whole_number
from gm_screen.importers.notation import cells, features, merging
from gm_screen.srd.edition import Edition
from gm_screen.srd.polish import action_name

_SPELL = re.compile(
    r"(?P<name>.+?)(?:[ :(]+(?:(?P<free>at will|do woli|bez limitu)"
    r"|(?P<uses>\d+ ?(?:/|per |na )[^\d(),]+?|(?:recharge|odnowienie) \d(?:-6)?))\)?)?"
    r"(?:[ (]+(?:slot|kom[oó]rka) (?P<slot>\d+)\)?)?(?:[ (]+(?:dc|st) ?(?P<dc>\d+)\)?)?",
    re.IGNORECASE,
)
_REMOVAL = re.compile(r"(?:no|bez) (.+)", re.IGNORECASE)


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


def feature_name(id_: str, edition: Edition, language: str) -> str:
    """Names a feature of the edition's list."""
    english = edition.features[id_].name
    return action_name(english, edition, language) if language == "pl" else english


def with_features(sheet: Sheet, text: str, edition: Edition, remarks: list[Message]) -> Sheet:
    """Reads `Evasion; Turn Undead`, which sets those of the edition's list, or `no Pack Tactics`."""
    names = {
        name: id_
        for id_ in edition.features
        for name in (id_, *(feature_name(id_, edition, to) for to in ("en", "pl")))
    }
    ids = {key(name): id_ for name, id_ in names.items()}
    items = cells.items(text, ";\n" if ";" in text else ",\n")
    removed = [match[1] for each in items if (match := _REMOVAL.fullmatch(each))]
    listed = [each for each in items if not _REMOVAL.fullmatch(each)]
    for name in listed:
        if key(name) not in ids and not _places(sheet, name, edition):
            raise Refusal("unknown-feature", text=name, nearest=nearest(name, names))
    if listed or not removed:
        traits = tuple(dict.fromkeys(ids[key(name)] for name in listed if key(name) in ids))
        lost = (each for each in sheet.traits if each not in traits and each in edition.features)
        remarks += (message("feature-dropped", attack=edition.features[each].name) for each in lost)
        sheet = replace(sheet, traits=traits)
    for name in removed:
        sheet = _without(sheet, name, ids.get(key(name), ""), edition)
    return sheet


def _places(sheet: Sheet, name: str, edition: Edition) -> list[merging.Place]:
    owners = [(None, sheet.features), *enumerate(each.features for each in sheet.attacks)]
    return [
        (owner, place)
        for owner, own in owners
        for place, each in enumerate(own)
        if merging.is_called(each.name, name, edition)
    ]


def _without(sheet: Sheet, name: str, id_: str, edition: Edition) -> Sheet:
    kinds = (edition.types.get(sheet.type), *(edition.classes.get(each.name) for each in sheet.classes))
    if any(id_ in kind.traits for kind in kinds if kind):
        raise Refusal("feature-is-inborn", text=name)
    places = _places(sheet, name, edition)
    if not (places or id_):
        own = (*sheet.features, *(each for attack in sheet.attacks for each in attack.features))
        raise Refusal("lacks-feature", text=name, nearest=nearest(name, (each.name for each in own)))
    return replace(merging.without(sheet, places), traits=tuple(each for each in sheet.traits if each != id_))
