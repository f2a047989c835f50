"""From the damage dice to the hit points lost."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import PHYSICAL, DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import damage_parts
from gm_screen.rules.features import modifiers
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.attack_context import AttackContext
from gm_screen.rules.grim.saves import share_of_hit
from gm_screen.rules.views import ResolvedAttack


class WeaponRoll(Struct, frozen=True):
    dice: Dice
    modifier: Breakdown
    multiplier: int
    doubled: bool

    def breakdown(self, rolled: int) -> Breakdown:
        breakdown = Breakdown((Term("rolled", rolled),)).at_least(1 if self.dice.highest > 0 else 0)
        return breakdown.becomes(breakdown.total * 2, "vital-critical", 2) if self.doubled else breakdown


class Mitigation:
    """What stands between one attack's damage and one target, looked up once."""

    def __init__(
        self, target: GrimActor, attack: ResolvedAttack, types: Sequence[str], on: Collection[str]
    ) -> None:
        met = {kind: modifiers.defences(target, attack, kind) for kind in types}
        self._types = types
        self._immune = [met[kind].immune for kind in types]
        self.nonlethal = [met[kind].nonlethal for kind in types]
        self.lucky = (*modifiers.extra_dice(target, Selector.ARMOUR), *attack.blocked_by)
        self._protections = [_protection(target, kind, on) for kind in types]
        self._breaches = (("pierce", 0), ("penetration", attack.penetration))
        self._pierced = "pierce" in on
        self._physical = [kind for kind in dict.fromkeys(types) if kind in (*PHYSICAL, "")]
        granted = 0 if "spell" in attack.qualities else max(each.reduction for each in met.values())
        self._reduction = max(_damage_reduction(target, attack), granted)
        self._resisted = {kind: each.resistance for kind, each in met.items() if each.resistance is not None}
        self._vulnerable = {kind for kind, each in met.items() if each.vulnerable}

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

        by_type = damage_parts.by_type(through, self._types)
        if self._reduction:
            reduced = damage_parts.cancel([by_type[kind] for kind in self._physical], self._reduction)
            by_type.update(zip(self._physical, reduced, strict=True))
            left.append(("damage-reduction", sum(by_type.values())))
        for kind, amount in self._resisted.items():
            by_type[kind] = max(0, by_type[kind] - amount) if amount else by_type[kind] // 2
        total = sum(by_type.values())
        more = sum(by_type[kind] // 2 for kind in self._vulnerable)
        return [*left, ("resistance", total), ("vulnerability", total + more)]


def is_harmless(attack: ResolvedAttack) -> bool:
    return attack.dice.highest <= 0 and not attack.extras


def types_of(attack: ResolvedAttack) -> list[str]:
    return [attack.damage_type, *(extra.type or attack.damage_type for extra in attack.extras)]


def halved(parts: Sequence[int], times: int) -> list[int]:
    return halved(damage_parts.halve(parts, least=1), times - 1) if times else list(parts)


def switches_of(context: AttackContext) -> frozenset[str]:
    return context.on | ({"pierce"} if context.aims_at("pierce") else set())


class DamagePlan(Struct, frozen=True):
    """The figures of a hit."""

    plain: WeaponRoll
    critical: WeaponRoll
    halvings: int
    mitigation: Mitigation


def damage_plan(context: AttackContext) -> DamagePlan:
    return DamagePlan(
        weapon_roll(context, critical=False),
        weapon_roll(context, critical=True),
        context.halvings,
        Mitigation(context.target, context.attack, types_of(context.attack), switches_of(context)),
    )


def roll_damage(
    context: AttackContext, figures: DamagePlan, roller: Roller, *, critical: bool
) -> tuple[int, int]:
    """Return the hit points lost, and how many of them only bruise."""
    attack = context.attack
    if is_harmless(attack):
        return 0, 0
    weapon = _roll_weapon(context, figures, roller, critical=critical)
    if attack.save:
        weapon = weapon.becomes(
            share_of_hit(context.target, attack.save, roller).of([weapon.total])[0], "saved"
        )
    parts = [weapon.total]
    for extra in attack.extras:
        full, suffered = _roll_extra(context, extra, roller)
        weapon = weapon.plus(Term(extra.type or "extra", full), Term("saved", suffered - full))
        parts.append(suffered)

    if figures.halvings:
        parts = halved(parts, figures.halvings)
        weapon = weapon.becomes(sum(parts), "halved")
    breakdown, bruises = mitigate(context.target, figures.mitigation, parts, weapon, roller)
    roller.conclude(breakdown)
    return breakdown.total, bruises


def weapon_roll(context: AttackContext, *, critical: bool) -> WeaponRoll:
    attack = context.attack
    multiplier = attack.multiplier + context.aims_at("eye", "vitals") if critical else 1
    vital = critical and context.aims_at("head", "vitals")
    doubled = vital and context.attacker.rulings["vital-critical"] == "double"
    modifier = attack.modifier
    if vital and not doubled:
        modifier = modifier.becomes(modifier.total * multiplier, "vital-critical", multiplier)
    dice = attack.dice.times(multiplier)
    if critical and attack.critical_dice:
        dice = Dice((*dice.groups, *attack.more_on_critical.groups), dice.modifier)
    return WeaponRoll(dice, modifier, multiplier, doubled)


def _roll_weapon(context: AttackContext, figures: DamagePlan, roller: Roller, *, critical: bool) -> Breakdown:
    roll = figures.critical if critical else figures.plain
    note = message("critical-times", n=roll.multiplier) if critical else None
    return roll.breakdown(
        roller.roll("damage", context.attacker.creature, roll.dice, roll.modifier, note).total
    )


def extra_amount(rolled: int) -> int:
    return max(0, rolled)


def _roll_extra(context: AttackContext, extra: DamagePart, roller: Roller) -> tuple[int, int]:
    """Roll extra damage. Return what was rolled, and what is left of it after a save."""
    dice, modifier = extra.dice.split()
    note = message("of-type", term=extra.type) if extra.type else None
    bonus = Breakdown.of(Term("damage-modifier", modifier))
    full = extra_amount(roller.roll("extra", context.attacker.creature, dice, bonus, note).total)
    return full, share_of_hit(context.target, extra.save, roller).of([full])[0] if extra.save else full


def mitigate(
    target: GrimActor, mitigation: Mitigation, parts: list[int], breakdown: Breakdown, roller: Roller
) -> tuple[Breakdown, int]:
    """Apply immunity, Protection, damage reduction, resistance and vulnerability, in that order.

    Return what is left, and how much of that is nonlethal to one that regenerates.
    """
    parts = mitigation.past_immunity(parts)
    breakdown = breakdown.becomes(sum(parts), "immunity")
    lucky = (
        sum(term.value for term in modifiers.rolled(target, mitigation.lucky, roller)) if sum(parts) else 0
    )
    for code, left in mitigation.stages(parts, lucky):
        breakdown = breakdown.becomes(left, code)
    bruising = [part * only_bruises for part, only_bruises in zip(parts, mitigation.nonlethal, strict=True)]
    return breakdown, min(breakdown.total, mitigation.stages(bruising, lucky)[-1][1]) if any(bruising) else 0


def _protection(target: GrimActor, damage_type: str, on: Collection[str]) -> int | None:
    if damage_type in tables.PAST_PROTECTION or "unprotected" in on:
        return None
    return target.protection(damage_type, unarmoured="unarmoured" in on).total


def _damage_reduction(target: GrimActor, attack: ResolvedAttack) -> int:
    reduction = target.sheet.damage_reduction
    if reduction is None or "spell" in attack.qualities:
        return 0
    met = [each in {*attack.qualities, *attack.tags, attack.damage_type} for each in reduction.bypass]
    bypassed = bool(met) and (all(met) if reduction.needs_all else any(met))
    return 0 if bypassed else reduction.amount
