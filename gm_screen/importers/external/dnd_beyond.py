"""Maps a D&D Beyond character to a sheet. Its file holds what was chosen, and the rules derive the totals."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Attack, ClassLevel, DamagePart, Gear, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, message
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import plain, within
from gm_screen.domain.structs import replace
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, text
from gm_screen.importers.notation import cells
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import skills_of

_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large"}
_SHIELD, _RANGED = 4, 2
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons"}
_DEFENCES = {"resistances": "resistance", "immunities": "immunity", "vulnerabilities": "vulnerability"}
_USUAL_MOST = 20
_OWN_NAME, _PACT_WEAPON = 8, (28, 29)
_WORDS_ONLY = (_OWN_NAME, 9, 16, 18, 19, 22)
"""The kinds of a player's own values that change no figure: names, notes, costs and weights."""
_PLAIN_CHOICES = re.compile(r"(?i)human|.*ability score.*|weapon mastery.*|dark bargain|.*\(\w+\) mastery")


class _Character(Struct, dict=True):
    source: dict[str, Any]

    @cached_property
    def classes(self) -> list[Any]:
        return sorted(listed(self.source.get("classes")), key=lambda each: not at(each, "isStartingClass"))

    @cached_property
    def level(self) -> int:
        return sum(number(at(each, "level")) or 1 for each in self.classes)

    @property
    def proficiency(self) -> int:
        return (max(self.level, 1) + 7) // 4

    @cached_property
    def in_use(self) -> list[Any]:
        """The items that are worn or held, and attuned if they must be."""
        items = (each for each in listed(self.source.get("inventory")) if at(each, "equipped"))
        return [each for each in items if _works(each) and not at(each, "definition", "isConsumable")]

    @cached_property
    def modifiers(self) -> dict[tuple[str, str], list[Any]]:
        """Those that always hold, by type and subtype. The file lists the items in the pack too."""
        held = {text(at(each, "definition", "id")) for each in self.in_use}
        later = {
            text(at(feature, "definition", "id"))
            for each in self.classes
            if not at(each, "isStartingClass") and at(self.classes[0], "isStartingClass")
            for feature in listed(at(each, "classFeatures"))
        }
        found: dict[tuple[str, str], list[Any]] = {}
        for origin, group in mapping(self.source.get("modifiers")).items():
            for each in listed(group):
                owner, kind = text(at(each, "componentId")), _id(at(each, "subType"))
                is_lost = origin == "class" and owner in later and at(each, "availableToMulticlass") is False
                is_always = not text(at(each, "restriction")) or kind.endswith("-score")
                if kind and is_always and not is_lost and (origin != "item" or owner in held):
                    found.setdefault((_id(at(each, "type")), kind), []).append(each | {"origin": origin})
        return found

    def values(self, kind: str, subtype: str) -> list[int]:
        fitting = self.modifiers.get((kind, subtype), ())
        return [number(first(each, "value", "fixedValue")) or 0 for each in fitting]

    @cached_property
    def scores(self) -> dict[str, int | None]:
        def stated(field: str, place: int) -> int | None:
            rows = (each for each in listed(self.source.get(field)) if number(at(each, "id")) == place)
            return number(at(next(rows, None), "value"))

        scores: dict[str, int | None] = {}
        for place, (ability, name) in enumerate(zip(ABILITIES, common.SCORES, strict=True), 1):
            if (base := stated("stats", place)) is None:
                scores[ability] = None
                continue
            raised = self.modifiers.get(("bonus", "ability-score-maximum"), ())
            most = _USUAL_MOST + sum(
                number(each.get("value")) or 0 for each in raised if each.get("statId") == place
            )
            total = min(base + sum(self.values("bonus", f"{name}-score")), max(base, most))
            total = max([total + (stated("bonusStats", place) or 0), *self.values("set", f"{name}-score")])
            scores[ability] = stated("overrideStats", place) or total
        return scores

    def modifier(self, ability: str) -> int:
        return ((self.scores[ability] or 10) - 10) // 2

    @cached_property
    def own_values(self) -> dict[tuple[int | None, str], Any]:
        """What the player typed over the site's figures, by its kind and the id of what it changes."""
        rows = listed(self.source.get("characterValues"))
        return {(number(at(each, "typeId")), text(at(each, "valueId"))): at(each, "value") for each in rows}


