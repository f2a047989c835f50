"""Values from other programs' files, where any field may be missing or of another kind than usual."""

import html
import json
import re
from typing import Any

from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.numbers import plain
from gm_screen.importers.statblock.tags import untagged

_LABELS = ("name", "Name", "value", "Value", "key")
_BREAK = re.compile(r"(?i)</(?:p|div|li|tr|h\d|section)>|<br ?/?>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")


def at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def first(entry: Any, *names: str) -> Any:
    """Gives the first of these fields that holds something."""
    return next((value for name in names if (value := at(entry, name)) not in (None, "", [], {})), None)


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [each for each in value if each is not None]
    return [] if value in (None, "", {}) else [value]


def unpacked(value: Any, field: str) -> Any:
    """Parses JSON that was stored as a string inside JSON."""
    if not isinstance(value, str) or not re.match(r"\s*(?:[\[{]|null\s*$)", value):
        return value
    try:
        return json.loads(value, strict=False)
    except (ValueError, RecursionError):
        raise Refusal("field-of-wrong-kind").at(message("in-field", field=field)) from None


def text(value: Any, between: str = ", ") -> str:
    match value:
        case None | bool():
            return ""
        case dict():
            return text(first(value, *_LABELS), between)
        case list():
            return between.join(filter(None, (text(each, between) for each in value)))
        case float() if value.is_integer():
            return str(int(value))
    return re.sub("[\0\ud800-\udfff]", "\ufffd", str(value)).strip()


def number(value: Any) -> int | None:
    match = re.match(r"([+-]?) ?(\d{1,9})(?![\d/dk])", plain(text(value)))
    return int(match[1] + match[2]) if match else None


def prose(value: Any) -> str:
    """Gives a value as text without HTML or Markdown emphasis."""
    bare = html.unescape(_TAG.sub("", _BREAK.sub("\n", untagged(text(value, "\n")))))
    bare = re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", bare)
    return "\n".join(" ".join(line.split()) for line in bare.splitlines() if line.strip())


def bonuses(totals: dict[str, Any]) -> str:
    """Words bonuses as `Dex +5, Wis +3`."""
    numbers = {name: number(value) for name, value in totals.items()}
    return ", ".join(
        f"{name.replace('_', ' ').title()} {value:+}" for name, value in numbers.items() if value is not None
    )


def speeds(modes: dict[str, Any], unit: str = "ft.") -> str:
    """Words speeds as `30 ft., fly 60 ft. (hover)`."""
    found = {mode: number(value) for mode, value in sorted(modes.items(), key=lambda each: each[0] != "walk")}
    in_metres = {mode: text(value) for mode, value in modes.items() if re.search(r"\d ?m", text(value))}
    parts = [
        f"{mode} {in_metres.get(mode, f'{feet} {unit}')}".removeprefix("walk ")
        for mode, feet in found.items()
        if feet or (feet == 0 and mode == "walk")
    ]
    return ", ".join(parts) + " (hover)" * bool(parts and modes.get("hover"))


def challenge(value: Any) -> str:
    rating = re.sub(r"\.0+$|(?<=\.\d)0+$|(?<=\.\d\d)0+$", "", text(value))
    return {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}.get(rating, rating)
