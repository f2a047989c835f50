"""Gives a poison, a disease or a curse, and runs it by the clock. The interpreter plays its steps."""

from typing import Any

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition, Course
from gm_screen.domain.creature import State
from gm_screen.domain.features.amounts import Amount
from gm_screen.domain.features.model import NAMED, AfflictStep, Effect, Feature, Link, Steps
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import afflictions, durations, harm
from gm_screen.rules.common.afflictions import DAY, HOUR, ROUNDS_IN
from gm_screen.rules.features import binding
from gm_screen.rules.requests import IN_AN_ATTACK, SaveRequest
from gm_screen.services.afflictions import draining
from gm_screen.services.features import interpreter, triggers
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy

_MOST_AT_ONCE = 200
"""Intervals in one stretch of time. An affliction with more has nothing that ends it."""


def _bound(use: Use, step: AfflictStep) -> AfflictStep:
    holder = Effect(
        features=(Feature(name="", steps=(msgspec.structs.replace(step, when=(), to="target"),)),)
    )
    fixed = binding.bound(holder, use.scale(), use.dc()).features[0].steps[0]
    assert isinstance(fixed, AfflictStep)
    return fixed


def _length(use: Use, amount: Amount, unit: str) -> int:
    """Roll a length of time, and give it in rounds."""
    return draining.rolled(use, amount, "duration", message(f"counted-in-{unit}s")) * ROUNDS_IN[unit]


def _interval(use: Use, step: AfflictStep) -> int | None:
    if not (step.save or step.on_failure or step.stages or step.times):
        return None
    return max(1, _length(use, step.every, step.unit))


def _effect_on(bearer: Actor, effect: Effect | None) -> Effect | None:
    if effect is None:
        return None
    return msgspec.structs.replace(
        effect, implies=tuple(e for e in effect.implies if not bearer.immunity([e]))
    )


def contract(use: Use, step: AfflictStep, target: Actor, *, by_hand: bool = False) -> None:
    """Give the affliction. Each dose of a poison with one later save counts; any other poison begins anew."""
    work, name = use.work, step.name or use.feature.name
    if not by_hand and target.immunity([step.type]):
        work.roller.log("is-immune-to", who=target.name, term=step.type)
        return
    same = [pair for pair in afflictions.borne(target.state) if pair[0].id == NAMED + name]
    if same and step.type != "poison":
        code = "incubates-already" if same[0][1].incubating else "afflicted-already"
        work.roller.log(code, who=target.name, attack=name)
        return
    dc = min(limits.BONUS, use.dc(step.dc or (use.save.dc if use.save else ""))) if step.save else 0
    step = _bound(use, step)
    onset = max(0, _length(use, step.onset, step.onset_unit)) if step.onset else 0
    dose = 1 + max((course.dose for _condition, course in same), default=0)
    course = Course(step, onset or _interval(use, step), dose, incubating=onset > 0)
    condition = Condition(
        NAMED + name,
        effect=None if onset else _effect_on(target, step.effect),
        link=Link.NONE,
        origin=use.feature.name,
        tags=(step.type,),
        dc=dc,
        course=course,
    )
    is_dose = step.times == 1 and bool(step.save)
    renewed = [each for each, its in same if its.step == step and not is_dose]
    kept = (each for each in target.state.conditions if each not in renewed)
    work.put(target.with_state(conditions=(*kept, condition)))
    unit, count = afflictions.time_left(course.wait or 0)
    if onset:
        work.roller.log(f"incubates-{unit}", who=target.name, attack=name, n=count)
        return
    _announce(work, target, condition, f"contracts-{step.type}")
    if afflictions.has_saves(course):
        work.roller.log(f"save-due-{unit}", n=count, term=target.save_name(step.save), dc=dc)


def _announce(work: WorkingCopy, bearer: Actor, condition: Condition, code: str) -> None:
    work.roller.log(code, who=bearer.name, attack=condition.id.removeprefix(NAMED))
    for each in condition.effect.implies if condition.effect else ():
        work.roller.log("gains-condition", who=bearer.name, term=each)