def _works(item: Any) -> bool:
    return bool(at(item, "isAttuned") or not at(item, "definition", "canAttune"))


def _id(name: Any) -> str:
    """Spells a name as the site's ids do: `crossbow-hand`."""
    return "-".join(re.findall(r"\w+", plain(text(name)).lower()))


def _name(entry: Any) -> str:
    return text(at(entry, "definition", "name"))


def recognises(entry: Any) -> bool:
    return "baseHitPoints" in mapping(entry) and isinstance(entry.get("stats"), list)


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    hero, race, remarks = _Character(entry), mapping(entry.get("race")), list[Message]()
    classes = tuple(_classes(hero, edition))
    gained = hero.level * (hero.modifier("con") + sum(hero.values("bonus", "hit-points-per-level")))
    points = sum(number(entry.get(each)) or 0 for each in ("baseHitPoints", "bonusHitPoints")) + gained
    fields = {
        "size": text(race.get("size")) or _SIZES.get(number(race.get("sizeId")) or 0, ""),
        "type": f"humanoid ({text(race.get('fullName'))})",
        "ac": str(10 + hero.modifier("dex")),
        "hp": text(entry.get("overrideHitPoints") or max(1, points)),
        "speed": json_values.speeds(mapping(at(race, "weightSpeeds", "normal"))),
        **{ability: text(score) for ability, score in hero.scores.items()},
        **{
            name: "; ".join(sub.replace("-", " ") for kind, sub in hero.modifiers if kind == own)
            for name, own in _DEFENCES.items()
        },
        "languages": ", ".join(sub.title() for kind, sub in hero.modifiers if kind == "language"),
        "race": text(race.get("fullName")),
        "background": _name(entry.get("background")),
    }
    lists = "\n".join(_spell_lists(hero, edition))
    block = StatBlock(
        text(entry.get("name")), FIFTH, fields, [BlockEntry("traits", "Spellcasting", lists)] * bool(lists)
    )
    found = common.character(block, classes, edition)
    sheet = _with_armour(found.creature.sheet, hero, edition, remarks)
    training = {
        id_: 2 if hero.values("expertise", id_) else len(hero.values("proficiency", id_)[:1])
        for id_ in skills_of(edition)
    }
    sheet = replace(
        sheet,
        attacks=tuple({each.name: each for each in _attacks(hero, edition, remarks)}.values())[
            : limits.ATTACKS
        ],
        overrides=_saves(hero, classes, edition),
        skill_ranks={id_: ranks for id_, ranks in training.items() if ranks},
        original={"hp": sheet.original["hp"].partition(" ")[0]},
    )
    typed = [kind for kind, _id in hero.own_values if kind not in (*_WORDS_ONLY, *_PACT_WEAPON)]
    own = ("customActions", "customDefenseAdjustments", "customSpeeds", "customProficiencies")
    if count := len(typed) + sum(len(listed(entry.get(each))) for each in own):
        remarks.append(message("own-values-unread", n=count))
    remarks += (each for each in found.remarks if each.code != "block-no-attacks" or not sheet.attacks)
    creature = replace(found.creature, sheet=sheet, player=one_line(text(entry.get("username"))[:80]))
    return ImportedCreature(creature, tuple(remarks), picks=tuple(dict.fromkeys(_picks(hero, edition))))


def _classes(hero: _Character, edition: Edition) -> Iterator[ClassLevel]:
    within(hero.level, 0, limits.LEVEL)
    for each in hero.classes:
        name, level = one_line(_name(each)), within(number(at(each, "level")) or 1, 1, limits.LEVEL)
        known = edition.class_names.find(name)
        die = edition.classes[known].hit_die if known else number(at(each, "definition", "hitDice")) or 8
        yield ClassLevel(known or name or "?", level, within(die, 2, 20))


