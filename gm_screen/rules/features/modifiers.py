"""What modifiers come to: terms, dice, reasons for advantage, and defences against damage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import DamagePart, Resistance
from gm_screen.domain.dice import Dice
from gm_screen.domain.features import amounts
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.modifiers import Mode, Selector
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.actor import Actor
from gm_screen.rules.features.active import HeldModifier
from gm_screen.rules.features.situation import NOW, Situation, facts_of
from gm_screen.rules.views import ResolvedAttack

_STACKING = ("", "dodge", "circumstance")
_ONLY_FEAR = ("against=fear",)

ExtraDice = tuple[tuple[str, Dice], ...]
"""Dice that add to a roll, each with the code of what gives them."""


def amount_of(held: HeldModifier, owner: Actor) -> Dice:
    value = held.modifier.value
    return dice_of(value, owner.scale()) if amounts.grows(value) else dice_of(value)


def stacked(found: Sequence[HeldModifier], owner: Actor) -> list[Term]:
    """The flat part of each modifier, as terms.

    Of one bonus type only the best counts, and the others stay listed.
    """
    flat = [(each, amount_of(each, owner).modifier) for each in found]
    best = {each.modifier.bonus: each for each, _value in sorted(flat, key=lambda pair: pair[1])}
    return [
        Term(
            each.code,
            value,
            ""
            if each.modifier.bonus in _STACKING or value < 0 or best[each.modifier.bonus] is each
            else "not-highest",
        )
        for each, value in flat
    ]


def terms(actor: Actor, selector: Selector, situation: Situation = NOW) -> list[Term]:
    found = actor.modifiers(selector, Mode.ADD, situation)
    return stacked(found, actor) if found else []


def against_fear(actor: Actor, situation: Situation) -> list[Term]:
    """Bonuses against fear that do not count here, to be listed for the GM who knows better."""
    if _ONLY_FEAR[0] in situation.facts:
        return []
    found = (each for each in actor.active.modifiers.get(Selector.SAVE, ()) if each.when == _ONLY_FEAR)
    return [Term(each.code, amount_of(each, actor).modifier, "only-fear") for each in found]


def extra_dice(actor: Actor, selector: Selector, situation: Situation = NOW) -> ExtraDice:
    found = ((each.code, amount_of(each, actor)) for each in actor.modifiers(selector, Mode.ADD, situation))
    return tuple((code, Dice(dice.groups)) for code, dice in found if dice.groups)


def rolled(actor: Actor, extra: ExtraDice, roller: Roller) -> list[Term]:
    """Roll the dice that add to a figure for which the creature makes no roll of its own."""
    thrown = []
    for code, dice in extra:
        sign = -1 if dice.highest < 0 else 1
        shown = roller.roll("boon", actor.creature, dice.times(sign), note=message("of-type", term=code))
        thrown.append(Term(code, sign * shown.total))
    return thrown


def reasons(actor: Actor, selector: Selector, mode: Mode, situation: Situation = NOW) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.code for each in actor.modifiers(selector, mode, situation)))


def advantage(actor: Actor, selector: Selector, situation: Situation = NOW) -> Advantage:
    return Advantage(
        *(reasons(actor, selector, mode, situation) for mode in (Mode.ADVANTAGE, Mode.DISADVANTAGE))
    )


def greatest(actor: Actor, selector: Selector, mode: Mode, situation: Situation = NOW) -> Term:
    found = (
        Term(each.code, amount_of(each, actor).modifier)
        for each in actor.modifiers(selector, mode, situation)
    )
    return max(found, key=lambda term: term.value, default=Term("", 0))


def paces(actor: Actor) -> list[tuple[str, Fraction]]:
    """The factors of the creature's speed, the greatest first."""
    found = (
        (each.code, Fraction(each.modifier.value)) for each in actor.modifiers(Selector.SPEED, Mode.TIMES)
    )
    return sorted(found, key=lambda pair: -pair[1])


def empowered(attacker: Actor, target: Actor, attack: ResolvedAttack, situation: Situation) -> ResolvedAttack:
    """An attack with both parties' modifiers to its damage. A spell takes only those that name spells."""

    def fitting(mode: Mode) -> list[HeldModifier]:
        found = attacker.modifiers(Selector.DAMAGE, mode, situation)
        return [each for each in found if "spell" not in situation.facts or "spell" in each.when]

    marks = target.modifiers(Selector.TAKEN, Mode.ADD, situation.facing(attacker))
    flat, extras = [], []
    for each in (*fitting(Mode.ADD), *marks):
        dice, kind = amount_of(each, attacker), each.modifier.type
        if not kind:
            flat.append(each)
        if dice.groups and dice.groups[0][0] < 0:
            # Dice that are taken away are rolled, or converted, together with the weapon's.
            attack = replace(attack, dice=Dice((*attack.dice.groups, *dice.groups), attack.dice.modifier))
        elif kind or dice.groups:
            extras.append(DamagePart(dice if kind else Dice(dice.groups), kind))
    attack = replace(
        attack, modifier=attack.modifier.plus(*stacked(flat, attacker)), extras=(*attack.extras, *extras)
    )
    for each in fitting(Mode.SET):
        dice, added = amount_of(each, attacker).split()
        modifier = Breakdown.of(Term("damage-modifier", added)) if added else attack.modifier
        attack = replace(attack, dice=dice, modifier=modifier)
    for each in fitting(Mode.TIMES):
        factor = Fraction(each.modifier.value)
        if not factor:
            attack = replace(attack, dice=Dice(), modifier=Breakdown.of(), extras=())
        elif factor < 1:
            attack = replace(attack, halved=True)
        else:
            attack = replace(attack, dice=attack.dice.times(int(factor)))
    return attack


@dataclass(frozen=True, slots=True)
class Defences:
    """How a creature meets one type of damage from one attack or area."""

    immune: bool
    resistance: int | None
    """The amount, or 0 for half."""
    vulnerable: bool
    absorbs: bool
    nonlethal: bool
    reduction: int


def defences(target: Actor, attack: ResolvedAttack, damage_type: str) -> Defences:
    """Collect a target's defences from its sheet and modifiers.

    What some weapons get past holds only against attacks.
    """

    def listed(resistances: tuple[Resistance, ...]) -> list[int]:
        return [
            each.amount
            for each in resistances
            if each.type == damage_type
            and (not each.unless or attack.qualities.isdisjoint((*each.unless, "area")))
        ]

    found: dict[Mode, list[int]] = {}
    if Selector.TAKEN in target.active.modifiers:
        situation = Situation(facts_of(replace(attack, damage_type=damage_type, extras=())), slot=attack.slot)
        for each in target.modifiers(Selector.TAKEN, None, situation):
            if not each.modifier.type or damage_type in each.modifier.type.split("|"):
                found.setdefault(each.modifier.mode, []).append(amount_of(each, target).modifier)
    sheet = target.sheet
    return Defences(
        bool(listed(sheet.immunities)) or Mode.IMMUNE in found or Mode.ABSORB in found,
        max([*listed(sheet.resistances), *found.get(Mode.RESIST, ())], default=None),
        bool(listed(sheet.vulnerabilities)) or Mode.VULNERABLE in found,
        Mode.ABSORB in found,
        Mode.NONLETHAL in found,
        max(found.get(Mode.REDUCE, ()), default=0),
    )
