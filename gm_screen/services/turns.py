"""Starting, joining, advancing and ending a fight."""

from collections.abc import Mapping
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.fight import Fight
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.importers.columns import one_line
from gm_screen.rules import durations
from gm_screen.services.table import Table


def _current(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("no-fight")
    return table.fight


def join(table: Table, initiatives: Mapping[int, int | None], name: str = "") -> None:
    """Start a fight or join it. An initiative is a total; None rolls it, or keeps one already there."""
    starting = table.fight is None
    table.begin("fight" if starting else "join")
    fight = table.fight or Fight(one_line(name))
    wanted = {
        each: total for each, total in initiatives.items() if total is not None or not fight.combatant(each)
    }
    if not wanted:
        raise Refusal("nobody-to-fight" if starting else "nobody-to-join")
    if starting:
        table.play.tell("fight-begins")

    seats = []
    for creature_id, typed in wanted.items():
        body = table.body(creature_id) if fight.combatant(creature_id) else table.living(creature_id)
        if body.creature.retired:
            raise Refusal("already-retired", who=body.name)
        if typed is None:
            bonus, edge = body.initiative()
            seats.append(
                (creature_id, table.play.check("initiative", body.creature, bonus, edge).total, bonus.total)
            )
        else:
            seats.append((creature_id, within(typed, -limits.BONUS, limits.BONUS), limits.BONUS))
    # Rolled ties go to the quicker creature; typed ones stay in the order in which they were named.
    seats.sort(key=lambda seat: (-seat[1], -seat[2]))
    for creature_id, total, _ in seats:
        fight = fight.placed(creature_id, total)
    listed = ", ".join(f"{table.creatures[creature_id].name} {total}" for creature_id, total, _ in seats)
    table.play.tell("initiative-is", names=listed)
    table.log()
    table.fight = fight
    if starting:
        _begin_round(table, fight)
        _start_next_turn(table)


def next_turn(table: Table) -> None:
    table.begin("next")
    fight = _current(table)
    if not _living(table):
        raise Refusal("everyone-dead")
    _end_turn(table, fight)
    _start_next_turn(table)


def _living(table: Table) -> set[int]:
    return {each for each in _current(table).ids if not table.body(each).is_dead}


def _end_turn(table: Table, fight: Fight) -> None:
    if fight.active_id is not None:
        table.put(durations.end_turn(table.body(fight.active_id), table.play))
        table.log(fight.active_id)


def _begin_round(table: Table, fight: Fight) -> None:
    for creature_id in fight.ids:
        if table.creatures[creature_id].state.spent_this_round:
            table.put(durations.begin_round(table.body(creature_id)))
    table.play.tell("round-begins", n=fight.round)
    table.log()


def _start_next_turn(table: Table) -> None:
    before = _current(table)
    fight = table.fight = before.advanced(_living(table))
    if fight.round > before.round:
        _begin_round(table, fight)
    assert fight.active_id is not None
    table.put(table.rules.start_turn(durations.begin_turn(table.body(fight.active_id)), table.play))
    table.log(fight.active_id)


def unseat(table: Table, creature_id: int) -> None:
    """Take a creature out of the order, if it is there. The active one hands the turn on."""
    fight = table.fight
    if fight is None or fight.combatant(creature_id) is None:
        return
    table.put(durations.begin_round(table.body(creature_id)))
    table.fight = fight.without(creature_id)
    if not table.fight.order:
        end(table)
    elif fight.active_id == creature_id:
        table.fight = replace(table.fight, active_id=None)
        if _living(table):
            _start_next_turn(table)


def leave(table: Table, creature_id: int) -> None:
    table.begin("leave")
    name = table.body(creature_id).name
    if _current(table).combatant(creature_id) is None:
        raise Refusal("not-in-fight", who=name)
    table.play.tell("leaves-fight", who=name)
    table.log(creature_id)
    unseat(table, creature_id)


def end(table: Table) -> None:
    """Wounds and conditions stay as they are."""
    table.begin("end")
    fight = _current(table)
    table.put(*(durations.begin_round(table.body(creature_id)) for creature_id in fight.ids))
    table.fight = None
    table.play.tell("fight-ends", n=fight.round)
    table.log()
