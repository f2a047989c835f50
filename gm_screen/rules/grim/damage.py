"""From the damage dice to the hit points lost."""

from gm_screen.domain.creature import PHYSICAL, Extra
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, portions
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.strike import Strike

_SAVE_FOR = {"con": "fortitude", "str": "fortitude", "dex": "reflex"}


def roll_damage(strike: Strike, play: Play, *, critical: bool) -> int:
    attack = strike.attack
    if attack.dice.highest <= 0 and not attack.extras:
        return 0
    weapon = _roll_weapon(strike, play, critical=critical)
    parts = [weapon.total]
    for extra in attack.extras:
        full, suffered = _roll_extra(strike, extra, play)
        weapon = weapon.plus(Term(extra.type or "extra", full), Term("saved", suffered - full))
        parts.append(suffered)
    types = [attack.damage_type, *(extra.type or attack.damage_type for extra in attack.extras)]

    working = _mitigate(strike, parts, types, weapon)
    play.conclude(working)
    return working.total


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
    save = strike.target.save(_SAVE_FOR.get(extra.save.ability, "will"))
    roll = play.check("save", strike.target.creature, save, note=phrase("against-dc", dc=extra.save.dc))
    saved = play.judge(arithmetic.saves(roll.die, roll.total, extra.save.dc))
    return full, portions.after_save(full, half=extra.save.half) if saved else full


def _mitigate(strike: Strike, parts: list[int], types: list[str], working: Sum) -> Sum:
    sheet, attack = strike.target.sheet, strike.attack
    if strike.aims_at(*tables.LIMBS):
        parts = portions.halve(parts, least=1)
        working = working.becomes(sum(parts), "halved")

    parts = [
        0 if arms.warded(sheet.immunities, kind, attack) else part
        for part, kind in zip(parts, types, strict=True)
    ]
    working = working.becomes(sum(parts), "immunity")

    whole = [_protection(strike, kind) for kind in types]
    working = working.becomes(sum(arithmetic.past_protection(parts, whole)), "protection")
    pierced = strike.aims_at("pierce")
    for code, penetration in (("pierce", 0), ("penetration", attack.penetration)):
        left = [arithmetic.breached(protection, penetration, pierced=pierced) for protection in whole]
        through = arithmetic.past_protection(parts, left)
        working = working.becomes(sum(through), code)

    by_type = portions.by_type(through, types)
    physical = [kind for kind in by_type if kind in (*PHYSICAL, "")]
    reduced = portions.cancel([by_type[kind] for kind in physical], _damage_reduction(strike))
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


def _protection(strike: Strike, damage_type: str) -> int:
    if damage_type in tables.PAST_PROTECTION:
        return 0
    return strike.target.protection(damage_type, unarmoured="unarmoured" in strike.on).total


def _damage_reduction(strike: Strike) -> int:
    reduction = strike.target.sheet.damage_reduction
    if reduction is None:
        return 0
    attack = strike.attack
    met = [each in {*attack.qualities, *attack.tags, attack.damage_type} for each in reduction.bypass]
    bypassed = bool(met) and (all(met) if reduction.needs_all else any(met))
    return 0 if bypassed else reduction.amount
