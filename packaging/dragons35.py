"""Makes the true dragons of 3.5, of each colour and age, from resources/bestiary/dragons35.toml."""

import json
from collections.abc import Iterator
from string import Template
from typing import Any

from msgspec import Struct

from gm_screen.domain.creature import SIZES
from gm_screen.domain.dice import Dice
from gm_screen.rules.grim.tables import SIZE_MODIFIER
from gm_screen.rules.sheet_figures import modifier_of
from gm_screen.srd.edition import edition
from gm_screen.srd.glossary import read_resource
from gm_screen.srd.picks import character_options
from monster_entries import Table

_YOUNG_ADULT = 5
_SECONDARY = -5
# Each natural weapon: its name, damage type, halves of Str, and blows in a full attack.
_WEAPONS = (
    ("Bite", "piercing", 2, 1),
    ("Claw", "slashing", 1, 2),
    ("Wing", "bludgeoning", 1, 2),
    ("Tail slap", "bludgeoning", 3, 1),
)
# What lands on those that are so many sizes smaller.
_BODY_ATTACKS = (("Crush", 3), ("Tail sweep", 4))


class _Dragon(Struct, frozen=True):
    book: Table
    colour: Table
    age: int

    def row(self, name: str) -> str:
        return str(self.colour[name].split()[self.age - 1])

    def modifier(self, ability: str) -> int:
        return modifier_of(int(self.row(ability)))

    @property
    def hit_dice(self) -> int:
        return int(self.colour["hit_dice"]) + 3 * (self.age - 1)

    @property
    def size(self) -> Table:
        return dict(self.book["sizes"][self.row("size")])

    @property
    def breath(self) -> str:
        return f"{self.colour['breath']['type'].capitalize()} breath"

    def dc(self, ability: str) -> int:
        return 10 + self.hit_dice // 2 + self.modifier(ability)

    def damage(self, dice: str, halves: int) -> Dice:
        return Dice.parse(dice).plus(self.modifier("str") * halves // 2)


def _attacks(dragon: _Dragon) -> Table:
    bonus = dragon.hit_dice + dragon.modifier("str") + SIZE_MODIFIER[dragon.size["name"]]
    magic = " magic" * (dragon.age >= _YOUNG_ADULT)
    had = list(zip(_WEAPONS, dragon.size["dice"].split(), strict=False))
    attacks = (
        f"{name} {bonus + _SECONDARY * bool(place):+} melee {dragon.damage(dice, halves)} {kind}{magic}"
        for place, ((name, kind, halves, _blows), dice) in enumerate(had)
    )
    routine = (f"{blows} {name}" for (name, _kind, _halves, blows), _dice in had)
    return {"attacks": "; ".join(attacks), "routine": "; ".join(routine)}


def _breaths(dragon: _Dragon) -> Table:
    breath, line, dc = dragon.colour["breath"], dragon.size["line"], dragon.dc("con")
    figures = {"dice": str(Dice.parse(breath["dice"]).times(dragon.age)), "type": breath["type"], "dc": dc}
    reach = {"area": breath["area"], "feet": line if breath["area"] == "line" else line // 2}
    found = {dragon.breath: {"like": "Breath weapon", "figures": figures, "uses": dragon.breath, **reach}}
    if name := dragon.colour.get("gas"):
        gas = json.loads(Template(json.dumps(dragon.book["gases"][name])).substitute(age=dragon.age))
        save = {"kind": "save", "ability": gas["ability"], "dc": dc, "on_failure": [gas["step"]]}
        cone = {"targets": "several", "area": "cone", "feet": line // 2}
        found[name] = {
            "trigger": "use",
            "uses": dragon.breath,
            "tags": gas.get("tags", []),
            "steps": [save],
            **cone,
        }
    return found


def _features(dragon: _Dragon) -> Table:
    found: Table = dict.fromkeys(dragon.colour.get("features", ()), True)
    for (name, smaller), dice in zip(
        _BODY_ATTACKS, dragon.size["dice"].split()[len(_WEAPONS) :], strict=False
    ):
        size = SIZES[SIZES.index(dragon.size["name"]) - smaller]
        found[name] = {"figures": {"dice": str(dragon.damage(dice, 3)), "size": size, "dc": dragon.dc("con")}}
    if dragon.age >= _YOUNG_ADULT:
        figures = {"dc": dragon.dc("cha"), "feet": 30 * dragon.age, "hd": dragon.hit_dice - 1}
        found["Frightful presence"] = {"figures": figures}
    if resistance := int(dragon.row("spell_resistance")):
        found["Spell resistance"] = {"figures": {"amount": resistance}}
    if dragon.age >= dragon.colour.get("changes_shape", len(dragon.book["ages"]) + 1):
        found["Alternate form"] = True
    if unplayed := [each for each in _magic(dragon) if "names" in each]:
        lines = (", ".join(f"{each['names'][at]} ×{each['uses']}" for each in unplayed) for at in (0, 1))
        found["Other magic"] = {
            "gist": [f"{day}: {line}" for day, line in zip(("Each day", "Codziennie"), lines, strict=True)]
        }
    return found | _breaths(dragon)


def _magic(dragon: _Dragon) -> list[Table]:
    return [each for each in dragon.colour["magic"] if each["age"] <= dragon.age]


def _spellcasting(dragon: _Dragon) -> Table:
    """Its slots and spells as a sorcerer, and the spells that it casts by nature."""
    level, charisma, known = (
        int(dragon.row("caster_level")),
        dragon.modifier("cha"),
        edition("srd35.toml").spells,
    )
    slots = character_options("srd35").slots["sorcerer"][level - 1][1:] if level else []
    counters = [f"{dragon.breath}: recharge 5"]
    counters += (
        f"Slot {at}: {count + max(0, (charisma - at) // 4 + 1)}/day" for at, count in enumerate(slots, 1)
    )
    spells: list[dict[str, Any]] = [
        {"spell": each} for ids in dragon.book["spells"][: len(slots)] for each in ids
    ]
    for each in (each for each in _magic(dragon) if "spell" in each):
        spells.append({"spell": each["spell"], "innate": True})
        counters.append(f"{known[each['spell']].names[0]}: {each['uses'] or dragon.age}/day")
    entry: Table = {"counters": "; ".join(counters)}
    if spells:
        entry["spells"] = [each | {"dc": 10 + known[each["spell"]].level + charisma} for each in spells]
        entry["caster_level"] = level or dragon.age
    return entry


def _entry(dragon: _Dragon) -> Table:
    colour, hit_dice, size = dragon.colour, dragon.hit_dice, dragon.size["name"]
    entry: Table = {
        "size": size,
        "type": "dragon",
        "hit_dice": f"{hit_dice}d12",
        "scores": " ".join(
            "10" if each == "dex" else dragon.row(each) for each in ("str", "dex", "con", "int", "wis", "cha")
        ),
        "skills": ", ".join(f"{each} {hit_dice + 3} ranks" for each in ("Listen", "Search", "Spot")),
        "natural_armour": hit_dice - 1,
        **{each: colour[each] for each in ("speed", "immunities", "vulnerabilities") if each in colour},
        "notes": f"Fly {dragon.row('fly')} ft., blindsense",
        "features": _features(dragon),
        "original": {
            "ac": str(9 + hit_dice + SIZE_MODIFIER[size]),
            "hp": str(13 * hit_dice // 2 + hit_dice * dragon.modifier("con")),
            "challenge": dragon.row("challenge"),
        },
    }
    if dragon.age >= _YOUNG_ADULT:
        entry["damage_reduction"] = f"{5 * ((dragon.age - 3) // 2)}/magic"
    return entry | _attacks(dragon) | _spellcasting(dragon)


def dragon_entries() -> Iterator[tuple[str, Table]]:
    """Yield each dragon's name, and its entry as the other creatures' files have it."""
    book = read_resource("bestiary/dragons35.toml")
    for name, colour in book["colours"].items():
        for age, pattern in enumerate(book["ages"], 1):
            yield pattern.format(name).capitalize(), _entry(_Dragon(book, colour, age))
