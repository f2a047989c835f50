"""A creature's lists of spells."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct, field

from gm_screen.domain.creature import Resource
from gm_screen.domain.features.model import Feature, KnownSpell, Trigger
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd.glossary import Glossary
from gm_screen.srd.spells import Spell, built_in_spells

_CASTING = re.compile(r"spell ?casting|rzucanie (?:czarow|zaklec)|czarowanie|psionics")
_LIST = re.compile(
    r"(?:(?P<cantrips>cantrips?|sztuczki)(?: ?\([^()]{0,20}\))?|(?P<free>at[ -]will|constant|dowolnie|na "
    r"zyczenie|bez ograniczen|do woli)"
    r"|(?P<daily>\d{1,2}) ?/ ?(?:day|dzien)(?: each| kazd\w+)?"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th|\.)?[ -](?:level|krag|poziom)"
    r"(?: ?\([^()]{0,30}\))?) ?:"
)
_ONE_SPELL = re.compile(r"can (?:innately )?cast (?:the )?([a-z' ]{1,40}?)(?: spell)?(?: \(|,|\.| at will)")
_MOST_SPELLS = 100


class Spellbook(Struct):
    spells: list[KnownSpell] = field(default_factory=list)
    counters: list[Resource] = field(default_factory=list)
    reminders: list[Feature] = field(default_factory=list)
    """One for each spell that the edition lacks."""


def spells() -> dict[str, Spell]:
    return built_in_spells("srd51")


@cache
def _names() -> Glossary:
    return Glossary(spells().items())


def find_spell(name: str) -> str | None:
    """Finds a spell's id, with or without the name of the wizard who made it."""
    plain = name.replace("'", "").replace("/", " ")
    return _names().find(name) or _names().find(plain) or _names().find(name.partition("'s ")[2] or name)


def is_spell_list(entry: BlockEntry) -> bool:
    return bool(_CASTING.search(simple(entry.name)) and next(_lists(entry), None))


def _lists(entry: BlockEntry) -> Iterator[tuple[dict[str, str | None], str]]:
    """Gives each list's heading and its text."""
    text = simple(re.sub(r"\n\s*-?|<br>|&emsp;", " ; ", entry.text[:3000]))
    headings = list(_LIST.finditer(text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        listed = text[heading.end() : following.start() if following else None].lstrip(" ;")
        yield heading.groupdict(), re.split(r";|\.(?: |$)| the \w+ casts", listed)[0]
    if not headings and (one := _ONE_SPELL.search(text)):
        daily = re.search(r"(\d) ?/ ?day", simple(entry.name))
        yield {"daily": daily[1] if daily else None, "free": "at will"}, one[1]


def read_spells(entry: BlockEntry, sheet_dc: int | None, book: Spellbook) -> None:
    stated = re.search(r"\bdc (\d\d?)", simple(entry.text))
    dc = int(stated[1]) if stated and int(stated[1]) != sheet_dc else None
    for heading, listed in _lists(entry):
        is_innate = bool(heading["free"] or heading["daily"])
        for item in re.findall(r"(?:[^,()]|\([^()]{0,90}\)){1,150}", listed)[:_MOST_SPELLS]:
            name = re.sub(r"^(?:and|or) |[^a-z'/ -]", "", item.partition("(")[0].strip()).strip(" -")
            if not name:
                continue
            id_ = find_spell(name)
            title = spells()[id_].names[0] if id_ else name[:40].capitalize()
            if heading["daily"]:
                book.counters.append(Resource(title, max(1, int(heading["daily"]))))
            if id_:
                raised = re.search(r"level ([1-9]) version|([1-9])\w\w[ -]level", item)
                slot = int(raised[1] or raised[2]) if raised else None
                book.spells.append(KnownSpell(spell=id_, innate=is_innate, dc=dc, slot=slot))
            else:
                uses, slot = title * bool(heading["daily"]), int(heading.get("level") or 0)
                book.reminders.append(
                    Feature(name=title, trigger=Trigger.USE, uses=uses, slot=slot, source=item.strip())
                )
