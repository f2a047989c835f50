"""The blows of a full attack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.features.model import Feature
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.names import place_among
from gm_screen.rules.common.weapons import OFF_HAND, ONE_HANDED
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import Situation, facts_of

if TYPE_CHECKING:
    from gm_screen.rules.actor import Actor

Routine = tuple[tuple[int, int], ...]
"""Each blow's place among the attacks, and its penalty."""
_LATER_OFF_HAND = -5


def stated(actor: Actor) -> list[int]:
    """The places of the blows in the routine on the sheet."""
    places = (place_among(name, (each.name for each in actor.attacks)) for name in actor.sheet.routine)
    return [place for place in places if place is not None]


def _situation(actor: Actor, place: int, off: frozenset[str]) -> Situation:
    return Situation(facts_of(actor.attacks[place]).union(f"off={each}" for each in off))


def _from_picks(actor: Actor, selector: Selector, situation: Situation) -> int:
    return Breakdown.of(*modifiers.standing_terms(actor, selector, situation)).total


def _off_hand(actor: Actor) -> int | None:
    return next((place for place, each in enumerate(actor.attacks) if OFF_HAND in each.facts), None)


def _with_two_weapons(actor: Actor, blows: Routine) -> Routine:
    """Add the penalties of fighting with two weapons, to the blows whose bonus is not a stated total."""
    second = _off_hand(actor)
    if second is None or all(place != second for place, _penalty in blows):
        return blows
    main, off_hand = actor.two_weapon_penalties(actor.attacks[second])
    is_derived = [each.bonus is None for each in actor.sheet.attacks]
    return tuple(
        (place, penalty + (off_hand if place == second else main))
        if not actor.sheet.routine or is_derived[place : place + 1] != [False]
        else (place, penalty)
        for place, penalty in blows
    )


def _by_class(actor: Actor, place: int, off: frozenset[str]) -> Routine:
    attack, situation, second = actor.attacks[place], _situation(actor, place, off), _off_hand(actor)
    # Used by itself, the second weapon has the blows of the first.
    situation = Situation(situation.facts - {OFF_HAND})
    more = _from_picks(actor, Selector.ATTACKS, situation)
    penalty = _from_picks(actor, Selector.FULL_ATTACK, situation)
    blows = [(place, penalty + each) for each in (*[0] * more, *actor.iteratives(attack))]
    is_trained = actor.has_trait(Flag.TWO_WEAPONS) or not actor.two_weapons_need_feat
    if second is not None and ONE_HANDED in attack.facts and is_trained and Flag.TWO_WEAPONS not in off:
        # Only what is meant for the second weapon counts: Extra Attack is the first's.
        held = _situation(actor, second, off)
        count = 1 + _from_picks(actor, Selector.ATTACKS, held)
        count -= _from_picks(actor, Selector.ATTACKS, Situation(held.facts - {OFF_HAND}))
        blows += ((second, penalty + _LATER_OFF_HAND * later) for later in range(count))
    return tuple(blows)


def full_attack(actor: Actor, place: int, off: frozenset[str]) -> Routine:
    """The routine on the sheet if this attack is part of that, and otherwise what the classes give."""
    places, situation = stated(actor), _situation(actor, place, off)
    blows = tuple((each, 0) for each in places) if place in places else _by_class(actor, place, off)
    more = Breakdown.of(*modifiers.terms(actor, Selector.ATTACKS, situation)).total
    penalty = Breakdown.of(*modifiers.terms(actor, Selector.FULL_ATTACK, situation)).total
    best = next(each for each in blows if each[0] == place)
    blows = tuple((each, its + penalty) for each, its in (*[best] * more, *blows))
    return _with_two_weapons(actor, blows) if len({each for each, _penalty in blows}) > 1 else blows


def at_a_price(actor: Actor, place: int) -> dict[str, Feature]:
    """The features that lengthen this full attack but lower its bonuses, by id."""
    usual = {penalty for _place, penalty in actor.routine(place)}
    return {
        each.id: each
        for each in actor.picked.features
        if Flag.TWO_WEAPONS in each.flags or any(held.on is Selector.FULL_ATTACK for held in each.modifiers)
        if max(penalty for _place, penalty in actor.routine(place, frozenset([each.id]))) > max(usual)
    }
