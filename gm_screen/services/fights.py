"""Starting, joining, reordering, parking and ending a fight."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from gm_screen.domain.creature import PARTY
from gm_screen.domain.encounter import Encounter
from gm_screen.domain.fight import Fight
from gm_screen.domain.phrase import Refusal
from gm_screen.importers.columns import one_line
from gm_screen.rules import durations, effects
from gm_screen.services import seating, turns
from gm_screen.services.seating import current
from gm_screen.services.table import Table


def join(
    table: Table,
    initiatives: Mapping[int, int | None],
    name: str = "",
    *,
    together: bool = False,
    surprised: Collection[int] = (),
) -> None:
    """Start a fight or join it. An initiative is a total; None rolls it, or keeps one already there."""
    starting = table.fight is None
    table.begin("fight" if starting else "join")
    fight = table.fight or Fight(one_line(name), id=1 + max((each.id for each in table.parked), default=0))
    wanted = {
        each: total for each, total in initiatives.items() if total is not None or not fight.combatant(each)
    }
    if not wanted:
        raise Refusal("nobody-to-fight" if starting else "nobody-to-join")
    if starting:
        table.play.tell("fight-begins")
    table.fight = fight
    seating.seat(table, wanted, together=together)
    for creature_id in surprised:
        table.put(effects.inflict(table.living(creature_id), "surprised", 1, table.play))
    table.log()
    if starting:
        turns.begin_round(table, 1)
        turns.hand_on(table)


def launch(table: Table, encounter: Encounter, initiatives: Mapping[int, int | None]) -> None:
    """Its first bands meet those given. In a fight under way, they are all reinforcements from now."""
    table.begin("start")
    under_way = table.fight is not None
    rounds_gone = table.fight.round - 1 if table.fight else 0
    newcomers = seating.muster(table, (band for band in encounter.bands if band.round <= 1))
    entrants = {**initiatives, **{each: initiatives.get(each) for each in newcomers}}
    surprised = [
        each for each in entrants if not under_way and table.creatures[each].side == encounter.surprised
    ]
    if entrants or not under_way:
        join(table, entrants, encounter.name, together=encounter.together, surprised=surprised)
    later = tuple(replace(band, round=band.round + rounds_gone) for band in encounter.bands if band.round > 1)
    table.fight = replace(current(table), waves=(*current(table).waves, *later))


def _seated(table: Table, creature_id: int) -> Fight:
    fight = current(table)
    if fight.combatant(creature_id) is None:
        raise Refusal("not-in-fight", who=table.body(creature_id).name)
    return fight


def move(table: Table, creature_id: int, place: int) -> None:
    """`place` counts from 0."""
    table.begin("move")
    table.fight = _seated(table, creature_id).moved(creature_id, place)


def unseat(table: Table, creature_id: int) -> None:
    """Take a creature out of the order, if it is in any. The active one hands the turn on."""
    seating.unpark(table, creature_id)
    fight = table.fight
    if fight is None or fight.combatant(creature_id) is None:
        return
    table.put(durations.begin_round(table.body(creature_id)))
    table.fight = fight.without(creature_id)
    if not table.fight.order:
        end(table)
    elif fight.active_id == creature_id:
        table.fight = replace(table.fight, active_id=None)
        if turns.Living(table):
            turns.hand_on(table)


def leave(table: Table, creature_id: int) -> None:
    table.begin("leave")
    _seated(table, creature_id)
    table.play.tell("leaves-fight", who=table.body(creature_id).name)
    table.log(creature_id)
    unseat(table, creature_id)


def end(table: Table) -> None:
    """Wounds and conditions stay as they are."""
    table.begin("end")
    fight = current(table)
    bodies = [table.body(creature_id) for creature_id in fight.ids]
    table.put(*(durations.begin_round(body).but(reacted=False) for body in bodies))
    table.fight = None
    table.play.tell("fight-ends", n=fight.round)
    if fallen := [body.name for body in bodies if body.is_dead]:
        table.play.tell("fight-fallen", names=", ".join(fallen))
    if hurt := [
        body.name for body in bodies if body.creature.side == PARTY and body.is_hurt and not body.is_dead
    ]:
        table.play.tell("fight-wounded", names=", ".join(hurt))
    table.log()


def side_in_fight(table: Table, side: str) -> list[int]:
    return [each for each in current(table).ids if table.creatures[each].side == side]


def park(table: Table) -> None:
    """Its creatures are held as they are, while another fight runs or others rest."""
    table.begin("park")
    fight = current(table)
    table.parked, table.fight = tuple(sorted((*table.parked, fight), key=lambda each: each.id)), None
    table.play.tell("fight-parked", n=fight.round)
    table.log()


def resume(table: Table, fight_id: int | None = None) -> None:
    """The one under way, if any, is parked in its stead."""
    table.begin("resume")
    wanted = next((each for each in table.parked if fight_id in (None, each.id)), None)
    if wanted is None:
        raise Refusal("nothing-parked")
    if table.fight is not None:
        park(table)
    table.parked, table.fight = tuple(each for each in table.parked if each is not wanted), wanted
    table.play.tell("fight-resumed", n=wanted.round)
    table.log()
