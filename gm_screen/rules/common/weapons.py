"""How a creature holds each of its weapons, and the figures of an attack that both rule sets share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Flag, Mode, Selector
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import Situation
from gm_screen.rules.views import ResolvedAttack
from gm_screen.srd.edition import Weapon
from gm_screen.srd.glossary import words

if TYPE_CHECKING:
    from gm_screen.rules.actor import Actor

OFF_HAND, ONE_HANDED = "with=off-hand", "with=one-handed"
UNARMED = "unarmed-strike"
_NO_WEAPON = Weapon(names=("", ""), damage="0", tags=("unheld",))


class Wielded(Struct, frozen=True):
    attack: Attack
    weapon: Weapon
    ranged: bool
    grip: str
    facts: frozenset[str]

    @property
    def is_off_hand(self) -> bool:
        return OFF_HAND in self.facts

    @property
    def situation(self) -> Situation:
        return Situation(self.facts | {"weapon", "ranged" if self.ranged else "melee"})


class Derived(Struct, frozen=True):
    """An attack's figures as the rule set works them out, before picks and stated totals."""

    ability: str
    bonus: Breakdown
    dice: Dice
    modifier: Breakdown


def attacks_of(actor: Actor) -> tuple[Attack, ...]:
    """List the attacks on the sheet and those that picks add. With none at all it has its fists."""
    own, weapons = actor.sheet.attacks, actor.edition.weapons
    added = () if actor.state.form else dict.fromkeys(actor.picked.weapons)
    lacking = [each for each in added if all(attack.weapon != each for attack in own)]
    return (*own, *(Attack(weapons[each].names[0], each) for each in lacking or ([] if own else [UNARMED])))


def _weapon_of(actor: Actor, attack: Attack) -> Weapon:
    return actor.edition.weapons.get(attack.weapon, _NO_WEAPON)


def _is_ranged(attack: Attack, weapon: Weapon) -> bool:
    return "ranged" in weapon.tags if attack.ranged is None else attack.ranged


def _natural(attack: Attack) -> str | None:
    return words("natural-weapons").find(attack.name.partition("(")[0])


def _kind(actor: Actor, attack: Attack) -> str:
    """The id of the attack's weapon or, in a stat block, of the weapon whose name it has."""
    found = (words("claws").find(attack.name), actor.edition.weapon_names.find(attack.name))
    return attack.weapon or _natural(attack) or next(filter(None, found), "")


def _grip(attack: Attack, weapon: Weapon) -> str:
    if attack.grip:
        return attack.grip
    return "no-hands" if _natural(attack) else "two-handed" if "two-handed" in weapon.tags else "right-handed"


def _is_one_handed(actor: Actor, attack: Attack) -> bool:
    weapon = _weapon_of(actor, attack)
    in_one_hand = _grip(attack, weapon) in ("right-handed", "left-handed")
    return in_one_hand and "unheld" not in weapon.tags and not _is_ranged(attack, weapon)


def _off_hand(actor: Actor) -> Attack | None:
    """Find the second weapon: one marked for the left hand or, for one trained with two, the likeliest."""
    held = [each for each in actor.sheet.attacks if _is_one_handed(actor, each)]
    if len(held) < 2 or held[0].grip == "left-handed":
        return None
    others = held[1:]
    marked = [each for each in others if each.grip == "left-handed"]
    if marked or not actor.has_trait(Flag.TWO_WEAPONS) or actor.has_shield:
        return next(iter(marked), None)
    unmarked = (each for each in others if not each.grip and "hurled" not in _weapon_of(actor, each).tags)
    return min(unmarked, key=lambda each: "light" not in _weapon_of(actor, each).tags, default=None)


def wielded(actor: Actor, attack: Attack) -> Wielded:
    weapon = _weapon_of(actor, attack)
    second = _off_hand(actor) if attack.weapon else None
    grip = "left-handed" if attack is second else _grip(attack, weapon)
    kinds = {_kind(actor, attack), *weapon.tags} - {"two-handed", ""}
    if attack is second:
        kinds.add("off-hand")
    elif _is_one_handed(actor, attack):
        kinds |= {"one-handed", "two-weapons" if second else "one-weapon"}
    kinds |= {grip} & {"two-handed"}
    return Wielded(
        attack, weapon, _is_ranged(attack, weapon), grip, frozenset(f"with={each}" for each in kinds)
    )


def own_dice(actor: Actor, held: Wielded) -> Dice | None:
    """The best dice that picks put in place of the weapon's, as a monk's."""
    found = modifiers.standing(actor, Selector.DAMAGE, Mode.SET, held.situation)
    return max(
        (modifiers.amount_of(each, actor) for each in found), key=lambda dice: dice.average, default=None
    )


def assemble(wielder: Actor, held: Wielded) -> ResolvedAttack:
    """Join the rule set's figures, what picks add to them, and the stated totals, which win."""
    attack, weapon, derived = held.attack, held.weapon, wielder.derive(held)
    situation = held.situation.plus(f"ability={derived.ability}")
    bonus = derived.bonus.plus(*modifiers.standing_terms(wielder, Selector.ATTACK, situation))
    dice, modifier = derived.dice, derived.modifier
    if dice.highest > 0:
        modifier = modifier.plus(*modifiers.standing_terms(wielder, Selector.DAMAGE, situation))
    unchanged = wielder.at_own_scores()
    usual = derived if unchanged is wielder else unchanged.derive(held)
    if attack.bonus is not None:
        bonus = Breakdown.of(Term("attack-bonus", attack.bonus + derived.bonus.total - usual.bonus.total))
    if attack.damage is not None:
        dice, stated = attack.damage.split()
        moved = derived.modifier.total - usual.modifier.total if dice.groups else 0
        modifier = Breakdown.of(Term("damage-modifier", stated + moved))
    qualities = {*attack.qualities, *(tag for tag in weapon.tags if tag in ("touch", "nonlethal"))}
    is_magic = attack.enhancement > 0 or wielder.has_trait(Flag.MAGIC_WEAPONS)
    if attack.weapon == UNARMED and wielder.has_trait(Flag.LETHAL_FISTS):
        qualities -= {"nonlethal"}.difference(attack.qualities)
    return ResolvedAttack(
        name=attack.name,
        bonus=bonus,
        dice=dice,
        modifier=modifier,
        damage_type=attack.damage_type or weapon.type,
        ranged=held.ranged,
        grip=held.grip,
        qualities=frozenset(qualities | ({"magic"} if is_magic else set())),
        tags=frozenset(weapon.tags),
        extras=attack.extras,
        features=attack.features,
        weapon=attack.weapon,
        facts=held.facts | {f"ability={derived.ability}"},
    )


def with_edge(wielder: Actor, held: Wielded, attack: ResolvedAttack) -> ResolvedAttack:
    """Add what picks do to an attack's qualities and criticals."""
    found = [
        each
        for selector in modifiers.OF_THE_EDGE
        if wielder.standing(selector)
        for mode in (Mode.TIMES, Mode.ADD)
        for each in modifiers.standing(wielder, selector, mode, held.situation)
    ]
    return modifiers.sharpened(attack, found, wielder)
