"""The counts that a condition keeps: its charges, and the results of a counted save."""

from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition
from gm_screen.domain.features.model import ChargeStep, SaveStep
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations
from gm_screen.rules.features import binding
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy


def with_charges(condition: Condition, charges: int) -> Condition:
    charges, written = max(0, min(limits.DICE, charges)), condition.uncharged or condition.effect
    effect = written and binding.charged(written, charges)
    return replace(
        condition, charges=charges, effect=effect, uncharged=None if effect == written else written
    )


def borne_as(bearer: Actor, condition: Condition | None) -> Condition | None:
    """A condition as its bearer has it now, if it still does."""
    own = condition and (condition.id, condition.source_id)
    return next((each for each in bearer.state.conditions if (each.id, each.source_id) == own), None)


def swap(work: WorkingCopy, bearer_id: int, old: Condition, new: Condition) -> None:
    bearer = work.actor(bearer_id)
    work.put(bearer.with_state(conditions=tuple(new if c == old else c for c in bearer.state.conditions)))


def change(work: WorkingCopy, bearer_id: int, condition: Condition, by: int) -> None:
    """Add charges or spend them. Spending the last one ends the condition."""
    left = (condition.charges or 0) + by
    if left <= 0 and by < 0:
        work.put(durations.end_where(work.actor(bearer_id), lambda each: each == condition, work.roller))
    elif by:
        swap(work, bearer_id, condition, with_charges(condition, left))
        work.roller.log("charges-now", term=condition.id, n=left)


def charge(use: Use, step: ChargeStep) -> None:
    if use.owner_id and (condition := borne_as(use.owner, use.condition)):
        change(use.work, use.owner_id, condition, use.number(step.amount, "count"))


def is_settled(condition: Condition | None, step: object) -> bool:
    """Whether the step is a counted save that is rolled no more."""
    if condition is None or not isinstance(step, SaveStep) or step.times == 1:
        return False
    return max(condition.successes, condition.failures) >= step.times


def tally(use: Use, step: SaveStep, *, saved: bool) -> bool:
    """Count the result of a save. Return whether that settles it, so that its steps are played."""
    if step.times == 1 or not use.owner_id or (before := borne_as(use.owner, use.condition)) is None:
        return True
    after = replace(before, successes=before.successes + saved, failures=before.failures + (not saved))
    swap(use.work, use.owner_id, before, after)
    code, count = ("successes-now", after.successes) if saved else ("failures-now", after.failures)
    use.work.roller.log(code, n=count, most=step.times)
    return count >= step.times
