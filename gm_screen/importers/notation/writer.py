"""A creature's columns as text, which `columns` reads back to the same."""

from itertools import groupby

from gm_screen.domain.creature import (
    ABILITIES,
    Attack,
    ClassLevel,
    Creature,
    DamagePart,
    DamageReduction,
    Gear,
    Reset,
    Resistance,
    Resource,
    Save,
)
from gm_screen.domain.dice import Dice
from gm_screen.domain.features import amounts
from gm_screen.domain.features.model import Feature, KnownSpell
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import lists, merging
from gm_screen.importers.notation.attack_line import LIKELY_MAGIC, names_its_weapon, options_in_name
from gm_screen.importers.notation.columns import RESISTANCE_COLUMNS
from gm_screen.importers.notation.riders import Outcome
from gm_screen.importers.notation.skills import skills_text
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, words
from gm_screen.srd.polish import action_name

_POLISH = {
    "and": "i",
    "or": "lub",
    "unless": "chyba że",
    "DC": "ST",
    "half": "połowa",
    "penetration": "penetracja",
    "crit": "kryt",
    "recharge": "odnowienie",
    "revives": "wskrzesza",
    "damage": "obrażeń",
    "save ends": "rzut kończy",
    "escape DC": "ST ucieczki",
    "at will": "do woli",
    "slot": "komórka",
    "dice": "kości",
    "Str": "SIŁ",
    "mithral": "mithril",
}


