"""Ending a fight and clearing up after it, as one action."""

from gm_screen.domain.creature import FOES, PARTY
from gm_screen.services import fights, roster
from gm_screen.services.table import Table


def conclude(table: Table, xp: int = 0, *, clear_dead: bool = False, clear_living: bool = False) -> None:
    """`xp` goes to each survivor of the party who took part."""
    party, foes = fights.side_in_fight(table, PARTY), fights.side_in_fight(table, FOES)
    fights.end(table)
    for creature_id in party if xp else ():
        if not table.body(creature_id).is_dead:
            roster.award_xp(table, creature_id, xp)
    cleared = [each for each in foes if (clear_dead if table.body(each).is_dead else clear_living)]
    if cleared:
        table.play.tell("cleared-away", names=", ".join(table.creatures.pop(each).name for each in cleared))
