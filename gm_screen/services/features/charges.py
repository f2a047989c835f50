"""The counts that a condition keeps: its charges, and the results of a counted save."""

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition, Until
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import NAMED, ChargeStep, Effect, Link, SaveStep
from gm_screen.domain.features.modifiers import Mode
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations
from gm_screen.rules.features import binding
from gm_screen.rules.features.situation import Situation, holds
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy

_STAGES = {Mode.REDUCE: "damage-reduction", Mode.RESIST: "resistance"}
_MARKED = Effect(marker=True, gist=("Counts this turn's hits.", "Liczy trafienia w tej turze."))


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


def wear_down(work: WorkingCopy, target_id: int, situation: Situation) -> None:
    """Spend a charge for each point stopped by a resistance or a reduction that goes by its charges."""
    outcome, work.roller.last_outcome = work.roller.last_outcome, None
    for condition in work.creatures[target_id].state.conditions if outcome else ():
        if not (outcome and condition.uncharged and condition.effect):
            continue
        for written, now in zip(condition.uncharged.modifiers, condition.effect.modifiers, strict=True):
            types = {f"type={each}" for each in now.type.split("|")}
            is_met = not (now.type and types.isdisjoint(situation.facts))
            if written != now and is_met and holds(now.when, work.actor(target_id), situation):
                stopped = -sum(each.value for each in outcome.terms if each.code == _STAGES.get(now.mode))
                change(work, target_id, condition, -min(stopped, dice_of(now.value).modifier))
                break


def count_hit(use: Use, target_id: int) -> bool:
    """Count a hit, on the target and for the rest of the turn. Return whether it is the last one needed."""
    work, owner, target, name = use.work, use.owner, use.work.actor(target_id), use.feature.name
    marks = Condition(
        NAMED + name,
        None,
        True,
        Until.END,
        owner.creature.id,
        owner.name,
        _MARKED,
        owner.creature.id,
        link=Link.LIFE,
    )
    before = borne_as(target, marks)
    hits = 1 + (before.charges or 0 if before else 0)
    kept = tuple(each for each in target.state.conditions if each != before)
    is_enough = hits >= use.feature.hits
    work.put(
        target.with_state(
            conditions=kept if is_enough or target.is_dead else (*kept, replace(marks, charges=hits))
        )
    )
    return is_enough


def forget_hits(work: WorkingCopy, attacker_id: int) -> None:
    """Drop the counts of an attacker's hits as its turn ends, with no word in the log."""
    for bearer in [each for each in work.creatures.values() if each.state.conditions]:
        kept = tuple(c for c in bearer.state.conditions if c.until_id != attacker_id or c.effect != _MARKED)
        if len(kept) < len(bearer.state.conditions):
            work.put(work.actor(bearer.id).with_state(conditions=kept))
