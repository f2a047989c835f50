"""What a spell comes to for a given caster and slot."""

from bisect import bisect_right
from dataclasses import replace

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.creature import DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.rules.requests import AreaEffect
from gm_screen.rules.views import ResolvedAttack
from gm_screen.srd.edition import Spell


def missiles(spell: Spell, slot: int, caster_level: int) -> int:
    if not spell.missiles:
        return 1
    return spell.missiles + bisect_right(spell.steps, caster_level) + spell.per_slot * (slot - spell.level)


def _grown(dice: Dice, spell: Spell, slot: int, caster_level: int) -> Dice:
    times = (
        max(1, min(spell.most, caster_level // spell.every))
        if spell.every
        else 1 + bisect_right(spell.steps, caster_level)
    )
    higher, dice = (slot - spell.level) // spell.slot_step, dice.times(times)
    if dice.groups:
        (count, sides), *others = dice.groups
        dice = Dice(((count + spell.per_slot * higher, sides), *others), dice.modifier)
    return dice.plus(spell.flat_per_slot * higher + min(spell.plus_level, caster_level))


def damage(spell: Spell, slot: int, caster_level: int) -> tuple[DamagePart, ...]:
    """Of one missile, where it has them."""
    parts = [DamagePart(Dice.parse(dice), kind) for dice, kind in spell.damage]
    if not parts or spell.missiles:
        return tuple(parts)
    dice = _grown(parts[0].dice, spell, slot, caster_level)
    if spell.half_is and dice.count > 1:
        count, sides = dice.groups[0]
        parts.insert(1, DamagePart(Dice.of(count // 2, sides), spell.half_is))
        dice = Dice.of(count - count // 2, sides).plus(dice.modifier)
    return (DamagePart(dice, parts[0].type), *parts[1:])


def healing(spell: Spell, slot: int, caster_level: int) -> Dice:
    """Of a spell with healing dice of its own, before the caster's modifier."""
    return _grown(Dice.parse(spell.healing), spell, slot, caster_level)


def rounds(spell: Spell, caster_level: int) -> int:
    return spell.rounds * (caster_level if spell.per_level else 1)


def spell_attack(
    name: str, harm: DamagePart, bonus: Breakdown, *, ranged: bool = True, magic: bool = True
) -> ResolvedAttack:
    """Damage that comes from no weapon, in the form that armour and wards are judged against."""
    return ResolvedAttack(
        name=name,
        bonus=bonus,
        dice=harm.dice,
        modifier=Breakdown(),
        damage_type=harm.type,
        ranged=ranged,
        grip="no-hands",
        qualities=frozenset(("magic", "touch", "spell") if magic else ()),
        tags=frozenset(["unheld"]),
        extras=(),
        save=harm.save,
        multiplier=2,
    )


def as_attack(area: AreaEffect) -> ResolvedAttack:
    """An area effect in the form that resistances are judged against."""
    attack = spell_attack("", area.parts[0], Breakdown(), magic=area.magic)
    return replace(attack, qualities=attack.qualities | {"area"})