def _is_delayed(bearer: Actor, course: Course) -> bool:
    """Whether another condition, such as Delay poison, has stopped the clock."""
    kind, has_others = [course.step.type], not all(each.course for each in bearer.state.conditions)
    return has_others and bool(bearer.immunity(kind)) and not bearer.with_state(conditions=()).immunity(kind)


def is_due_within_the_hour(state: State) -> bool:
    return any(each.course and (each.course.wait or DAY) <= HOUR for each in state.conditions)


def pass_round(work: WorkingCopy, creature_id: int) -> None:
    """Count one round of a fight, for what is due within the hour."""
    state = work.creatures[creature_id].state
    if state.conditions and is_due_within_the_hour(state):
        pass_time(work, creature_id, 1, state.carer_id)


def pass_time(work: WorkingCopy, creature_id: int, rounds: int, carer_id: int | None) -> None:
    """Run a creature's afflictions for so many rounds, and play what falls due in its order."""
    horizon = HOUR if rounds == 1 else None
    for _interval_count in range(_MOST_AT_ONCE):
        bearer = work.actor(creature_id)
        waits = {
            (each.id, course.dose): course.wait
            for each, course in afflictions.borne(bearer.state)
            if course.wait and course.wait <= (horizon or course.wait) and not _is_delayed(bearer, course)
        }
        if not waits or bearer.is_dead:
            return
        passed = min(rounds, *waits.values())
        rounds -= passed
        for which in (each for each, wait in waits.items() if wait > passed):
            _amend(work, creature_id, which, wait=waits[which] - passed)
        for which in (each for each, wait in waits.items() if wait == passed):
            _fall_due(work, creature_id, which, carer_id)
        if not rounds:
            return
    raise Refusal("affliction-never-ends", who=bearer.name, term=min(waits, key=waits.__getitem__)[0])


def _find(work: WorkingCopy, creature_id: int, which: tuple[str, int]) -> tuple[Condition, Course] | None:
    found = afflictions.borne(work.creatures[creature_id].state)
    return next((pair for pair in found if (pair[0].id, pair[1].dose) == which), None)


def _swap(work: WorkingCopy, creature_id: int, old: Condition, new: Condition) -> None:
    bearer = work.actor(creature_id)
    work.put(
        bearer.with_state(conditions=tuple(new if each == old else each for each in bearer.state.conditions))
    )


def _amend(work: WorkingCopy, creature_id: int, which: tuple[str, int], **changes: Any) -> None:
    if found := _find(work, creature_id, which):
        _swap(work, creature_id, found[0], replace(found[0], course=replace(found[1], **changes)))


def warn(work: WorkingCopy, creature_id: int, condition: Condition, course: Course) -> None:
    _amend(work, creature_id, (condition.id, course.dose), warned=True)


def _fall_due(work: WorkingCopy, creature_id: int, which: tuple[str, int], carer_id: int | None) -> None:
    if not (found := _find(work, creature_id, which)):
        return
    (condition, course), roller = found, work.roller
    feature = Feature(name=condition.id.removeprefix(NAMED), tags=condition.tags)
    use = Use(work, creature_id, feature, {}, condition=condition, is_triggered=True)
    work.end_entry()
    outer = roller.feature, roller.about_id
    roller.feature, roller.about_id = feature.name, creature_id
    if afflictions.is_final(course):
        _end(use, creature_id, which)
    else:
        is_last = course.intervals + 1 == course.step.times and not course.incubating
        wait = DAY if is_last else _interval(use, course.step)
        _amend(work, creature_id, which, wait=wait, warned=False, incubating=False)
        if course.incubating:
            _take_effect(use, creature_id, which, course.step.effect, f"{course.step.type}-sets-in")
        if work.rules.rulings["automation"] == "remind":
            roller.log("feature-unplayed", who=use.owner.name, attack=feature.name)
        elif course.incubating and course.step.on_onset:
            interpreter.run_on(use, course.step.on_onset, creature_id)
        elif not course.incubating or course.step.save or course.step.on_failure:
            _play_interval(use, creature_id, which, course, carer_id)
    work.end_entry(creature_id, reversible=False)
    roller.feature, roller.about_id = outer


