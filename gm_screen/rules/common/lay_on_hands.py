"""A paladin's or a monk's daily pool of healing, in the rule set's own unit."""

from typing import TypeVar

from gm_screen.domain.messages import Refusal
from gm_screen.rules.actor import Actor

B = TypeVar("B", bound=Actor)


def left(healer: Actor) -> int:
    return max(0, healer.hands_pool.total - healer.state.hands_spent)


def is_for_self(healer: Actor) -> bool:
    """Whether the pool is a monk's Wholeness of Body, which heals nobody else."""
    return bool(healer.levels_in("monk")) and not healer.levels_in("paladin")


def pay(healer: B, amount: int) -> B:
    if amount > left(healer):
        code = "too-few-hands-hp" if healer.unit == "hp" else "too-few-hands"
        raise Refusal(code, who=healer.name, n=left(healer))
    return healer.with_state(hands_spent=healer.state.hands_spent + amount)
