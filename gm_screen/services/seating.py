"""Giving creatures their places in the order of a fight."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import FOES, Creature, State
from gm_screen.domain.encounter import Band
from gm_screen.domain.fight import Fight
from gm_screen.domain.names import free_names, key
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.services.table import Table


def current(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("no-fight")
    return table.fight


def kind_of(creature: Creature) -> tuple[str, str]:
    """What `Goblin 1` and `Goblin 2` have in common. Whoever rolls their own dice is a kind apart."""
    return creature.side, key(
        creature.name if creature.rolls_own_dice else re.sub(r"\s+[0-9]+$", "", creature.name)
    )


def copies(table: Table, pattern: Creature, count: int, side: str = "") -> list[int]:
    """Fresh and unhurt. A foe from the bestiary, which has no id on the roster, defends itself."""
    side = side or pattern.side
    from_bestiary = side == FOES and pattern.id <= 0 and "defends_itself" not in table.rules.unused_columns
    fresh = replace(
        pattern,
        side=side,
        state=State(),
        retired=False,
        away=False,
        defends_itself=pattern.defends_itself or from_bestiary,
    )
    names = free_names(pattern.name, within(count, 1, limits.COPIES), table.names())
    table.play.tell("added", names=", ".join(names))
    table.log()
    return [table.admit(replace(fresh, name=name)).id for name in names]


def muster(table: Table, bands: Iterable[Band]) -> list[int]:
    return [
        each
        for band in bands
        for each in copies(table, replace(band.pattern, hidden=band.hidden), band.count)
    ]


def seat(table: Table, initiatives: Mapping[int, int | None], *, together: bool = False) -> None:
    """An initiative is a total, and None is rolled. With `together`, one kind of creature shares one."""
    fight, seats = current(table), []
    kinds = {each: kind_of(table.body(each).creature) for each in initiatives}
    shared = {kinds[each]: (total, limits.BONUS) for each, total in initiatives.items() if total is not None}
    for creature_id, typed in initiatives.items():
        body = table.body(creature_id) if fight.combatant(creature_id) else table.living(creature_id)
        if body.creature.retired:
            raise Refusal("already-retired", who=body.name)
        if typed is not None:
            seats.append((creature_id, within(typed, -limits.BONUS, limits.BONUS), limits.BONUS))
            continue
        if not (together and kinds[creature_id] in shared):
            bonus, edge = body.initiative()
            shared[kinds[creature_id]] = (
                table.play.check("initiative", body.creature, bonus, edge).total,
                bonus.total,
            )
        seats.append((creature_id, *shared[kinds[creature_id]]))
    # Rolled ties go to the quicker creature; typed ones stay in the order in which they were named.
    seats.sort(key=lambda each: (-each[1], -each[2]))
    for creature_id, total, _bonus in seats:
        is_new = fight.combatant(creature_id) is None
        fight = fight.placed(creature_id, total)
        if is_new:
            fight = fight.amended(creature_id, health_at_start=table.body(creature_id).health)
            unpark(table, creature_id)
    table.fight = fight
    table.play.tell(
        "initiative-is",
        names=", ".join(f"{table.creatures[each].name} ({total})" for each, total, _bonus in seats),
    )
    table.log()


def unpark(table: Table, creature_id: int) -> None:
    """Take a creature out of any parked fight. One that is left empty is over."""
    left = (
        replace(
            fight.without(creature_id), active_id=None if fight.active_id == creature_id else fight.active_id
        )
        for fight in table.parked
    )
    table.parked = tuple(fight for fight in left if fight.order)
