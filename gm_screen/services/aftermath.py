"""Ending a fight and clearing up after it, as one action."""

from gm_screen.domain.creature import FOES, PARTY
from gm_screen.services import fights, roster
from gm_screen.services.table import WorkingCopy


def conclude(work: WorkingCopy, xp: int = 0, *, clear_dead: bool = False, clear_living: bool = False) -> None:
    """`xp` goes to each survivor of the party who took part."""
    party, foes = fights.side_in_fight(work, PARTY), fights.side_in_fight(work, FOES)
    fights.end(work)
    for creature_id in party if xp else ():
        if not work.actor(creature_id).is_dead:
            roster.award_xp(work, creature_id, xp)
    cleared = [each for each in foes if (clear_dead if work.actor(each).is_dead else clear_living)]
    if cleared:
        work.roller.log("cleared-away", names=", ".join(work.creatures.pop(each).name for each in cleared))
