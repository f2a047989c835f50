"""Which optional features a creature switches on when nobody plays it."""

from enum import Enum, auto

from gm_screen.domain import limits
from gm_screen.domain.features.model import Activation, Feature, Trigger
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults, resources
from gm_screen.srd.spells import Spell

_OF_THE_ATTACKER = (Trigger.ALWAYS, Trigger.HIT, Trigger.ATTACKS)
_OF_THE_TARGET = (Trigger.TARGETED, Trigger.ATTACKED, Trigger.STRUCK)


class Switched(Enum):
    WHILE_IT_LASTS = auto()
    WITH_AN_ALLY = auto()
    IN_ROUND_ONE = auto()
    IF_IT_PAYS = auto()
    """A trade such as Power Attack, which is tried as another way to attack."""
    NEVER = auto()


def when_switched(actor: Actor, feature: Feature) -> Switched:
    if feature.id in ai_defaults.NEEDS_AN_ALLY:
        return Switched.WITH_AN_ALLY
    if feature.trigger is Trigger.HIT and feature.feet:
        return Switched.IN_ROUND_ONE
    if feature.trigger and (feature.uses or feature.slot or feature.activation is Activation.REACTION):
        return Switched.WHILE_IT_LASTS
    if feature.gist or feature not in actor.picked.features or feature.trigger not in _OF_THE_ATTACKER:
        return Switched.NEVER
    return Switched.WHILE_IT_LASTS if feature.once_a_turn else Switched.IF_IT_PAYS


def slots_left(actor: Actor, level: int, spell: Spell | None = None) -> list[int]:
    """The levels, from this one up, at which the creature has a slot left."""
    found = ((each, resources.slot_counter(actor, each, spell)) for each in range(level, limits.SLOT + 1))
    return [each for each, counter in found if counter and resources.left(actor, counter)]


def is_affordable(actor: Actor, feature: Feature) -> bool:
    return resources.can_pay(actor, feature) and not (feature.slot and not slots_left(actor, feature.slot))


def is_taken(actor: Actor, feature: Feature) -> bool:
    """Whether an optional feature is used when its moment comes, as Legendary Resistance is."""
    return when_switched(actor, feature) is Switched.WHILE_IT_LASTS and is_affordable(actor, feature)


def of_attacker(actor: Actor, place: int, has_ally: bool, is_opening: bool) -> tuple[tuple[str, ...], int]:
    """The switches of an attack, and the slot that a smite burns."""
    wanted = {
        Switched.WHILE_IT_LASTS: True,
        Switched.WITH_AN_ALLY: has_ally,
        Switched.IN_ROUND_ONE: is_opening,
    }
    on = [
        each
        for each in (*actor.attacks[place].features, *actor.features)
        if each.optional
        and each.trigger in _OF_THE_ATTACKER
        and wanted.get(when_switched(actor, each))
        and is_affordable(actor, each)
    ]
    slot = max((slots_left(actor, each.slot)[0] for each in on if each.slot), default=1)
    sneaks = has_ally and actor.sneak_dice.total > 0
    return (*(each.id for each in on), *["sneak"] * sneaks), slot


def of_target(actor: Actor) -> tuple[str, ...]:
    """The reactions with which a creature meets an attack."""
    return tuple(
        each.id
        for each in actor.features
        if each.optional and each.trigger in _OF_THE_TARGET and is_taken(actor, each)
    )
