"""Starting, joining, reordering, parking and ending a fight."""

from collections.abc import Collection, Mapping

from gm_screen.domain.conditions import SUMMONED
from gm_screen.domain.creature import FOES, PARTY
from gm_screen.domain.encounter import Encounter
from gm_screen.domain.features.model import Link
from gm_screen.domain.fight import Fight
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import one_line
from gm_screen.domain.structs import replace
from gm_screen.rules.common import durations, harm
from gm_screen.services.combat import initiative, turns
from gm_screen.services.combat.initiative import current
from gm_screen.services.working_copy import WorkingCopy


def join(
    work: WorkingCopy,
    initiatives: Mapping[int, int | None],
    name: str = "",
    *,
    together: bool = False,
    surprised: Collection[int] = (),
) -> None:
    """Start a fight or join it. An initiative is a total; None rolls it, or keeps one already there."""
    starting = work.fight is None
    work.begin("fight" if starting else "join")
    fight = work.fight or Fight(one_line(name), id=1 + max((each.id for each in work.parked), default=0))
    wanted = {
        each: total for each, total in initiatives.items() if total is not None or not fight.combatant(each)
    }
    if not wanted:
        if starting:
            work.require_nobody_parked()
        raise Refusal("nobody-to-fight" if starting else "nobody-to-join")
    if starting:
        work.roller.log("fight-begins")
    work.fight = fight
    initiative.set_initiatives(work, wanted, together=together)
    for creature_id in surprised:
        work.put(harm.inflict(work.living(creature_id), "surprised", 1, work.roller))
    work.end_entry()
    if starting:
        turns.begin_round(work, 1)
        turns.advance_turn(work)


def launch(work: WorkingCopy, encounter: Encounter, initiatives: Mapping[int, int | None]) -> None:
    """Start an encounter against the creatures given.

    In a fight under way, its groups are all reinforcements.
    """
    work.begin("start")
    under_way = work.fight is not None
    rounds_gone = work.fight.round - 1 if work.fight else 0
    newcomers = initiative.spawn_groups(work, (group for group in encounter.bands if group.round <= 1))
    entrants = {**initiatives, **{each: initiatives.get(each) for each in newcomers}}
    surprised = [
        each for each in entrants if not under_way and work.creatures[each].side == encounter.surprised
    ]
    if entrants or not under_way:
        join(work, entrants, encounter.name, together=encounter.together, surprised=surprised)
    later = tuple(
        replace(group, round=group.round + rounds_gone) for group in encounter.bands if group.round > 1
    )
    work.fight = replace(current(work), waves=(*current(work).waves, *later))


def _fight_with(work: WorkingCopy, creature_id: int) -> Fight:
    fight = current(work)
    if fight.combatant(creature_id) is None:
        raise Refusal("not-in-fight", who=work.actor(creature_id).name)
    return fight


def move(work: WorkingCopy, creature_id: int, place: int) -> None:
    """Move a combatant in the order. `place` counts from 0."""
    work.begin("move")
    work.fight = _fight_with(work, creature_id).moved(creature_id, place)


def remove_combatant(work: WorkingCopy, creature_id: int) -> None:
    """Take a creature out of the order, if it is in any. The active one hands the turn on."""
    initiative.unpark(work, creature_id)
    fight = work.fight
    if fight is None or fight.combatant(creature_id) is None:
        return
    work.put(durations.begin_round(work.actor(creature_id)))
    work.fight = fight.without(creature_id)
    if not work.fight.order:
        end(work)
    elif fight.active_id == creature_id:
        work.fight = replace(work.fight, active_id=None)
        if turns.Living(work):
            turns.advance_turn(work)


def leave(work: WorkingCopy, creature_id: int) -> None:
    work.begin("leave")
    _fight_with(work, creature_id)
    work.roller.log("leaves-fight", who=work.actor(creature_id).name)
    work.end_entry(creature_id)
    work.end_conditions(lambda each: each.source_id == creature_id and each.link in (Link.AWAKE, Link.HOLD))
    remove_combatant(work, creature_id)


def end(work: WorkingCopy) -> None:
    """End the fight. Wounds stay, and so do the conditions that wait for nobody's turn."""
    work.begin("end")
    fight = current(work)
    actors = [work.actor(creature_id) for creature_id in fight.ids]
    work.put(*map(durations.end_fight, actors))
    work.fight = None
    work.end_conditions(lambda each: each.until_id in fight.ids)
    work.roller.log("fight-ends", n=fight.round)
    if fallen := [actor.name for actor in actors if actor.is_dead]:
        work.roller.log("fight-fallen", names=", ".join(fallen))
    if hurt := [
        actor.name for actor in actors if actor.creature.side == PARTY and actor.is_hurt and not actor.is_dead
    ]:
        work.roller.log("fight-wounded", names=", ".join(hurt))
    work.end_entry()


def side_in_fight(work: WorkingCopy, side: str) -> list[int]:
    return [each for each in current(work).ids if work.creatures[each].side == side]


def park(work: WorkingCopy) -> None:
    """Park the fight. Its creatures are held as they are, while another fight runs or others rest."""
    work.begin("park")
    fight = current(work)
    work.parked, work.fight = tuple(sorted((*work.parked, fight), key=lambda each: each.id)), None
    work.roller.log("fight-parked", n=fight.round)
    work.end_entry()


def resume(work: WorkingCopy, fight_id: int | None = None) -> None:
    """Resume a parked fight. The one under way, if any, is parked instead."""
    work.begin("resume")
    wanted = next((each for each in work.parked if fight_id in (None, each.id)), None)
    if wanted is None:
        raise Refusal("nothing-parked")
    if work.fight is not None:
        park(work)
    work.parked, work.fight = tuple(each for each in work.parked if each is not wanted), wanted
    work.roller.log("fight-resumed", n=wanted.round)
    work.end_entry()


def conclude(work: WorkingCopy, xp: int = 0, *, clear_dead: bool = False, clear_living: bool = False) -> None:
    """End the fight and award experience. `xp` goes to each survivor of the party who took part."""
    # The roster's services import this module, and with them come the readers of every column.
    from gm_screen.services.roster import creatures

    party, foes = side_in_fight(work, PARTY), side_in_fight(work, FOES)
    end(work)
    for creature_id in party if xp else ():
        if not (work.actor(creature_id).is_dead or work.actor(creature_id).has(SUMMONED)):
            creatures.award_xp(work, creature_id, xp)
    cleared = [each for each in foes if (clear_dead if work.actor(each).is_dead else clear_living)]
    if cleared:
        work.roller.log("cleared-away", names=", ".join(work.creatures.pop(each).name for each in cleared))
