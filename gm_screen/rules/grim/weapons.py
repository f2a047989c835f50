"""The figures of a weapon in its wielder's hands, and of mithral armour."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.structs import replace
from gm_screen.rules.common import weapons
from gm_screen.rules.common.weapons import Derived, Wielded
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.views import ResolvedAttack
from gm_screen.srd.edition import Armour

if TYPE_CHECKING:
    from gm_screen.rules.grim.actor import GrimActor

_SHARES = tuple(map(Fraction, ("1", "1/2", "3/2", "0")))
_TOO_STIFF = -2


def of_mithral(armour: Armour) -> Armour:
    most = None if armour.max_dex is None else armour.max_dex + 2
    lighter = replace(
        armour,
        weight=tables.LIGHTER[armour.weight],
        max_dex=most,
        check_penalty=min(0, armour.check_penalty + 3),
    )
    return lighter if armour.metal else armour


def strength_share(actor: GrimActor, held: Wielded) -> Fraction:
    """The share of a Str bonus that adds to the damage."""
    attack = held.attack
    if not attack.weapon and attack.damage is not None:
        # A stat block does not say which of its natural weapons are secondary, but their damage shows it.
        own, stated = actor.at_own_scores().ability("str").value, attack.damage.modifier
        if own > 0:
            return min(_SHARES, key=lambda share: abs(int(own * share) - stated))
        return Fraction("touch" not in attack.qualities)
    if held.is_off_hand:
        return Fraction(1, 2)
    is_heavy = held.grip == "two-handed" and not held.ranged and "light" not in held.weapon.tags
    return Fraction(3, 2) if is_heavy else Fraction(1)


def _strength(actor: GrimActor, held: Wielded) -> int:
    strength, tags, rating = actor.ability("str").value, held.weapon.tags, held.attack.strength_rating
    has_dice = held.weapon.damage != "0" or held.attack.dice or held.attack.damage
    if not has_dice or "crossbow" in tags or "firearm" in tags:
        return 0
    if "bow" in tags or ("composite" in tags and rating is not None):
        return min(strength, 0 if "bow" in tags else rating or 0)
    share = strength_share(actor, held)
    return int(strength * share) if strength > 0 or not share else strength


def derive(actor: GrimActor, held: Wielded) -> Derived:
    attack, weapon = held.attack, held.weapon
    is_light = not attack.weapon or not {"light", "finesse"}.isdisjoint(weapon.tags)
    if held.ranged or actor.sheet.abilities["str"] is None:
        aim = actor.ability("dex")
    elif is_light and actor.has_trait(Flag.WEAPON_FINESSE):
        aim = actor.best_ability("str", "dex")
    else:
        aim = actor.ability("str")
    rating = attack.strength_rating if "composite" in weapon.tags else None
    bonus = Breakdown.of(
        Term("base_attack", actor.base_attack.total),
        aim,
        actor.size_modifier,
        Term("enhancement", attack.enhancement or int("masterwork" in attack.qualities)),
        Term("shield", actor.shield.attack if actor.shield else 0),
        Term("bow-too-stiff", _TOO_STIFF * (rating is not None and actor.ability("str").value < rating)),
    )
    damage = str(weapons.own_dice(actor, held) or weapon.damage)
    for _ in range(abs(actor.size_rank)):
        damage = (tables.LARGER if actor.size_rank > 0 else tables.SMALLER).get(damage, damage)
    dice, added = (attack.dice or Dice.parse(damage)).split()
    modifier = Breakdown.of(
        Term("str", _strength(actor, held)),
        Term("enhancement", attack.enhancement),
        Term("damage-modifier", added),
    )
    return Derived(aim.code, bonus, dice, modifier)


def ready(actor: GrimActor, attack: Attack) -> ResolvedAttack:
    held = weapons.wielded(actor, attack)
    weapon = held.weapon
    threat = attack.threat or (2 * weapon.threat - 21 if "keen" in attack.qualities else weapon.threat)
    assembled = replace(
        weapons.assemble(actor, held),
        threat=max(2, threat - arithmetic.skill_step(actor.base_attack.total)),
        weapon_threat=weapon.threat if attack.weapon else threat,
        threat_width=21 - threat,
        multiplier=attack.multiplier or weapon.multiplier,
        penetration=weapon.penetration if attack.penetration is None else attack.penetration,
    )
    return weapons.with_edge(actor, held, assembled)
