"""5etools' tags, such as `{@hit 5}`, as the words that its pages show. They turn up in notes too."""

import re

_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,2000})\}")
_DEEPEST = 6
_FIXED = {
    "h": "Hit: ", "m": "Miss: ", "hom": "Hit or Miss: ", "actSaveSuccess": "Success:",
    "actTrigger": "Trigger:", "actResponse": "Response: ", "actSaveSuccessOrFail": "Failure or Success:",
}  # fmt: skip
_ABILITIES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence",
              "wis": "Wisdom", "cha": "Charisma"}  # fmt: skip
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
_SHOWN_AT = {"dice": 1, "damage": 1, "d20": 1, "hit": 1, "chance": 1, "scaledice": 4, "scaledamage": 4,
             "classFeature": 5, "subclassFeature": 7, "deity": 3, "card": 3, "quickref": 4}  # fmt: skip
"""Where a tag keeps the words to show in its place, if not as its third part."""
_FIRST_SHOWN = (
    "filter",
    "link",
    "book",
    "adventure",
    "footnote",
    "5etools",
    "color",
    "area",
    "help",
    "style",
)


def untagged(text: str) -> str:
    for _ in range(_DEEPEST):
        if "{@" not in text:
            break
        text = _TAG.sub(_shown, text)
    return text


def _shown(tag: re.Match[str]) -> str:
    name, parts = tag[1], [each.strip() for each in tag[2].split("|")]
    first = parts[0]
    match name:
        case "atk" | "atkr":
            reach = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in first)
            kind = "Weapon " if "w" in first else "Spell " if "s" in first else ""
            return f"{reach} Attack Roll:" if name == "atkr" else f"{reach} {kind}Attack:".strip()
        case "hit" | "d20" if first.isdecimal():
            return f"+{first}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return f"(Recharge {first or 6}-6)".replace("6-6", "6")
        case "actSave":
            return f"{_ABILITIES.get(first, first)} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')}Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
        case "chance" if not "".join(parts[1:2]):
            return f"{first} percent"
        case "skillCheck" | "savingThrow" | "ability" if not parts[1:]:
            figure = first.rpartition(" ")[2]
            return f"+{figure}" if figure.isdecimal() and name != "ability" else figure
        case "hitYourSpellAttack":
            return first or "your spell attack modifier"
        case "dcYourSpellSave":
            return first or "your spell save DC"
    # The dice that are rolled count for more than the words shown for them.
    is_rolled = name == "damage" and not re.search(r"\dd\d", "".join(parts[1:2]))
    place = 0 if name in _FIRST_SHOWN or is_rolled else _SHOWN_AT.get(name, 2)
    return _FIXED.get(name) or "".join(parts[place : place + 1]) or first
