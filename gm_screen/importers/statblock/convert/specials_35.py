"""Gives a 3.5 sheet the features of its special attacks and qualities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from gm_screen.domain import limits
from gm_screen.domain.creature import Resistance, Sheet
from gm_screen.domain.features.model import Feature, RemindStep, Trigger, slug
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert import afflictions_35, holds_35, saves_35, spell_lists_35
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.importers.statblock.convert.special_35 import ReadSpecial, Special
from gm_screen.importers.statblock.features.drafts import SEE_TEXT
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd import validation
from gm_screen.srd.well_known_35 import fast_healing, regeneration, templates, well_known

_READERS = holds_35.READERS | afflictions_35.READERS
_MOST_SPECIALS = 60
_FIGURES = {
    "Spell resistance": r"(?:spell resistance|\bsr|odpornosc na czary) (\d\d?)",
    "Turn resistance": r"\+(\d\d?) turn resistance|turn resistance \+?(\d\d?)",
}
_HEALS = re.compile(r"(regenera\w+|fast healing|szybkie leczenie) ([1-9]\d{0,2})(?: \(([^()]*)\))?")
_BANES = re.compile(r"[a-z, ]+ deal normal damage to [a-z' ]+|[a-z' ]+ takes? normal damage from [a-z, ]+")
_IMMUNITIES = {
    "sleep": "sleep", "paralysis": "paralyzed", "petrification": "petrified", "stunning": "stunned",
    "charm": "charm", "fear": "fear", "disease": "disease", "mind-affecting": "mind",
    "energy drain": "energy-drain", "death effects": "death", "polymorph": "polymorph",
}  # fmt: skip
_ON_THE_SHEET = re.compile(
    r"damage reduction|dr\b|(?:spell |turn )?resist|sr\b|immun(?!ity to magic)|vulnerab|regenera"
    r"|fast healing|\W*\d|(?:also )?see text|(?:improved )?(?:evasion|uncanny dodge)|rock throwing"
    r"|sneak attack|(?:and|or) |(?!swarm|incorporeal|dwarf)\w+ (?:traits|subtype)"
)
_MINOR = re.compile(
    r"vision|scent|blindsense|blindsight|tremorsense|telepathy|empathy|tongues|see in darkness"
    r"|keen |speak with"
)


def with_specials(
    sheet: Sheet, fields: Mapping[str, str], entries: list[BlockEntry], riders: Mapping[str, Sequence[str]]
) -> Sheet:
    """`riders` are the words after "plus" in each attack's line, by the attack's name."""
    qualities = simple("; ".join(fields.get(each, "") for each in ("special_qualities", "hp", "immunities")))
    texts = {simple(each.name): each.text for each in entries}
    sheet = replace(
        sheet,
        features=(*sheet.features, *_with_figures(qualities, fields, texts)),
        immunities=tuple(dict.fromkeys((*sheet.immunities, *_immunities(fields)))),
    )
    # A pounce needs to know of the rake.
    listed = sorted(_listed(fields, entries), key=lambda each: each[0].lower() == "pounce")
    for name, item, is_attack in listed:
        on = tuple(attack for attack, words in riders.items() if any(name.lower() in each for each in words))
        special = Special(name, item, texts.get(simple(name), ""), sheet, on)
        is_list = re.match("spell|psionics", name.lower())
        if is_list and (with_spells := spell_lists_35.with_spells(special, sheet)):
            sheet = with_spells
        elif read := _read(special) or _reminder(special, is_attack=is_attack):
            sheet = _with(sheet, read, special)
    counters = {key(each.name): each for each in sheet.counters}
    return _constricting(replace(sheet, counters=tuple(counters.values())))


def _listed(fields: Mapping[str, str], entries: list[BlockEntry]) -> list[tuple[str, str, bool]]:
    """Lists each special's name, its words in the table, and whether it is an attack."""
    found: dict[str, tuple[str, str, bool]] = {}
    for field in ("special_attacks", "special_qualities"):
        for item in re.findall(r"(?:[^,;()]|\([^()]{0,200}\)){1,300}", fields.get(field, "")):
            said = simple(item).strip(" .")
            own = (each.name for each in entries if each.name and said.startswith(simple(each.name)))
            name = bare_name(max(own, key=len, default=re.split(r"[(\d+]", item)[0].strip().capitalize()))
            if slug(name) and not cells.is_nothing(item) and not _ON_THE_SHEET.match(said):
                found.setdefault(key(name), (name, said, field == "special_attacks"))
    return list(found.values())[:_MOST_SPECIALS]


