"""The few figures of a creature's state that a plain attack reads, by which tables of its odds are filed."""

from gm_screen.domain.creature import Status
from gm_screen.domain.features import predicates
from gm_screen.rules.actor import Actor
from gm_screen.rules.features.active import of_attack

# A rule set need not have each.
_WOUNDS = ("wound_penalty", "hindering_wound")
_BEYOND_A_STANCE = ("hurt", "bloodied", "down", "hp", "has", "suffered", "held", "is-source")


def stance(actor: Actor) -> tuple[object, ...] | None:
    """What, beside its sheet, decides a creature's odds in an attack; None where more of its state does."""
    state = actor.state
    if (
        actor.status is not Status.UP
        or state.form
        or any(each.effect or each.also for each in state.conditions)
    ):
        return None
    actives = (actor.active, *(of_attack(each.features) for each in actor.attacks))
    held = (each for active in actives for found in active.modifiers.values() for each in found)
    if any(predicates.parse(test).name in _BEYOND_A_STANCE for each in held for test in each.when):
        return None
    wounds = tuple(repr(getattr(actor, name, None)) for name in _WOUNDS)
    return actor.figures_key, frozenset(actor.conditions), frozenset(actor.implied_effects()), wounds


def has_no_choice(target: Actor) -> bool:
    """Whether a target has no defence dice to spend, so that an attack's odds are known before its roll."""
    spendable = getattr(target, "spendable", None)
    return spendable is None or not spendable(in_fight=True)
