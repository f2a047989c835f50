"""Passes the turns of a forecast, and skips the steps of `turns.next_turn` that can find nothing to do.

It throws the same dice as that service, and leaves the same state.
"""

from collections.abc import Callable

from gm_screen.domain.features.model import Trigger
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations
from gm_screen.services.combat import turns
from gm_screen.services.features import triggers
from gm_screen.services.working_copy import WorkingCopy

_MOST_KEPT = 20_000

_Moment = Callable[[Actor, int, Roller], Actor]


def _ends_plainly(actor: Actor) -> bool:
    return not (actor.loses_turn_unready or actor.triggered(Trigger.TURN_END) or actor.is_dead)


def _starts_plainly(actor: Actor) -> bool:
    """Whether nothing happens as its turn starts but its dying, if it is dying."""
    state = actor.state
    has_clock = any(each.course for each in state.conditions) or actor.triggered(Trigger.TURN_START)
    return not (has_clock or state.uses_spent or state.reacted or state.suffered)


class Clock:
    def __init__(self, work: WorkingCopy) -> None:
        self._work = work
        self._ticked: dict[tuple[Actor, _Moment], Actor] = {}

    def __contains__(self, creature_id: object) -> bool:
        """Whether a creature of the fight is living."""
        return isinstance(creature_id, int) and not self._work.actor(creature_id).is_dead

    def _tick(self, actor: Actor, moment: _Moment) -> Actor:
        """Let the start or the end of its own turn act on a creature's conditions, which rolls nothing."""
        if (after := self._ticked.get((actor, moment))) is None:
            if len(self._ticked) > _MOST_KEPT:
                self._ticked.clear()
            after = self._ticked[actor, moment] = moment(actor, actor.creature.id, self._work.roller)
        self._work.put(after)
        return after

    def next_turn(self, *, has_auras: bool) -> None:
        """Pass the turn, in a fight in which nobody has put a turn off, and no condition waits for one."""
        work, fight = self._work, self._work.fight
        assert fight is not None
        if (
            fight.active_id is None
            or fight.interrupted
            or not (ending := work.actor(fight.active_id)).memoized(_ends_plainly)
            or (has_auras and any(work.actor(each).triggered(Trigger.AURA_END) for each in fight.ids))
        ):
            turns.next_turn(work)
            return
        work.label = "next"
        if ending.state.conditions:
            self._tick(ending, durations.end_turn)
        after = fight.advanced(self)
        if after.round > fight.round:
            if fight.waves:
                turns.advance_turn(work)
                return
            turns.begin_round(work, after.round)
        assert after.active_id is not None
        work.fight, starting = after, work.actor(after.active_id)
        if starting.state.conditions:
            starting = self._tick(starting, durations.begin_turn)
        if not starting.memoized(_starts_plainly):
            turns.start_turn(work, after.active_id)
        elif starting.is_failing:
            work.put(work.rules.start_turn(starting, work.roller))
        if has_auras:
            triggers.meet_auras(work, after.active_id, Trigger.AURA)
