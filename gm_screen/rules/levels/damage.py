"""From the damage pool, through armour and soak, to the levels lost."""

from collections.abc import Sequence

from msgspec import Struct

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Save
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.domain.structs import replace
from gm_screen.rules.common import damage_parts
from gm_screen.rules.features import modifiers
from gm_screen.rules.levels import arithmetic
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.views import ResolvedAttack


class Part(Struct, frozen=True):
    """Dice that are rolled together."""

    pool: Breakdown
    type: str
    resistant: bool
    vulnerable: bool
    save: Save | None = None

    def joins(self, other: "Part") -> bool:
        """Whether two parts are rolled together, as they are where the target treats them alike."""
        plain = not (self.resistant or self.vulnerable or other.resistant or other.vulnerable)
        return self.save is None and other.save is None and (plain or self.type == other.type)


def part_of(
    target: LevelsActor, attack: ResolvedAttack, pool: Breakdown, kind: str, save: Save | None = None
) -> Part | None:
    """One part of the damage as the target takes it; None where the target is immune."""
    met = modifiers.defences(target, attack, kind)
    return None if met.immune else Part(pool, kind, met.resistance is not None, met.vulnerable, save)


def parts_to_roll(
    attacker: LevelsActor, target: LevelsActor, attack: ResolvedAttack, margin: int, critical: bool
) -> list[Part]:
    """What there is to roll, without the parts to which the target is immune."""
    sources: list[tuple[Breakdown, str, Save | None]] = []
    if weapon := attacker.converted(attack.dice):
        pool = Breakdown.of(
            attacker.pool_from(attack.dice) if "spell" in attack.qualities else Term("weapon", weapon),
            Term("critical", (weapon + attacker.converted(attack.more_on_critical)) * critical),
            *attack.modifier.terms,
        )
        sources.append((pool.plus(Term("margin", margin)).at_least(1), attack.damage_type, None))
    for extra in attack.extras:
        dice, modifier = extra.dice.split()
        converted = attacker.converted(extra.dice if extra.save else dice)
        pool = Breakdown.of(Term(extra.type or "extra", converted))
        if extra.save is None:
            pool = pool.plus(Term("critical", converted * critical), Term("damage-modifier", modifier))
            pool = pool.at_least(0) if sources else pool.plus(Term("margin", margin)).at_least(1)
        sources.append((pool, extra.type or attack.damage_type, extra.save))

    parts: list[Part] = []
    for pool, kind, save in sources:
        if (part := part_of(target, attack, pool, kind, save)) is None:
            continue
        place = next((place for place, earlier in enumerate(parts) if earlier.joins(part)), None)
        if place is None:
            parts.append(part)
        else:
            parts[place] = replace(parts[place], pool=parts[place].pool.plus(*pool.terms))
    return parts


def roll_part(attacker: LevelsActor, part: Part, roller: Roller, *, first: bool) -> int:
    note = message("of-type", term=part.type) if part.type and not first else None
    return roller.pool("damage" if first else "extra", attacker.creature, part.pool, note)


def log_lessened(before: int, after: int, roller: Roller, *, evaded: bool = False) -> None:
    if after != before and evaded:
        roller.log("ward-applies", term="evasion", before=before, n=after)
    elif after != before:
        roller.log("save-lessens", before=before, n=after)


def wards_come_first(target: LevelsActor) -> bool:
    return target.rulings["resistance"] == "before-armour"


def meets_armour(amounts: Sequence[int], on: frozenset[str]) -> bool:
    return sum(amounts) > 0 and "unarmoured" not in on


def meets_soak(amounts: Sequence[int], on: frozenset[str]) -> bool:
    """Whether soak is rolled.

    Soak leaves at least 1, so against a single success there is nothing to roll for.
    """
    return sum(amounts) > 1 and "unsoaked" not in on


def blocking(target: LevelsActor, attack: ResolvedAttack) -> list[Term]:
    """The armour dice that the target's reactions add."""
    return [Term(code, target.converted(dice)) for code, dice in attack.blocked_by]


def levels_lost(
    target: LevelsActor,
    parts: list[Part],
    amounts: list[int],
    on: frozenset[str],
    roller: Roller,
    blocks: Sequence[Term] = (),
) -> int:
    early = wards_come_first(target)
    if early:
        amounts = _after_resistance(parts, amounts, roller)
    worn = meets_armour(amounts, on)
    armour = (
        target.armour_dice.plus(
            *modifiers.rolled(target, target.memoized(modifiers.extra_dice, Selector.ARMOUR), roller)
        )
        if worn
        else Breakdown()
    ).plus(*blocks if sum(amounts) else ())
    if armour.total > 0:
        amounts = damage_parts.cancel(amounts, roller.pool("armour", target.creature, armour))
        roller.result("left", n=sum(amounts))
    if meets_soak(amounts, on) and target.soak_dice.total > 0:
        amounts = arithmetic.after_soak(amounts, roller.pool("soak", target.creature, target.soak_dice))
        roller.result("left", n=sum(amounts))
    return sum(amounts if early else _after_resistance(parts, amounts, roller))


def warded(parts: Sequence[Part], amounts: Sequence[int]) -> list[int]:
    # Each type's whole amount moves to its first part.
    totals = damage_parts.by_type(amounts, [part.type for part in parts])
    return [
        arithmetic.after_resistance(
            totals.pop(part.type, 0), resistant=part.resistant, vulnerable=part.vulnerable
        )
        for part in parts
    ]


def _after_resistance(parts: list[Part], amounts: list[int], roller: Roller) -> list[int]:
    after = warded(parts, amounts)
    if sum(after) != sum(amounts):
        resistance = "resistance" if sum(after) < sum(amounts) else "vulnerability"
        roller.log("ward-applies", term=resistance, before=sum(amounts), n=sum(after))
    return after
