"""Attacks, quick damage and healing, and lone saves and checks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.fight import Fight
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.rules import effects
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Blow, Scene, Stance, Trial
from gm_screen.services.table import Table

_NO_FIGHT, _IN_FIGHT, _UNREADY = Scene(), Scene(in_fight=True), Scene(in_fight=True, target_unready=True)


def scene(fight: Fight | None, target_id: int) -> Scene:
    seat = fight.combatant(target_id) if fight else None
    return _NO_FIGHT if seat is None else _IN_FIGHT if seat.has_acted else _UNREADY


def settle_harm(table: Table, before: Body, after: Body, actor_id: int | None = None) -> None:
    """What follows any harm, and its paragraph of the log."""
    target_id = before.creature.id
    table.put(table.rules.after_harm(before, after, scene(table.fight, target_id), table.play))
    table.log(target_id, actor_id)


def verify(blow: Blow) -> None:
    within(blow.bonus, -limits.BONUS, limits.BONUS)
    within(blow.slot, 1, limits.SLOT)


def attack(table: Table, attacker_id: int, target_id: int, blow: Blow) -> None:
    table.begin("attack")
    attacker, target = table.body(attacker_id), table.body(target_id)
    verify(blow)
    if attacker.creature.side == target.creature.side:
        table.play.remind("remind-ally", who=attacker.name, target=target.name)
    if attacker.creature.hidden:
        table.play.remind("remind-hidden", who=attacker.name)
    where = scene(table.fight, target_id)
    attacker, struck = table.rules.attack(attacker, target, blow, where, table.play)
    if not where.in_fight:
        # With no turns, what lasts until the next one is over at once.
        fresh = (
            each for each in struck.state.conditions if each.until_id and each not in target.state.conditions
        )
        for condition in fresh:
            struck = struck.without(condition.id)
        attacker = attacker.but(reacted=False)
    table.put(attacker)
    settle_harm(table, target, struck, attacker_id)


def full_attack(table: Table, attacker_id: int, target_ids: Sequence[int], blow: Blow) -> None:
    """Each attack goes to the first of the targets that is still up; the rest are lost when none is."""
    table.begin("attack")
    has_hit = False
    for number, (place, penalty) in enumerate(table.body(attacker_id).routine(blow.attack)):
        standing = (each for each in target_ids if table.body(each).is_conscious)
        target_id = next(standing, None if number else target_ids[0])
        if target_id is None or (number and table.body(attacker_id).incapacity):
            break
        if has_hit or (place, penalty) != (blow.attack, blow.iterative):
            spent = dict.fromkeys(table.rules.once_a_turn if has_hit else (), False)
            blow = replace(blow, attack=place, iterative=penalty, switches={**blow.switches, **spent})
        attack(table, attacker_id, target_id, blow)
        has_hit = table.entries[-1].events[0].code.startswith("hits")


def hurt(table: Table, creature_id: int, amount: int, *, nonlethal: bool = False) -> None:
    table.begin("hurt")
    body = table.living(creature_id)
    settle_harm(
        table, body, table.rules.hurt(body, within(amount, 1, limits.AMOUNT), table.play, nonlethal=nonlethal)
    )


def heal(table: Table, creature_id: int, amount: int, *, temporary: bool = False) -> None:
    table.begin("heal")
    give = effects.grant_temporary if temporary else table.rules.heal
    table.put(give(table.living(creature_id), within(amount, 1, limits.AMOUNT), table.play))
    table.log(creature_id)


def trial(table: Table, asked: Trial, stances: Mapping[int, Stance]) -> None:
    table.begin(asked.kind)
    if asked.dc is not None:
        within(asked.dc, 1, limits.BONUS)
    for creature_id, stance in stances.items():
        within(stance.bonus, -limits.BONUS, limits.BONUS)
        if stance.cover == "total":
            raise Refusal("total-cover", who=table.body(creature_id).name)
        table.play.about_id = creature_id
        table.put(
            table.rules.trial(
                table.living(creature_id), asked, stance, scene(table.fight, creature_id), table.play
            )
        )
        table.log(creature_id)
