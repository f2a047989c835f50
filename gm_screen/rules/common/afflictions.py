"""What a creature's poisons, diseases and curses mean for its care and its recovery."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from math import ceil
from typing import TypeVar

import msgspec

from gm_screen.domain.conditions import Condition, Course
from gm_screen.domain.creature import State
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import AfflictionStage, AfflictStep, RemoveStep, parts_of
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.lasting_harm import LEVEL, MAXIMUM, Returns
from gm_screen.domain.messages import Message, message
from gm_screen.domain.roller import Roller
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import drain
from gm_screen.rules.views import Need, RecoveryEstimate, Severity, StatusEntry

B = TypeVar("B", bound=Actor)

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
HOUR, DAY = ROUNDS_IN["hour"], ROUNDS_IN["day"]
_MOST_SAVES = 365

SaveChance = Callable[[B, str, int], float]
"""The chance that a creature makes the save of an ability against a DC."""


def borne(state: State) -> list[tuple[Condition, Course]]:
    return [(each, each.course) for each in state.conditions if each.course]


def lingers(state: State) -> bool:
    """Whether the creature has any affliction or lasting harm."""
    return bool(state.lasting) or any(each.course for each in state.conditions)


def is_hidden(condition: Condition) -> bool:
    return condition.course is not None and condition.course.incubating


def stage_of(course: Course) -> AfflictionStage | None:
    reached = (each for each in course.step.stages if each.failures <= course.failures)
    return max(reached, key=lambda each: each.failures, default=None)


def is_final(course: Course) -> bool:
    stage = stage_of(course)
    return stage is not None and stage.final


def has_saves(course: Course) -> bool:
    """Whether any save is still to come."""
    return bool(course.step.save) and course.wait is not None and not is_final(course)


@lru_cache(maxsize=1024)
def may_end(step: AfflictStep) -> bool:
    removes = any(isinstance(each, RemoveStep) and not each.effects for each in parts_of(step))
    return bool(step.times or removes or (step.save and (step.cured_by or step.dc_falls)))


def ends_by_itself(course: Course) -> bool:
    return course.wait is not None and (is_final(course) or may_end(course.step))


def stopped(actor: Actor) -> str:
    """What an affliction denies the creature: `rest`, natural `healing`, or nothing."""
    found = set()
    for condition in actor.state.conditions:
        if condition.course and not condition.course.incubating:
            is_barred = condition.effect and Flag.NO_HEALING in condition.effect.flags
            found.add(condition.course.step.stops or ("healing" if is_barred else ""))
    return max(found, default="")


def is_treatable(condition: Condition) -> bool:
    """Whether a carer's check may stand in for its saves."""
    return (
        condition.course is not None and condition.course.step.type != "curse" and has_saves(condition.course)
    )


def wants_carer(actor: Actor) -> bool:
    return bool(actor.state.lasting.ability_damage) or any(map(is_treatable, actor.state.conditions))


def need(actor: Actor) -> Need | None:
    """A carer, for one who has none and is known to be poisoned or ill."""
    dcs = [each.dc for each in actor.state.conditions if is_treatable(each) and not is_hidden(each)]
    if not dcs or actor.state.carer_id is not None or actor.is_dead:
        return None
    return Need("treat", message("need-nursing", dc=max(dcs)), message("gain-stands-in"))


def nursed(patient: B, healer: Actor, total: int, roller: Roller) -> B:
    """Put the patient in a healer's care, whose check may stand in for the next saves."""
    roller.log("nurses", by=healer.name, who=patient.name, total=total)
    conditions = (
        replace(each, course=replace(each.course, carers_total=total))
        if each.course and is_treatable(each)
        else each
        for each in patient.state.conditions
    )
    return patient.with_state(carer_id=healer.creature.id, conditions=tuple(conditions))


def rest_may_help(actor: Actor) -> bool:
    """Whether there is something that time may mend, and no affliction that it only makes worse."""
    courses, lasting = [course for _condition, course in borne(actor.state)], actor.state.lasting
    if any(each.wait is not None and not each.incubating and not ends_by_itself(each) for each in courses):
        return False
    mending = (count > lasting.held(of, Returns.MAGIC) for of, count in lasting.amounts.items())
    return actor.is_hurt or any(mending) or any(each.wait is not None for each in courses)


@lru_cache(maxsize=1024)
def _median_saves(needed: int, made: int, chance: float, *, running: bool) -> int | None:
    """The number of saves by which one in two has the successes needed."""
    at = [float(each == made) for each in range(needed)]
    for saves in range(1, _MOST_SAVES):
        made_it = [0.0, *(each * chance for each in at[:-1])]
        failed = [sum(at), *[0.0] * (needed - 1)] if running else at
        at = [one + other * (1 - chance) for one, other in zip(made_it, failed, strict=True)]
        if sum(at) <= 1 / 2:
            return saves
    return None