def _with_figures(qualities: str, fields: Mapping[str, str], texts: Mapping[str, str]) -> Iterator[Feature]:
    """Makes the qualities that one figure gives: spell and turn resistance, regeneration and fast healing."""
    for name, pattern in _FIGURES.items():
        stated = (
            f"{qualities}; sr {fields.get('spell_resistance', '')}; {simple(fields.get('resistances', ''))}"
        )
        if found := re.search(pattern, f"{stated}; {simple(fields.get('saves', ''))}"):
            yield well_known(name, amount=int(found[found.lastindex or 1]))
    for kind, (amount, aside) in {each[0]: each[1:] for each in _HEALS.findall(qualities)}.items():
        if not kind.startswith("regenera"):
            yield fast_healing(int(amount))
            continue
        text = next((each for name, each in texts.items() if name.startswith("regenera")), "")
        first = aside or simple(text).partition(".")[0]
        banes = tuple(dict.fromkeys(filter(None, map(damage_type, re.findall("[a-z]+", first)))))
        feature = structs.replace(regeneration(int(amount), banes), source=text)
        is_whole = (
            banes and (aside or _BANES.fullmatch(first)) and not re.search("silver|good|evil|iron", first)
        )
        yield feature if is_whole else _reminding(feature)


def _immunities(fields: Mapping[str, str]) -> Iterator[Resistance]:
    """Reads the conditions in `immunity to fire, sleep, and paralysis`, up to the next quality."""
    qualities = simple(f"{fields.get('special_qualities', '')}; immune {fields.get('immunities', '')}")
    for listed in re.split(r"\b(?:immunity|immunities|immune) (?:to )?", qualities)[1:]:
        for item in filter(None, re.split(r",? and |, ", listed.partition(";")[0].strip(" ."))):
            word = next((each for each in _IMMUNITIES if re.fullmatch(f"{each}(?: effects)?", item)), None)
            if word:
                yield Resistance(_IMMUNITIES[word])
            elif not damage_type(item) and " " in item.removeprefix("critical "):
                break


def _reminding(feature: Feature) -> Feature:
    reminder = RemindStep(text=SEE_TEXT)
    return (
        feature if reminder in feature.steps else structs.replace(feature, steps=(*feature.steps, reminder))
    )


def _by_name(special: Special) -> ReadSpecial | None:
    """Finds one that has no figures."""
    name = special.name.capitalize().replace("Incorporeal traits", "Incorporeal")
    if name not in templates() or "$" in str(templates()[name]) or "steps" in templates()[name]:
        return None
    # Each golem has spells that work on it all the same.
    return ReadSpecial(well_known(name), is_whole=name != "Immunity to magic" or len(special.sentences) < 2)


def _read(special: Special) -> ReadSpecial | None:
    known = _READERS.get(special.name.lower())
    others = (_by_name, afflictions_35.read_disease, afflictions_35.read_power, saves_35.read_save)
    for reader in [known] if known else others:
        with suppress(Refusal):
            if read := reader(special):
                for each in (read.feature, *read.more):
                    validation.check(each, special.name, (*saves_35.CONDITIONS, "charging"))
                return read
    return None


def _reminder(special: Special, *, is_attack: bool) -> ReadSpecial | None:
    """Makes a feature that only comes up at its moment. A quality with no text stays in the notes alone."""
    if _MINOR.search(special.name.lower()) or not (is_attack or special.text or "swarm" in special.listed):
        return None
    trigger = saves_35.trigger_of(special) or (Trigger.USE if is_attack else Trigger.ALWAYS)
    on = saves_35.carriers(special) if trigger is Trigger.HIT else ()
    return ReadSpecial(Feature(name=special.name, trigger=trigger), on)


def _with(sheet: Sheet, read: ReadSpecial, special: Special) -> Sheet:
    feature = structs.replace(read.feature, name=special.name, source=special.text or special.listed)
    own = [each for each in read.more if each.trigger is not Trigger.HIT]
    riders = [each for each in read.more if each not in own]
    if not read.is_whole and feature.steps:
        feature = _reminding(feature)
    elif not read.is_whole:
        own.append(Feature(name=special.name, source=special.text))
    names = {each.name for each in sheet.attacks}
    attacks = [*sheet.attacks, *(each for each in read.attacks if each.name not in names)][: limits.ATTACKS]
    return replace(
        sheet,
        attacks=tuple(
            replace(each, features=(*each.features, feature, *riders)) if each.name in read.on else each
            for each in attacks
        ),
        features=(*sheet.features, *[feature] * (not read.on), *own),
        counters=(*sheet.counters, *read.counters),
    )


def _constricting(sheet: Sheet) -> Sheet:
    """Has an improved grab constrict at once, and in place of its own damage afterwards."""
    constrict = next((each for each in sheet.features if each.id == "constrict" and each.steps), None)
    if not constrict:
        return sheet

    def joined(each: Feature) -> Feature:
        return (
            holds_35.with_constriction(each, constrict) if each.id == "improved-grab" and each.steps else each
        )

    return replace(
        sheet,
        attacks=tuple(replace(each, features=tuple(map(joined, each.features))) for each in sheet.attacks),
        features=tuple(each for each in sheet.features if each.id != "grapple-damage"),
    )
