"""What the structured formats share, once an entry has been mapped on to a stat block."""

import re
from collections.abc import Iterable

from gm_screen.domain.creature import PARTY, ClassLevel
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.importers.native.class_levels import shared_levels
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.convert.creature import to_creature
from gm_screen.importers.statblock.layout_5e import split_run_on_attacks
from gm_screen.importers.statblock.model import FIFTH, StatBlock
from gm_screen.srd.edition import Edition

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SECTIONS = {
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "legendary_actions",
    "lair": "lair_actions",
}
AFTER_A_REST = "Recharges after a Short or Long Rest"
_SMALL_FOLK = re.compile(r"(?i)halfling|gnome|goblin\b|kobold|nizio|gnom")


def monster(block: StatBlock, edition: Edition, guesses: Iterable[Message] = ()) -> ImportedCreature:
    fields, remarks = {name: text for name, text in block.fields.items() if text}, list(guesses)
    if "size" not in fields:
        fields["size"] = "small" if _SMALL_FOLK.search(fields.get("type", "")) else "medium"
        remarks.append(message("size-guessed", term=fields["size"]))
    # Files merged from several books can list an action twice.
    features = list(dict.fromkeys(part for each in block.features for part in split_run_on_attacks(each)))
    found = to_creature(replace(block, fields=fields, features=features), edition)
    return replace(found, remarks=(*remarks, *found.remarks))


def character(
    block: StatBlock, classes: tuple[ClassLevel, ...], edition: Edition, guesses: Iterable[Message] = ()
) -> ImportedCreature:
    """Converts a block to a party member, with class levels in place of Hit Dice."""
    dice = {"hit_dice": f"{sum(each.level for each in classes)}d{classes[0].hit_die}"} if classes else {}
    found = monster(replace(block, fields=block.fields | dice), edition, guesses)
    sheet, remarks = found.creature.sheet, found.remarks
    if not classes:
        remarks += (message("class-unknown"),)
    else:
        sheet = replace(sheet, classes=classes, hit_dice=0, hit_die=8)
        # Unarmoured Defense and spells raise an AC too, and the rules derive those themselves.
        if sheet.natural_armour and "natural" not in block.fields["ac"].lower():
            sheet = replace(sheet, natural_armour=0)
            remarks += (message("ac-unexplained", text=block.fields["ac"]),)
    return replace(found, creature=replace(found.creature, sheet=sheet, side=PARTY), remarks=remarks)


def classes_named(text: str, levels: str, edition: Edition, guesses: list[Message]) -> tuple[ClassLevel, ...]:
    """Finds the SRD classes in `Hill Dwarf Cleric` or `Elf Ranger 5 / Rogue 2`.

    `levels` is the field for the level, which may hold `7`, `3/2` or `Wizard 7`.
    """
    found: dict[str, int] = {}
    for name, own in re.findall(
        r"([^\W\d]+)(?: ?\([^()]{0,40}\))? ?(\d{0,2})", f"{text[:300]}; {levels[:300]}"
    ):
        if class_id := edition.class_names.find(name):
            found[class_id] = int(own or 0) or found.get(class_id, 0)
    counts = levels_in(levels)
    if len(counts) == len(found):
        found = {name: own or count for (name, own), count in zip(found.items(), counts, strict=True)}
    elif unstated := [name for name, own in found.items() if not own]:
        found |= zip(unstated, shared_levels(sum(counts) - sum(found.values()), len(unstated)), strict=True)
        if counts and len(unstated) > 1:
            guesses.append(message("levels-shared", text=text, n=sum(found.values())))
    names = edition.class_names.entries
    guesses += (
        message("assumed-level-one", text=names[name].name("en")) for name, n in found.items() if n < 1
    )
    return tuple(ClassLevel(name, max(n, 1), edition.classes[name].hit_die) for name, n in found.items())


def levels_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"(?<![\d.])\d{1,2}(?!\d)", text[:300])]


def damage_text(dice: Dice, kind: str) -> str:
    """Words damage as a stat block does: `7 (2d6) fire damage`."""
    amount = f"{max(int(dice.average), 0)} ({dice})" if dice.groups else str(max(dice.modifier, 0))
    return " ".join(filter(None, (amount, kind, "damage")))


def with_limit(name: str, limit: str) -> str:
    """Adds a limit to a feature's name, unless the name has one already."""
    return f"{name} ({limit})" if limit and not re.search(r"(?i)\(.*(recharge|/ ?day|rest)", name) else name


def recharge(lowest: int | str) -> str:
    return f"Recharge {lowest}-6".replace("6-6", "6")


def spell_level(level: int, slots: int | None, spells: str) -> str:
    """Words one line of a list of spells: `2nd level (3 slots): blur`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(level, "th")
    heading = f"{level}{ending} level{f' ({slots} slots)' * bool(slots)}" if level else "Cantrips"
    return f"{heading}: {spells}".strip()


def require_fifth(edition: Edition) -> None:
    if edition.name != FIFTH:
        raise Refusal("other-edition", found=FIFTH, played=edition.name)