def _days_to_cure(condition: Condition, course: Course, chance: float) -> int | None:
    step = course.step
    if course.wait is None or not ends_by_itself(course):
        return None
    if is_final(course):
        return ceil(course.wait / DAY)
    needed, made = step.cured_by or 1, course.successes * bool(step.cured_by)
    if step.dc_falls:
        needed, made = ceil(condition.dc / max(1.0, float(dice_of(step.dc_falls).average))), 0
    is_by_saves = step.save and (step.cured_by or not step.times)
    ways = [step.times - course.intervals if step.times else None]
    ways += [_median_saves(needed, made, chance, running=step.running and not step.dc_falls)] * bool(
        is_by_saves
    )
    if (intervals := min(filter(None, ways), default=None)) is None:
        return None
    later = intervals - 1 + bool(course.incubating and step.on_onset)
    return ceil((course.wait + later * dice_of(step.every).average * ROUNDS_IN[step.unit]) / DAY)


def estimate(
    actor: B,
    of_wounds: Callable[[B], RecoveryEstimate],
    night: Callable[[B], B],
    sevenths: tuple[int, int],
    save_chance: SaveChance[B],
) -> RecoveryEstimate:
    """The estimate for wounds, widened by lasting harm and afflictions.

    `night` passes one day of full rest, and `sevenths` is how fast abilities heal, now and at best.
    An affliction counts by the median of its saves, and as if it did no further harm.
    """
    wounds, lasting, courses = of_wounds(actor), actor.state.lasting, borne(actor.state)
    if actor.is_dead or actor.is_failing or not (lasting or courses):
        return wounds
    chances = [save_chance(actor, course.step.save or "con", each.dc) for each, course in courses]
    cures = [
        [_days_to_cure(*each, chance) for each, chance in zip(courses, chances, strict=True)],
        [_days_to_cure(*each, 1) for each in courses],
    ]
    healed, waited = _without_losses(actor, night)
    later = wounds if healed is actor else of_wounds(healed)
    if stopped(actor):
        wounds = replace(wounds, stages=())
    elif waited and wounds.stages and later.days is not None:
        # The stages were reckoned with a score or a maximum that is coming back.
        wounds = replace(wounds, stages=(replace(wounds.stages[0], days=waited + later.days),))
    if None in cures[1] or drain.needs_magic(lasting):
        obstacle = wounds.obstacle if wounds.obstacle and not stopped(actor) else "needs-magic"
        return replace(wounds, days=None, best_days=None, obstacle=obstacle)
    waits_for_cure = bool(stopped(actor)) or any(each.returns is Returns.CURED for each in lasting.losses)
    ends: list[int | None] = []
    for days, its_cures, rate in zip((later.days, later.best_days), cures, sevenths, strict=True):
        cured = max(filter(None, its_cures), default=0)
        nights = (drain.nights_to_mend(lasting, of, rate) for of in lasting.amounts)
        mended = max([days + waited if days else 0, *nights]) + cured * waits_for_cure
        ends.append(None if days is None or None in its_cures else max(mended, cured, waited))
    obstacle = later.obstacle or "needs-magic" * (ends[0] is None)
    return replace(wounds, days=ends[0], best_days=ends[1], obstacle=obstacle)


def _without_losses(actor: B, night: Callable[[B], B]) -> tuple[B, int]:
    """Rest a cured patient until nothing lasting bears on its wounds any more, and count the days."""
    lasting = actor.state.lasting
    if not (actor.is_hurt or lasting.drained_maximum or lasting.exhaustion):
        return actor, 0
    if borne(actor.state) or lasting.losses:
        others = tuple(each for each in actor.state.conditions if not each.course)
        state = replace(actor.state, conditions=others, lasting=replace(lasting, losses=()))
        actor = actor.of(replace(actor.creature, state=state))
    for days in count():
        if drain.healing_by_itself(actor.state.lasting).keys().isdisjoint(("con", MAXIMUM, "exhaustion")):
            return actor, days
        actor = night(actor)
    raise AssertionError


def time_left(rounds: int) -> tuple[str, int]:
    """A wait in the largest unit that suits it, rounded up."""
    unit = "day" if rounds > DAY // 2 else "hour" if rounds >= HOUR else "minute" if rounds > 20 else "round"
    return unit, ceil(rounds / ROUNDS_IN[unit])


def entry(condition: Condition, course: Course, actor: Actor) -> StatusEntry:
    """An affliction as the panels list it."""
    detail: Message | None = None
    if course.incubating:
        detail = message("incubating")
    elif has_saves(course):
        detail = message("save-ends", term=actor.save_name(course.step.save), dc=condition.dc)
    document = msgspec.json.encode([actor.edition.name, condition]).decode()
    severity = Severity.NEUTRAL if course.incubating else Severity.BAD
    return StatusEntry(
        condition.id, message("afflicted", affliction=document), severity, detail, removable=True
    )


def loss_entries(actor: Actor) -> Iterator[StatusEntry]:
    """Lasting harm as the panels list it. Exhaustion is listed among the conditions."""
    lasting = actor.state.lasting
    for kind, amounts in (("damaged", lasting.amounts), ("drained", lasting.ability_drain)):
        for of, amount in amounts.items():
            if of != "exhaustion" or f"exhaustion-{amount}" not in actor.conditions:
                code = f"{kind}-{of}" if of in (LEVEL, MAXIMUM, "exhaustion") else f"{kind}-ability"
                if of == LEVEL and lasting.held(LEVEL, Returns.MAGIC) == amount:
                    code = "lost-level"
                effect, detail = message(f"{code}-effect"), message("amount", n=amount)
                yield StatusEntry(f"{kind}-{of}", effect, Severity.BAD, detail, removable=True)
