"""From the damage pool, through armour and soak, to the levels lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gm_screen.domain.creature import PHYSICAL, Save
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, boons, portions
from gm_screen.rules.levels import arithmetic
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.views import ReadyAttack


@dataclass(frozen=True, slots=True)
class Part:
    """Dice that are rolled together."""

    pool: Sum
    type: str
    resistant: bool
    vulnerable: bool
    save: Save | None = None

    def joins(self, other: "Part") -> bool:
        """Parts that the target treats alike make one handful of dice."""
        plain = not (self.resistant or self.vulnerable or other.resistant or other.vulnerable)
        return self.save is None and other.save is None and (plain or self.type == other.type)


def part_of(
    target: LevelsBody, attack: ReadyAttack, pool: Sum, kind: str, save: Save | None = None
) -> Part | None:
    """None where the target is immune."""
    sheet = target.sheet
    if arms.warded(sheet.immunities, kind, attack):
        return None
    hardened = target.has("petrified") or (kind in PHYSICAL and target.perks("resists-weapons"))
    resistant = bool(arms.warded(sheet.resistances, kind, attack) or hardened)
    return Part(pool, kind, resistant, bool(arms.warded(sheet.vulnerabilities, kind, attack)), save)


def damage_parts(
    attacker: LevelsBody, target: LevelsBody, attack: ReadyAttack, margin: int, critical: bool
) -> list[Part]:
    """What there is to roll, without the parts to which the target is immune."""
    sources: list[tuple[Sum, str, Save | None]] = []
    if weapon := attacker.converted(attack.dice):
        pool = Sum.of(
            attacker.pool_from(attack.dice) if "spell" in attack.qualities else Term("weapon", weapon),
            Term("critical", weapon * critical),
            *attack.modifier.terms,
        )
        sources.append((pool.plus(Term("margin", margin)).at_least(1), attack.damage_type, None))
    for extra in attack.extras:
        dice, modifier = extra.dice.split()
        converted = attacker.converted(extra.dice if extra.save else dice)
        pool = Sum.of(Term(extra.type or "extra", converted))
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


def roll_part(attacker: LevelsBody, part: Part, play: Play, *, first: bool) -> int:
    note = phrase("of-type", term=part.type) if part.type and not first else None
    return play.pool("damage" if first else "extra", attacker.creature, part.pool, note)


def tell_lessened(before: int, after: int, play: Play, *, evaded: bool = False) -> None:
    if after != before and evaded:
        play.tell("ward-applies", term="evasion", before=before, n=after)
    elif after != before:
        play.tell("save-lessens", before=before, n=after)


def wards_come_first(target: LevelsBody) -> bool:
    return target.rulings["resistance"] == "before-armour"


def meets_armour(amounts: Sequence[int], on: frozenset[str]) -> bool:
    return sum(amounts) > 0 and "unarmoured" not in on


def meets_soak(amounts: Sequence[int], on: frozenset[str]) -> bool:
    """Soak leaves at least 1, so against a single success there is nothing to roll for."""
    return sum(amounts) > 1 and "unsoaked" not in on


def levels_lost(
    target: LevelsBody, parts: list[Part], amounts: list[int], on: frozenset[str], play: Play
) -> int:
    early = wards_come_first(target)
    if early:
        amounts = _after_wards(parts, amounts, play)
    worn = meets_armour(amounts, on)
    armour = target.armour_dice.plus(*boons.rolled(target, "armour", play)) if worn else Sum()
    if armour.total > 0:
        amounts = portions.cancel(amounts, play.pool("armour", target.creature, armour))
        play.result("left", n=sum(amounts))
    if meets_soak(amounts, on) and target.soak_dice.total > 0:
        amounts = arithmetic.after_soak(amounts, play.pool("soak", target.creature, target.soak_dice))
        play.result("left", n=sum(amounts))
    return sum(amounts if early else _after_wards(parts, amounts, play))


def warded(parts: Sequence[Part], amounts: Sequence[int]) -> list[int]:
    # Each type's whole amount moves to its first part.
    totals = portions.by_type(amounts, [part.type for part in parts])
    return [
        arithmetic.after_wards(totals.pop(part.type, 0), resistant=part.resistant, vulnerable=part.vulnerable)
        for part in parts
    ]


def _after_wards(parts: list[Part], amounts: list[int], play: Play) -> list[int]:
    after = warded(parts, amounts)
    if sum(after) != sum(amounts):
        ward = "resistance" if sum(after) < sum(amounts) else "vulnerability"
        play.tell("ward-applies", term=ward, before=sum(amounts), n=sum(after))
    return after