def _saves(hero: _Character, classes: tuple[ClassLevel, ...], edition: Edition) -> dict[str, int]:
    """Gives the totals of the proficient saves that its first class does not explain."""
    known = edition.classes.get(classes[0].name) if classes else None
    return {
        f"save_{ability}": hero.modifier(ability) + hero.proficiency
        for ability, name in zip(ABILITIES, common.SCORES, strict=True)
        if hero.values("proficiency", f"{name}-saving-throws") and not (known and ability in known.good_saves)
    }


def _granted(item: Any, kind: str, subtype: str) -> int:
    """Gives an item's own magic bonus."""
    granted = listed(at(item, "definition", "grantedModifiers")) if _works(item) else []
    fitting = (
        each for each in granted if (_id(at(each, "type")), _id(at(each, "subType"))) == (kind, subtype)
    )
    return within(
        sum(number(at(each, "value")) or 0 for each in fitting if not at(each, "restriction")), -20, 20
    )


def _with_armour(sheet: Sheet, hero: _Character, edition: Edition, remarks: list[Message]) -> Sheet:
    for item in listed(hero.source.get("inventory")):
        kind = number(at(item, "definition", "armorTypeId"))
        if not (at(item, "equipped") and (kind or at(item, "definition", "filterType") == "Armor")):
            continue
        names = (text(at(item, "definition", each)) for each in ("baseArmorName", "name"))
        glossary = (
            edition.shield_names if kind == _SHIELD or _name(item) == "Shield" else edition.armour_names
        )
        known = next(filter(None, (cells.find_gear(glossary, each) for each in names)), None)
        bonus = max(0, _granted(item, "bonus", "armor-class"))
        if glossary is edition.shield_names:
            sheet = replace(sheet, shield=Gear(known or glossary.read("shield", "unknown-shield"), bonus))
        elif known:
            sheet = replace(sheet, armour=Gear(known, bonus))
        else:
            cells.leave_to_gm(_name(item), remarks)
    hides = (
        each for each in hero.modifiers.get(("set", "unarmored-armor-class"), ()) if each["origin"] == "race"
    )
    return replace(
        sheet, natural_armour=within(max([0, *(number(each.get("value")) or 0 for each in hides)]), 0, 20)
    )


def _attacks(hero: _Character, edition: Edition, remarks: list[Message]) -> Iterator[Attack]:
    """Yields the weapons, those in hand first. A total is kept only where the rules would derive another."""
    trained = {sub for kind, sub in hero.modifiers if kind == "proficiency"}
    for item in sorted(listed(hero.source.get("inventory")), key=lambda each: not at(each, "equipped")):
        own = mapping(at(item, "definition"))
        if not (dice := text(at(own, "damage", "diceString") or own.get("fixedDamage"))) or not own.get(
            "attackType"
        ):
            continue
        base = text(own.get("type")) or _name(item)
        weapon = cells.find_gear(edition.weapon_names, base) or ""
        title = text(hero.own_values.get((_OWN_NAME, text(at(item, "id"))))) or _name(item)
        magic, is_ranged = _granted(item, "bonus", "magic"), own.get("attackType") == _RANGED
        attack = Attack(
            bare_name(title),
            weapon,
            enhancement=max(0, magic),
            qualities=("magic",) * bool(own.get("magic")),
            extras=tuple(_extras(item, remarks)),
        )
        category = _CATEGORIES.get(number(own.get("categoryId")) or 0)
        kinds = {_id(base), *([category] if category else _CATEGORIES.values())}
        abilities = ["dex"] if is_ranged else ["str", *["dex"] * ("Finesse" in text(own.get("properties")))]
        is_pact = any(hero.own_values.get((kind, text(at(item, "id")))) for kind in _PACT_WEAPON)
        is_hexed = is_pact and any(
            "Hexblade" in text(at(each, "subclassDefinition")) for each in hero.classes
        )
        is_trained = is_pact or not trained.isdisjoint(kinds)
        if weapon and is_trained and not is_hexed and magic >= 0 and edition.weapons[weapon].damage == dice:
            yield attack
            continue
        modifier = max(map(hero.modifier, abilities + ["cha"] * is_hexed)) + magic
        yield replace(
            attack,
            bonus=modifier + hero.proficiency * is_trained,
            damage=Dice.parse(dice).plus(modifier),
            damage_type=damage_type(text(own.get("damageType")).lower()),
            ranged=is_ranged,
        )


