"""Foresees that an affliction may kill in the coming stretch of a rest, so that the rest can stop first."""

from collections.abc import Callable
from functools import lru_cache

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import PARTY
from gm_screen.domain.features.model import NAMED, AfflictStep, DamageStep, DrainStep, FateStep, parts_of
from gm_screen.domain.messages import Refusal
from gm_screen.domain.rolls import Answer, DiceSource, Roll, RollKind, TypedDice
from gm_screen.rules.common import afflictions, durations
from gm_screen.rules.odds.distributions import silent_roller
from gm_screen.services.afflictions import course
from gm_screen.services.working_copy import WorkingCopy

_SHIELDING = ("armour", "soak", "save-defence", "boon")
_ONLY_DISABLING = ("str", "dex", "int", "wis", "cha")


class _WorstDice:
    """Answers as the GM has typed for the whole rest, and otherwise as badly as the dice can fall."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source

    def answer(self, roll: Roll) -> Answer:
        if isinstance(self._source, TypedDice) and (typed := self._source.typed(roll)):
            return typed
        if roll.kind in (RollKind.CHOICE, RollKind.SWITCH):
            return Answer(roll.advice or 0)
        return Answer(roll.bounds[roll.kind is not RollKind.CHECK and roll.name not in _SHIELDING])


@lru_cache(maxsize=1024)
def can_kill(step: AfflictStep) -> bool:
    return any(
        isinstance(each, DamageStep | FateStep)
        or (isinstance(each, DrainStep) and each.of not in _ONLY_DISABLING)
        for each in parts_of(step)
    )


def announce(
    work: WorkingCopy, company: list[int], rounds: int, stretch: Callable[[WorkingCopy, int], object]
) -> bool:
    """Warn of each of the party whom `stretch`, of so many rounds, may kill or leave dying.

    Return whether there is a new warning. Each is given once, so that the next rest goes on.
    """
    warned = False
    for creature_id in company:
        creature = work.creatures[creature_id]
        if creature.side == PARTY:
            _require_to_outlive_effects(work, creature_id, overnight=rounds > afflictions.HOUR)
        due = [
            (each, its)
            for each, its in afflictions.borne(creature.state)
            if its.wait and its.wait <= rounds and not its.warned and can_kill(its.step)
        ]
        if due and creature.side == PARTY and _may_die(work, creature_id, stretch):
            for each, its in due:
                course.warn(work, creature_id, each, its)
            is_secret = all(its.incubating for _condition, its in due)
            name = due[0][0].id.removeprefix(NAMED)
            work.roller.log("may-die-unknowing" if is_secret else "may-die", who=creature.name, attack=name)
            work.end_entry(creature_id)
            warned = True
    if warned:
        work.roller.remind("remind-rest-stopped")
    return warned


def _require_to_outlive_effects(work: WorkingCopy, creature_id: int, *, overnight: bool) -> None:
    """Refuse a rest that would kill as it begins, by ending the rage, spell or form that keeps a score up."""
    state = work.creatures[creature_id].state
    if state.form or any(each.effect and not each.course for each in state.conditions):
        actor = work.actor(creature_id)
        if not actor.is_dead and durations.begin_rest(actor, silent_roller(), overnight=overnight).is_dead:
            raise Refusal("dies-as-rest-begins", who=actor.name)


def _may_die(work: WorkingCopy, creature_id: int, stretch: Callable[[WorkingCopy, int], object]) -> bool:
    state = CampaignState("", work.rules.id, rulings=work.rulings, creatures=work.creatures, house=work.house)
    trial = WorkingCopy(state, _WorstDice(work.roller.source))
    stretch(trial, creature_id)
    before, after = work.actor(creature_id), trial.actor(creature_id)
    return after.is_dead or after.health < 0 <= before.health or (after.is_failing and not before.is_failing)
