"""From the damage dice to the hit points lost."""

from collections.abc import Collection

from gm_screen.domain.creature import PHYSICAL, Extra
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, boons, portions
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.grim.strike import Strike
from gm_screen.rules.views import ReadyAttack


def roll_damage(strike: Strike, play: Play, *, critical: bool) -> tuple[int, list[str]]:
    """The hit points lost, and the types of the damage."""
    attack = strike.attack
    if attack.dice.highest <= 0 and not attack.extras:
        return 0, []
    weapon = _roll_weapon(strike, play, critical=critical)
    if attack.save and saving_throw(strike.target, attack.save.ability, attack.save.dc, play):
        weapon = weapon.becomes(portions.after_save(weapon.total, half=attack.save.half), "saved")
    parts = [weapon.total]
    for extra in attack.extras:
        full, suffered = _roll_extra(strike, extra, play)
        weapon = weapon.plus(Term(extra.type or "extra", full), Term("saved", suffered - full))
        parts.append(suffered)
    types = [attack.damage_type, *(extra.type or attack.damage_type for extra in attack.extras)]

    if strike.aims_at(*tables.LIMBS):
        parts = portions.halve(parts, least=1)
        weapon = weapon.becomes(sum(parts), "halved")
    on = strike.on | ({"pierce"} if strike.aims_at("pierce") else set())
    working = mitigate(strike.target, attack, parts, types, weapon, on, play)
    play.conclude(working)
    return working.total, types


def _roll_weapon(strike: Strike, play: Play, *, critical: bool) -> Sum:
    attack = strike.attack
    multiplier = attack.multiplier + strike.aims_at("eye", "vitals") if critical else 1
    vital = critical and strike.aims_at("head", "vitals")
    doubled = vital and strike.attacker.rulings["vital-critical"] == "double"
    modifier = attack.modifier.plus(*strike.attacker.modifiers("damage"))
    if vital and not doubled:
        modifier = modifier.becomes(modifier.total * multiplier, "vital-critical")
    note = phrase("critical-times", n=multiplier) if critical else None
    rolled = play.roll(
        "damage", strike.attacker.creature, attack.dice.times(multiplier), modifier, note
    ).total
    working = Sum((Term("rolled", rolled),)).at_least(1 if attack.dice.highest > 0 else 0)
    return working.becomes(working.total * 2, "vital-critical") if doubled else working


def _roll_extra(strike: Strike, extra: Extra, play: Play) -> tuple[int, int]:
    """What was rolled, and what is left of it after a save."""
    dice, modifier = extra.dice.split()
    note = phrase("of-type", term=extra.type) if extra.type else None
    bonus = Sum.of(Term("damage-modifier", modifier))
    full = max(0, play.roll("extra", strike.attacker.creature, dice, bonus, note).total)
    if extra.save is None:
        return full, full
    saved = saving_throw(strike.target, extra.save.ability, extra.save.dc, play)
    return full, portions.after_save(full, half=extra.save.half) if saved else full


def mitigate(
    target: GrimBody,
    attack: ReadyAttack,
    parts: list[int],
    types: list[str],
    working: Sum,
    on: Collection[str],
    play: Play,
) -> Sum:
    """Immunity, Protection, damage reduction, resistance and vulnerability, in that order."""
    sheet = target.sheet
    parts = [
        0 if arms.warded(sheet.immunities, kind, attack) else part
        for part, kind in zip(parts, types, strict=True)
    ]
    working = working.becomes(sum(parts), "immunity")

    lucky = sum(term.value for term in boons.rolled(target, "armour", play)) if sum(parts) else 0
    whole = [_protection(target, kind, on, lucky) for kind in types]
    working = working.becomes(sum(arithmetic.past_protection(parts, whole)), "protection")
    pierced = "pierce" in on
    for code, penetration in (("pierce", 0), ("penetration", attack.penetration)):
        left = [arithmetic.breached(protection, penetration, pierced=pierced) for protection in whole]
        through = arithmetic.past_protection(parts, left)
        working = working.becomes(sum(through), code)

    by_type = portions.by_type(through, types)
    physical = [kind for kind in by_type if kind in (*PHYSICAL, "")]
    reduced = portions.cancel([by_type[kind] for kind in physical], _damage_reduction(target, attack))
    by_type.update(zip(physical, reduced, strict=True))
    working = working.becomes(sum(by_type.values()), "damage-reduction")

    for kind, amount in by_type.items():
        if ward := arms.warded(sheet.resistances, kind, attack):
            by_type[kind] = max(0, amount - ward.amount) if ward.amount else amount // 2
    working = working.becomes(sum(by_type.values()), "resistance")
    more = sum(
        amount // 2 for kind, amount in by_type.items() if arms.warded(sheet.vulnerabilities, kind, attack)
    )
    return working.plus(Term("vulnerability", more))


def _protection(target: GrimBody, damage_type: str, on: Collection[str], rolled: int) -> int:
    if damage_type in tables.PAST_PROTECTION or "unprotected" in on:
        return 0
    return max(0, target.protection(damage_type, unarmoured="unarmoured" in on).total + rolled)


def _damage_reduction(target: GrimBody, attack: ReadyAttack) -> int:
    reduction = target.sheet.damage_reduction
    if reduction is None or "spell" in attack.qualities:
        return 0
    met = [each in {*attack.qualities, *attack.tags, attack.damage_type} for each in reduction.bypass]
    bypassed = bool(met) and (all(met) if reduction.needs_all else any(met))
    return 0 if bypassed else reduction.amount
