"""From the damage dice to the hit points lost."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gm_screen.domain.creature import PHYSICAL, Extra
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, boons, portions
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.grim.strike import Strike
from gm_screen.rules.views import ReadyAttack


@dataclass(frozen=True, slots=True)
class WeaponRoll:
    dice: Dice
    modifier: Sum
    multiplier: int
    doubled: bool

    def working(self, rolled: int) -> Sum:
        working = Sum((Term("rolled", rolled),)).at_least(1 if self.dice.highest > 0 else 0)
        return working.becomes(working.total * 2, "vital-critical") if self.doubled else working


class Mitigation:
    """What stands between one attack's damage and one target, looked up once."""

    def __init__(
        self, target: GrimBody, attack: ReadyAttack, types: Sequence[str], on: Collection[str]
    ) -> None:
        sheet = target.sheet
        self._types = types
        self._immune = [bool(arms.warded(sheet.immunities, kind, attack)) for kind in types]
        self._protections = [_protection(target, kind, on) for kind in types]
        self._breaches = (("pierce", 0), ("penetration", attack.penetration))
        self._pierced = "pierce" in on
        self._physical = [kind for kind in dict.fromkeys(types) if kind in (*PHYSICAL, "")]
        self._reduction = _damage_reduction(target, attack)
        self._resisted = {
            kind: ward for kind in types if (ward := arms.warded(sheet.resistances, kind, attack))
        }
        self._vulnerable = {kind for kind in types if arms.warded(sheet.vulnerabilities, kind, attack)}

    def past_immunity(self, parts: Sequence[int]) -> list[int]:
        return [0 if immune else part for part, immune in zip(parts, self._immune, strict=True)]

    def stages(self, parts: Sequence[int], lucky: int) -> list[tuple[str, int]]:
        """What is left after each later stage. `lucky` is what dice have added to Protection."""
        whole = [0 if each is None else max(0, each + lucky) for each in self._protections]
        through = arithmetic.past_protection(parts, whole)
        left = [("protection", sum(through))]
        for code, penetration in self._breaches:
            if self._pierced or penetration:
                thinned = [arithmetic.breached(each, penetration, pierced=self._pierced) for each in whole]
                through = arithmetic.past_protection(parts, thinned)
                left.append((code, sum(through)))

        by_type = portions.by_type(through, self._types)
        if self._reduction:
            reduced = portions.cancel([by_type[kind] for kind in self._physical], self._reduction)
            by_type.update(zip(self._physical, reduced, strict=True))
            left.append(("damage-reduction", sum(by_type.values())))
        for kind, ward in self._resisted.items():
            by_type[kind] = max(0, by_type[kind] - ward.amount) if ward.amount else by_type[kind] // 2
        total = sum(by_type.values())
        more = sum(by_type[kind] // 2 for kind in self._vulnerable)
        return [*left, ("resistance", total), ("vulnerability", total + more)]


def is_harmless(attack: ReadyAttack) -> bool:
    return attack.dice.highest <= 0 and not attack.extras


def types_of(attack: ReadyAttack) -> list[str]:
    return [attack.damage_type, *(extra.type or attack.damage_type for extra in attack.extras)]


def on_a_limb(parts: Sequence[int]) -> list[int]:
    return portions.halve(parts, least=1)


def switches_of(strike: Strike) -> frozenset[str]:
    return strike.on | ({"pierce"} if strike.aims_at("pierce") else set())


@dataclass(frozen=True, slots=True)
class Wounding:
    """The figures of a hit."""

    plain: WeaponRoll
    critical: WeaponRoll
    at_a_limb: bool
    mitigation: Mitigation


def wounding(strike: Strike) -> Wounding:
    return Wounding(
        weapon_roll(strike, critical=False),
        weapon_roll(strike, critical=True),
        strike.aims_at(*tables.LIMBS),
        Mitigation(strike.target, strike.attack, types_of(strike.attack), switches_of(strike)),
    )


def roll_damage(strike: Strike, figures: Wounding, play: Play, *, critical: bool) -> tuple[int, list[str]]:
    """The hit points lost, and the types of the damage."""
    attack = strike.attack
    if is_harmless(attack):
        return 0, []
    weapon = _roll_weapon(strike, figures, play, critical=critical)
    if attack.save and saving_throw(strike.target, attack.save.ability, attack.save.dc, play):
        weapon = weapon.becomes(portions.after_save(weapon.total, half=attack.save.half), "saved")
    parts = [weapon.total]
    for extra in attack.extras:
        full, suffered = _roll_extra(strike, extra, play)
        weapon = weapon.plus(Term(extra.type or "extra", full), Term("saved", suffered - full))
        parts.append(suffered)

    if figures.at_a_limb:
        parts = on_a_limb(parts)
        weapon = weapon.becomes(sum(parts), "halved")
    working = mitigate(strike.target, figures.mitigation, parts, weapon, play)
    play.conclude(working)
    return working.total, types_of(attack)


def weapon_roll(strike: Strike, *, critical: bool) -> WeaponRoll:
    attack = strike.attack
    multiplier = attack.multiplier + strike.aims_at("eye", "vitals") if critical else 1
    vital = critical and strike.aims_at("head", "vitals")
    doubled = vital and strike.attacker.rulings["vital-critical"] == "double"
    modifier = attack.modifier.plus(*strike.attacker.modifiers("damage"))
    if vital and not doubled:
        modifier = modifier.becomes(modifier.total * multiplier, "vital-critical")
    return WeaponRoll(attack.dice.times(multiplier), modifier, multiplier, doubled)


def _roll_weapon(strike: Strike, figures: Wounding, play: Play, *, critical: bool) -> Sum:
    roll = figures.critical if critical else figures.plain
    note = phrase("critical-times", n=roll.multiplier) if critical else None
    return roll.working(play.roll("damage", strike.attacker.creature, roll.dice, roll.modifier, note).total)


def extra_amount(rolled: int) -> int:
    return max(0, rolled)


def _roll_extra(strike: Strike, extra: Extra, play: Play) -> tuple[int, int]:
    """What was rolled, and what is left of it after a save."""
    dice, modifier = extra.dice.split()
    note = phrase("of-type", term=extra.type) if extra.type else None
    bonus = Sum.of(Term("damage-modifier", modifier))
    full = extra_amount(play.roll("extra", strike.attacker.creature, dice, bonus, note).total)
    if extra.save is None:
        return full, full
    saved = saving_throw(strike.target, extra.save.ability, extra.save.dc, play)
    return full, portions.after_save(full, half=extra.save.half) if saved else full


def mitigate(target: GrimBody, mitigation: Mitigation, parts: list[int], working: Sum, play: Play) -> Sum:
    """Immunity, Protection, damage reduction, resistance and vulnerability, in that order."""
    parts = mitigation.past_immunity(parts)
    working = working.becomes(sum(parts), "immunity")
    lucky = sum(term.value for term in boons.rolled(target, "armour", play)) if sum(parts) else 0
    for code, left in mitigation.stages(parts, lucky):
        working = working.becomes(left, code)
    return working


def _protection(target: GrimBody, damage_type: str, on: Collection[str]) -> int | None:
    if damage_type in tables.PAST_PROTECTION or "unprotected" in on:
        return None
    return target.protection(damage_type, unarmoured="unarmoured" in on).total


def _damage_reduction(target: GrimBody, attack: ReadyAttack) -> int:
    reduction = target.sheet.damage_reduction
    if reduction is None or "spell" in attack.qualities:
        return 0
    met = [each in {*attack.qualities, *attack.tags, attack.damage_type} for each in reduction.bypass]
    bypassed = bool(met) and (all(met) if reduction.needs_all else any(met))
    return 0 if bypassed else reduction.amount
