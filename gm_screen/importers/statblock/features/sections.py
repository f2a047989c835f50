"""Which entries of a block are features: one may list several, and lore is none."""

import re
from collections.abc import Iterator

from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.model import BlockEntry

_CHOICE = re.compile(r"one of the following(?: (?:\w+ )?(?:breath|exhalation)|:)|jednego z \w+ zion")
_OWN_NAME = re.compile(
    r"(?:\n[\s*_-]{0,8}|(?<=[.:]) ?(?=[A-Z][\w ]{1,40}Breath\.))("
    r"(?:[A-Z][\w'-]{1,20} ){0,3}[A-Z]\w{2,20})\.[*_]{0,3} "
)
_LAIR = re.compile(r"lair action|initiative count|akcj\w+ (?:leza|legowiska)")
_BULLET = re.compile(r"\n[\s*•-]{0,6}| ?• ?")
LAIR_ACTION = "Lair action"


def offers_choice(entry: BlockEntry) -> bool:
    """Whether an entry only introduces the options that follow it, which share its limit."""
    return bool(_CHOICE.search(simple(entry.text[:200]))) and not re.search(r"\d", entry.text)


def is_option(entry: BlockEntry, choice: str) -> bool:
    return f"({choice})" in entry.name or bool(re.search("breath|zion|oddech", simple(entry.name)))


def separated(entries: list[BlockEntry]) -> Iterator[BlockEntry]:
    """Gives each of several options, and each item in a list of lair actions, an entry of its own."""
    for entry in entries:
        opening = simple(entry.text[:300])
        if _CHOICE.search(opening):
            first, *parts = _OWN_NAME.split(entry.text)
            yield BlockEntry(entry.section, entry.name, first.strip())
            for name, text in zip(parts[::2], parts[1::2], strict=True):
                yield BlockEntry(entry.section, f"{name} ({bare_name(entry.name)})", text.strip())
        elif entry.section == "lair_actions" and "initiative count" in opening:
            first, *items = filter(None, map(str.strip, _BULLET.split(entry.text)))
            yield BlockEntry(entry.section, "", first)
            for number, text in enumerate(items):
                own = re.match(r"((?:[A-Z][\w'-]{1,20} ?){1,4})\. ", text)
                name = own[1] if own else f"{LAIR_ACTION} {chr(ord('A') + number % 26)}"
                yield BlockEntry(entry.section, name, text[own.end() if own else 0 :])
        else:
            yield entry


def without_lore(entries: list[BlockEntry]) -> Iterator[BlockEntry]:
    """Leaves out preambles, and what stands under a heading that is not that of the lair's actions."""
    in_lair = True
    for entry in entries:
        if entry.section == "lair_actions" and not entry.name and entry.text:
            in_lair = bool(_LAIR.search(simple(entry.text[:300])))
        is_preamble = re.search(r"(?i)legendary action|akcji legendarn", entry.name)
        if entry.name and entry.text and not is_preamble and (in_lair or entry.section != "lair_actions"):
            yield entry