def _extras(item: Any, remarks: list[Message]) -> Iterator[DamagePart]:
    for each in listed(at(item, "definition", "grantedModifiers")) if _works(item) else ():
        dice = text(at(first(each, "dice", "die"), "diceString") or at(each, "value"))
        if _id(at(each, "type")) != "damage" or not dice:
            continue
        kind = damage_type(text(at(each, "subType")))
        if proviso := text(at(each, "restriction")):
            remarks.append(message("block-part-unread", text=_name(item), rest=f"{dice} {kind}: {proviso}"))
        else:
            yield DamagePart(Dice.parse(dice), kind)


def _spell_lists(hero: _Character, edition: Edition) -> Iterator[str]:
    """Words the spells that are ready. The rules derive the slots of the classes that they know."""
    levels: dict[int, list[str]] = {}
    preparing = {text(at(each, "id")) for each in hero.classes if at(each, "definition", "spellPrepareType")}
    for book in listed(hero.source.get("classSpells")):
        for each in listed(at(book, "spells")):
            level = number(at(each, "definition", "level")) or 0
            is_ready = at(each, "prepared") or at(each, "alwaysPrepared")
            if is_ready or not level or text(at(book, "characterClassId")) not in preparing:
                levels.setdefault(level, []).append(_name(each))
    held = {text(at(each, "definition", "id")) for each in hero.in_use}
    granted = mapping(hero.source.get("spells"))
    for origin, each in ((origin, each) for origin, group in granted.items() for each in listed(group)):
        level = number(at(each, "definition", "level")) or 0
        if origin == "item" and text(at(each, "componentId")) not in held:
            continue
        if at(each, "limitedUse"):
            is_scaled = at(each, "limitedUse", "useProficiencyBonus")
            uses = hero.proficiency if is_scaled else number(at(each, "limitedUse", "maxUses"))
            yield f"{uses or 1}/day: {_name(each)}"
        else:
            levels.setdefault(level, []).append(_name(each))
    slots: dict[int, int | None] = {}
    if len(hero.classes) == 1 and not edition.class_names.find(_name(hero.classes[0])):
        table = listed(at(hero.classes[0], "definition", "spellRules", "levelSpellSlots"))
        slots = dict(enumerate(map(number, listed(next(iter(table[hero.level :]), None))), 1))
    for level in range(limits.SLOT + 1):
        if level in levels or slots.get(level):
            yield common.spell_level(level, slots.get(level), ", ".join(levels.get(level, ())))


def _picks(hero: _Character, edition: Edition) -> Iterator[str]:
    """Names its race, subclasses, chosen options, feats and magic items."""
    race = hero.source.get("race")
    names = [
        text(first(race, "baseRaceName", "baseName", "fullName")),
        *(_name(each) for each in hero.classes if not edition.class_names.find(_name(each))),
        *(text(at(each, "subclassDefinition")) for each in hero.classes),
        *map(_name, (*listed(at(hero.source, "options", "class")), *listed(hero.source.get("feats")))),
    ]
    for each in hero.in_use:
        # A weapon's or an armour's own bonus is on the sheet already.
        is_gear = at(each, "definition", "filterType") in ("Weapon", "Armor")
        if at(each, "definition", "magic") and not (is_gear and re.search(r"^\+\d |, \+\d$", _name(each))):
            names.append(_name(each))
    return (each for each in names if each and not _PLAIN_CHOICES.fullmatch(each))