def _take_effect(
    use: Use, creature_id: int, which: tuple[str, int], effect: Effect | None, code: str
) -> None:
    if found := _find(use.work, creature_id, which):
        changed = replace(found[0], effect=_effect_on(use.owner, effect))
        _swap(use.work, creature_id, found[0], changed)
        _announce(use.work, use.owner, changed, code)


def _play_interval(
    use: Use, creature_id: int, which: tuple[str, int], course: Course, carer_id: int | None
) -> None:
    work, step = use.work, course.step
    if not course.incubating and (step.save or step.on_failure):
        work.roller.log("feature-fires", who=use.owner.name, attack=use.feature.name)
    saved = bool(step.save) and _saves(use, creature_id, course, carer_id)
    successes = course.successes + 1 if saved else 0 if step.running else course.successes
    failures, intervals = course.failures + (not saved), course.intervals + 1
    _amend(
        work,
        creature_id,
        which,
        successes=successes,
        failures=failures,
        intervals=intervals,
        carers_total=None,
    )
    steps: Steps = step.on_success if saved else step.on_failure
    interpreter.run_on(use, steps, creature_id)
    for stage in (each for each in step.stages if each.failures == failures and not saved):
        if stage.effect or stage.final:
            _take_effect(use, creature_id, which, stage.effect or step.effect, "affliction-worsens")
        interpreter.run_on(use, stage.steps, creature_id)
        if stage.final:
            _amend(work, creature_id, which, wait=stage.days * DAY or None)
            return
    is_spent = saved and bool(step.dc_falls) and _ease(use, creature_id, which) <= 0
    if is_spent or intervals == step.times or (saved and successes == step.cured_by):
        _end(use, creature_id, which)
    elif saved and step.cured_by:
        work.roller.log("saves-so-far", made=successes, needed=step.cured_by)


def _saves(use: Use, creature_id: int, course: Course, carer_id: int | None) -> bool:
    """Roll the later save. If it fails, a carer's check may stand in for it."""
    work, condition = use.work, use.condition
    assert condition is not None
    facts = frozenset([f"against={course.step.type}"])
    asked = SaveRequest(course.step.save, max(1, condition.dc), rolls=IN_AN_ATTACK, facts=facts)
    if triggers.saving_throw(work, creature_id, asked)[0]:
        return True
    if (
        carer_id is None
        or carer_id == creature_id
        or carer_id not in work.creatures
        or course.step.type == "curse"
    ):
        return False
    carer, total = work.actor(carer_id), course.carers_total
    if total is None:
        if carer.incapacity or not carer.creature.present:
            return False
        total = harm.medicine_check(use.owner, carer, condition.dc, work.roller)[1]["total"]
    outcome = "care-stands-in" if total >= condition.dc else "care-falls-short"
    work.roller.log(outcome, by=carer.name, total=total, dc=condition.dc)
    return total >= condition.dc


def _ease(use: Use, creature_id: int, which: tuple[str, int]) -> int:
    """Lower the DC after a success, and return what is left of it."""
    if not (found := _find(use.work, creature_id, which)):
        return 0
    dc = max(0, found[0].dc - draining.rolled(use, found[1].step.dc_falls, "drain"))
    _swap(use.work, creature_id, found[0], replace(found[0], dc=dc))
    use.work.roller.log("dc-falls", dc=dc)
    return dc


def _end(use: Use, creature_id: int, which: tuple[str, int]) -> None:
    if found := _find(use.work, creature_id, which):
        use.work.put(durations.end_where(use.owner, found[0].__eq__, use.work.roller))
