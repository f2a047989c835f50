"""Reads a 3.5 creature's spell-like abilities, and its spells known or prepared."""

import re
from functools import cache

from gm_screen.domain.creature import Reset, Resource, Sheet
from gm_screen.domain.features.model import Feature, KnownSpell, Trigger
from gm_screen.domain.structs import replace
from gm_screen.importers.statblock.convert.special_35 import Special
from gm_screen.srd.glossary import Glossary
from gm_screen.srd.spells import built_in_spells

_HEADING = re.compile(
    r"\b(?:(?P<free>at will|always active|constant)|(?P<daily>\d{1,2}) ?/ ?(?P<period>day|week|month|year)"
    r"|(?P<level>\d)(?:st|nd|rd|th)?"
    r"(?: \((?:at will|(?P<slots>\d{1,2})(?:/day)?)\))?) ?[-:] ?(?!level)(?=[a-z])"
)
_SLOTS = re.compile(r"\((\d{1,2}(?:/\d{1,2}){0,9})[;,] [a-z ]*dc (\d\d?) ?\+")
_LEVEL = re.compile(r"(?:caster level|\bcl) (\d\d?)|as an? (\d\d?)\w\w-level|as (\d\d?)\w\w-level")
_MOST_SPELLS = 100


@cache
def _names() -> Glossary:
    return Glossary(built_in_spells("srd35").items())


def with_spells(special: Special, sheet: Sheet) -> Sheet | None:
    """Adds the spells that it lists. One that the edition lacks is a reminder, which still spends its use."""
    text, slots = special.prose, _SLOTS.search(special.prose)
    headings = list(_HEADING.finditer(text))
    spells, reminders = list(sheet.spells), []
    counts = map(int, slots[1].split("/")[1:]) if slots else ()
    counters = [Resource(f"Slot {level}", count) for level, count in enumerate(counts, 1) if count]
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        listed = re.split(
            r"[.;](?![^()]*\))", text[heading.end() : following.start() if following else None]
        )[0]
        level = int(heading["level"] or 0)
        items = re.findall(r"(?:[^,()]|\([^()]{0,120}\)){1,200}", listed)[:_MOST_SPELLS]
        if level and not slots and (heading["slots"] or "prepared" in special.name.lower()):
            copies = (int(each[1]) if (each := re.search(r"\(([1-9])[,)]", item)) else 1 for item in items)
            counters.append(Resource(f"Slot {level}", max(1, int(heading["slots"] or sum(copies)))))
        for item in items:
            name = re.sub(r"^(?:and|or) |[^a-z'/ ]", "", item.partition("(")[0].strip()).strip()
            if not re.search("[a-z]", name):
                continue
            # A domain's spell is marked with a raised D, which copies as a letter.
            id_ = _names().find(name) or _names().find(name.removesuffix("d"))
            title = built_in_spells("srd35")[id_].names[0] if id_ else name[:40].capitalize()
            if heading["daily"]:
                reset = Reset.DAY if heading["period"] == "day" else Reset.NEVER
                counters.append(Resource(title, max(1, int(heading["daily"])), reset))
            stated = re.search(r"dc (\d\d?)", item)
            dc = int(stated[1]) if stated else int(slots[2]) + level if slots and heading["level"] else None
            if id_:
                slot = level if heading["level"] and level != built_in_spells("srd35")[id_].level else None
                spells.append(KnownSpell(spell=id_, innate=not heading["level"], dc=dc, slot=slot))
            else:
                uses = title * bool(heading["daily"])
                reminders.append(
                    Feature(name=title, trigger=Trigger.USE, uses=uses, slot=level, source=item.strip())
                )
    if not headings:
        return None
    caster = _LEVEL.search(text)
    level_of = {"caster_level": int(caster[caster.lastindex or 1])} if caster else {}
    return replace(
        sheet,
        spells=tuple(dict.fromkeys(spells)),
        features=(*sheet.features, *reminders),
        counters=(*sheet.counters, *counters),
        overrides=level_of | sheet.overrides,
    )
