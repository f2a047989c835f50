"""The passing of turns, and stepping out of their order."""

from collections.abc import Callable
from dataclasses import replace

from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Play
from gm_screen.rules import counters, durations
from gm_screen.rules.body import Body
from gm_screen.services import seating
from gm_screen.services.seating import current
from gm_screen.services.table import Table


class Living:
    """The living in the fight. There may be hundreds, so each is looked at only when asked about."""

    def __init__(self, table: Table) -> None:
        self._table, self._fight = table, current(table)

    def __contains__(self, creature_id: object) -> bool:
        seat = self._fight.combatant(creature_id) if isinstance(creature_id, int) else None
        return seat is not None and not self._table.body(seat.creature_id).is_dead

    def __bool__(self) -> bool:
        return any(not self._table.body(each.creature_id).is_dead for each in self._fight.order)


def next_turn(table: Table) -> None:
    table.begin("next")
    fight = current(table)
    if not Living(table):
        raise Refusal("everyone-dead")
    if fight.active_id is not None:
        _end_turn(table, fight.active_id)
    hand_on(table)


def _end_turn(table: Table, creature_id: int) -> None:
    if table.body(creature_id).has("surprised"):
        # A turn lost to surprise does not end being flat-footed.
        table.fight = current(table).amended(creature_id, has_acted=False)
    _mark(table, durations.end_turn, creature_id)


def _mark(table: Table, moment: Callable[[Body, int, Play], Body], active_id: int) -> None:
    """Let a turn's start or end act on its own creature's conditions, and on those that wait for it."""
    waiting = [
        each.id
        for each in table.creatures.values()
        if each.state.conditions
        and any(condition.until_id == active_id for condition in each.state.conditions)
    ]
    for creature_id in waiting if active_id in waiting else (*waiting, active_id):
        if (body := table.body(creature_id)).state.conditions:
            table.put(moment(body, active_id, table.play))
        table.log(creature_id)


def begin_round(table: Table, number: int) -> None:
    fight = current(table)
    for creature_id in fight.ids:
        if table.creatures[creature_id].state.spent_this_round:
            table.put(durations.begin_round(table.body(creature_id)))
    table.play.tell("round-begins", n=number)
    table.log()
    if due := [band for band in fight.waves if band.round <= number]:
        table.fight = replace(
            fight, active_id=None, waves=tuple(band for band in fight.waves if band.round > number)
        )
        table.play.tell("reinforcements-come")
        seating.seat(table, dict.fromkeys(seating.muster(table, due)), together=True)
    in_play = Living(table)
    table.end_conditions(
        lambda each: (
            each.until_id is not None
            and each.until_id not in in_play
            and not _is_parked(table, each.until_id)
        )
    )


def _is_parked(table: Table, creature_id: int) -> bool:
    return any(fight.combatant(creature_id) for fight in table.parked)


def hand_on(table: Table) -> None:
    """Back to whoever was interrupted, with no second start of the turn, or else on to the next."""
    before, in_play = current(table), Living(table)
    if interrupted := [each for each in before.interrupted if each in in_play]:
        table.fight = replace(before, active_id=interrupted[-1], interrupted=tuple(interrupted[:-1]))
        return
    if before.interrupted:
        before = replace(before, interrupted=())
    fight = before.advanced(in_play)
    if fight.round > before.round:
        table.fight = replace(before, round=fight.round)
        begin_round(table, fight.round)
        fight = current(table).advanced(Living(table))
    table.fight = fight
    assert fight.active_id is not None
    if (seat := before.combatant(fight.active_id)) and seat.waiting == "delay":
        # The turn that it put off and never took is over only now.
        _mark(table, durations.end_turn, fight.active_id)
    _mark(table, durations.begin_turn, fight.active_id)
    body = table.rules.start_turn(table.body(fight.active_id), table.play)
    table.put(
        body
        if body.is_dead
        else counters.at_start_of_turn(body, table.play).but(reacted=False, scorched=False)
    )
    table.log(fight.active_id)


def wait(table: Table, how: str) -> None:
    """The active creature passes its turn, to `delay` it or with an action `ready`."""
    table.begin(how)
    active_id = current(table).active_id
    if active_id is None:
        raise Refusal("everyone-dead")
    table.play.tell("delays" if how == "delay" else "readies", who=table.living(active_id).name)
    table.log(active_id)
    table.fight = current(table).amended(active_id, waiting=how)
    if how != "delay":
        _end_turn(table, active_id)
    hand_on(table)


def step_in(table: Table, creature_id: int) -> None:
    """One who waited acts now. The interrupted turn goes on afterwards."""
    table.begin("act")
    fight, name = current(table), table.living(creature_id).name
    seat = fight.combatant(creature_id)
    if seat is None or not seat.waiting:
        raise Refusal("not-waiting", who=name)
    interrupted = fight.interrupted
    if fight.active_id is not None:
        interrupted = (*interrupted, fight.active_id)
        if seat.waiting == "delay" or table.rules.ready_moves_initiative:
            fight = fight.moved(creature_id, fight.without(creature_id).ids.index(fight.active_id))
            fight = fight.amended(creature_id, done_in_round=fight.round)
    table.fight = replace(
        fight.amended(creature_id, waiting=""), active_id=creature_id, interrupted=interrupted
    )
    table.play.tell("steps-in", who=name)
    table.log(creature_id)