class Notation:
    def __init__(self, edition: Edition, language: str) -> None:
        self._edition = edition
        self._language = language

    def columns(self, creature: Creature) -> dict[str, str]:
        sheet = creature.sheet
        innate = lists.spell_counters(sheet, self._edition)
        return {
            "name": creature.name,
            "side": self._word("sides", creature.side),
            "group": creature.group,
            "player": creature.player,
            "notes": creature.notes,
            "xp": str(creature.xp),
            "size": self._word("sizes", sheet.size),
            "type": self._word("types", sheet.type),
            "classes": " / ".join(map(self._class_level, sheet.classes)),
            "hit_dice": self.dice(Dice.of(sheet.hit_dice, sheet.hit_die)) if sheet.hit_dice else "",
            **{
                each: "–" if sheet.abilities[each] is None else str(sheet.abilities[each])
                for each in ABILITIES
            },
            "armour": self._gear(sheet.armour, self._edition.armour_names),
            "shield": self._gear(sheet.shield, self._edition.shield_names),
            "natural_armour": str(sheet.natural_armour or ""),
            "speed": str(sheet.speed),
            "attacks": "\n".join(map(self.attack, sheet.attacks)),
            **{column: self._resistances(getattr(sheet, column)) for column in RESISTANCE_COLUMNS},
            "damage_reduction": self._damage_reduction(sheet.damage_reduction),
            "routine": "; ".join(
                f"{count} {name}" if (count := len(list(same))) > 1 else name
                for name, same in groupby(sheet.routine)
            ),
            "powers": "\n".join(
                self._power(each, outcome)
                for each in sheet.features
                if (outcome := merging.said_power(each, self._edition))
            ),
            "counters": "\n".join(
                self.counter(each) for each in sheet.counters if each not in innate.values()
            ),
            "spells": "; ".join(self._spell(each, innate.get(each.spell)) for each in sheet.spells),
            "challenge": sheet.original.get("challenge", ""),
            "skills": skills_text(sheet, self._edition, self._language),
            "regeneration": next(
                (
                    self._regeneration(*each)
                    for each in map(merging.said_regeneration, sheet.features)
                    if each
                ),
                "",
            ),
        }

    def dice(self, dice: Dice) -> str:
        return str(dice).replace("d", "k") if self._language == "pl" else str(dice)

    def attack(self, attack: Attack) -> str:
        weapon = self._edition.weapons.get(attack.weapon)
        reach = attack.ranged
        if (
            reach is None
            and attack.bonus in LIKELY_MAGIC
            and attack.damage is None
            and not attack.enhancement
        ):
            reach = bool(weapon and "ranged" in weapon.tags)  # else `Longsword +2` would be a magic sword
        # A bare `Javelin 3` would be read as three javelins.
        untyped = self._link("damage") if attack.damage and not attack.damage.groups else ""
        in_name = options_in_name(attack, self._edition)

        def option(section: str, id_: str) -> str:
            return "" if id_ in in_name else self._word(section, id_)

        pieces = [
            attack.enhancement and f"+{attack.enhancement}",
            attack.name,
            weapon and not names_its_weapon(attack, self._edition) and f"[{weapon.name(self._language)}]",
            attack.strength_rating is not None and f"({self._link('Str')} {attack.strength_rating:+})",
            attack.dice and f"{self._link('dice')} {self.dice(attack.dice)}",
            attack.bonus is not None and f"{attack.bonus:+}",
            reach is not None and option("reaches", "ranged" if reach else "melee"),
            attack.damage and self.dice(attack.damage),
            option("damage", attack.damage_type) or untyped,
            self._critical(attack.threat, attack.multiplier),
            attack.penetration is not None and f"{self._link('penetration')} {attack.penetration}",
            option("grips", attack.grip),
            *(option("qualities", quality) for quality in attack.qualities),
            *map(self._extra, attack.extras),
        ]
        riders = map(self._conditions, merging.said_riders(attack, self._edition).values())
        return ", ".join([" ".join(str(piece) for piece in pieces if piece), *riders])

    def counter(self, counter: Resource) -> str:
        return f"{counter.name}: {self._uses(counter)}"

    def _uses(self, counter: Resource) -> str:
        if counter.reset is Reset.ROLL:
            return f"{self._link('recharge')} {counter.roll_from}"
        return f"{counter.uses}/{self._word('resets', counter.reset)}"

    def _spell(self, known: KnownSpell, counter: Resource | None) -> str:
        spell = self._edition.spells.get(known.spell)
        pieces = [
            spell.name(self._language) if spell else known.spell,
            self._uses(counter) if counter else known.innate and self._link("at will"),
            known.slot and f"{self._link('slot')} {known.slot}",
            known.dc and f"{self._link('DC')} {known.dc}",
        ]
        return " ".join(str(piece) for piece in pieces if piece)

    def _power(self, feature: Feature, outcome: Outcome) -> str:
        name = action_name(feature.name, self._edition, "pl") if self._language == "pl" else feature.name
        if outcome.harm:
            harm = replace(outcome.harm, save=None if outcome.conditions else outcome.save)
            name += self._extra(harm).removeprefix("plus")
        if not outcome.conditions:
            return name
        return f"{name}{' ' if outcome.save else ', '}{self._conditions(outcome)}"

    def _conditions(self, outcome: Outcome) -> str:
        text = f" {self._link('and')} ".join(self._word("conditions", each) for each in outcome.conditions)
        if outcome.save:
            text = f"{self._save(outcome.save)} {self._link('or')} {text}"
        if outcome.rounds:
            text += f" {self._rounds(amounts.dice_of(outcome.rounds))}"
        if outcome.save_ends:
            text += f", {self._link('save ends')}"
        return text + (f", {self._link('escape DC')} {outcome.escape_dc}" if outcome.escape_dc else "")

    def _rounds(self, dice: Dice) -> str:
        count = 0 if dice.groups else dice.modifier
        if self._language != "pl":
            return f"{dice} {'round' if count == 1 else 'rounds'}"
        is_few = count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14)
        return f"{self.dice(dice)} {'runda' if count == 1 else 'rundy' if is_few else 'rund'}"

    def _save(self, save: Save) -> str:
        text = f"{self._link('DC')} {save.dc} {self._word('abilities', save.ability)}"
        return f"{text} {self._link('half')}" if save.half else text

    def _regeneration(self, hit_points: int, stopped_by: tuple[str, ...], revives: bool) -> str:
        stoppers = f" {self._link('or')} ".join(self._word("damage", each) for each in stopped_by)
        text = f"{hit_points}" + (f" {self._link('unless')} {stoppers}" if stoppers else "")
        return text + (f", {self._link('revives')}" if revives else "")

    def _critical(self, threat: int | None, multiplier: int | None) -> str:
        if threat is None:
            return f"{self._link('crit')} x{multiplier}" if multiplier else ""
        if multiplier is None:
            return f"{threat}-20"
        return f"20/x{multiplier}" if threat == 20 else f"{threat}-20/x{multiplier}"

    def _extra(self, extra: DamagePart) -> str:
        save = self._save(extra.save) if extra.save else ""
        return " ".join(filter(None, ["plus", self.dice(extra.dice), self._word("damage", extra.type), save]))

    def _resisted(self, id_: str) -> str:
        sections = (each for each in ("conditions", "immunities") if id_ in words(each).entries)
        return self._word(next(sections, "damage"), id_)

    def _word(self, section: str, id_: str) -> str:
        entry = words(section).entries.get(id_)
        return entry.name(self._language) if entry else id_

    def _link(self, english: str) -> str:
        return _POLISH[english] if self._language == "pl" else english

    def _class_level(self, each: ClassLevel) -> str:
        if known := self._edition.classes.get(each.name):
            return f"{known.name(self._language)} {each.level}"
        return f"{each.name} {each.level} ({self.dice(Dice.of(1, each.hit_die))[1:]})"

    def _gear(self, gear: Gear | None, glossary: Glossary) -> str:
        if gear is None:
            return ""
        name = glossary.entries[gear.id].name(self._language)
        name += f" ({self._link('mithral')})" * gear.mithral
        return f"{name} +{gear.enhancement}" if gear.enhancement else name

    def _resistances(self, resistances: tuple[Resistance, ...]) -> str:
        clauses = []
        for unless in dict.fromkeys(resistance.unless for resistance in resistances):
            alike = (resistance for resistance in resistances if resistance.unless == unless)
            listed = ", ".join(f"{self._resisted(each.type)} {each.amount or ''}".strip() for each in alike)
            exceptions = f" {self._link('or')} ".join(self._word("qualities", each) for each in unless)
            clauses.append(f"{listed} {self._link('unless')} {exceptions}" if unless else listed)
        return "; ".join(clauses)

    def _damage_reduction(self, reduction: DamageReduction | None) -> str:
        if reduction is None:
            return ""
        sections = ("damage" if each in words("damage").entries else "qualities" for each in reduction.bypass)
        names = map(self._word, sections, reduction.bypass)
        bypass = f" {self._link('and' if reduction.needs_all else 'or')} ".join(names)
        return f"{reduction.amount}/{bypass or '-'}"
