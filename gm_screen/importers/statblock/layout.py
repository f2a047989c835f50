"""What both editions' layouts share: wrapped lines, the name, and the line of size and type."""

import re

from gm_screen.importers.statblock import labels
from gm_screen.importers.statblock.convert import attack_prose

_BROKEN_OFF = re.compile(
    r"(?:[,;+/]|\b(?:and|or|plus|touch|footed|DC|DR|SR|resistance|reduction|regeneration|healing"
    r"|Str|Dex|Con|Int|Wis|Cha))$"
)


def joined(parts: list[str]) -> str:
    """Joins wrapped lines, and the words that were broken at a line's end."""
    text = re.sub(
        r"(?<=[^\W\d]{2})-\x01(?=[a-ząćęłńóśźż]{2})", "", "\x01".join(each.strip() for each in parts)
    )
    return "\n".join(" ".join(each.split()) for each in text.replace("\x01", " ").split("\x02")).strip()


def titled(name: str) -> str:
    # A group's heading may run into the name of its first member.
    name = re.sub(r"^(\w+ \w+) (?=\w+ \1$)", "", name[:200])
    # A PDF may set a word's last letter apart.
    name = re.sub(r"(?<=[a-z]{3}) (?=[b-z]$)", "", " ".join(name.split()).strip(" :,"))
    return re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), name.lower()) if name.isupper() else name


def _kind(text: str) -> dict[str, str]:
    """Splits `Medium or Small humanoid (any race), any alignment` in three."""
    # Level Up puts a rank before the size, and the XP after the type.
    text = re.sub(r"(?i)^(?:(?:legendary|elite|mythic) )+| [\d,]+ XP$", "", " ".join(text.split())[:300])
    size = labels.SIZE.search(attack_prose.simple(text))
    if not size:
        return {}
    more = re.match(r"(?i)(?: (?:or|lub|to) \w+|/\w+)?", text[size.end() :])
    end = size.end() + (more.end() if more else 0)
    kind, *alignment = re.split(r",(?![^()]*\))", text[end:].strip(" ,"), maxsplit=1)
    return {
        "size": text[size.start() : end],
        "type": kind.strip(),
        "alignment": "".join(alignment).strip() or text[: size.start()].strip(" ("),
    }


def with_kind(fields: dict[str, str], size_line: str) -> dict[str, str]:
    values = _kind(size_line or fields.get("size", ""))
    return {key: text for key, text in (fields | {k: v for k, v in values.items() if v}).items() if text}


def is_open(parts: list[str] | None) -> bool:
    """Whether a field's lines break off in the middle of an item."""
    if parts is None:
        return False
    last = parts[-1].rstrip()
    return not last or bool(_BROKEN_OFF.search(last[-20:])) or last.count("(") > last.count(")")
