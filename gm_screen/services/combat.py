"""Attacks, quick damage and healing, and conditions."""

from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.fight import Fight
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.rules import effects
from gm_screen.rules.requests import Blow, Scene
from gm_screen.services.table import Table


def scene(fight: Fight | None, target_id: int) -> Scene:
    seat = fight.combatant(target_id) if fight else None
    return Scene(in_fight=seat is not None, target_unready=seat is not None and not seat.has_acted)


def attack(table: Table, attacker_id: int, target_id: int, blow: Blow) -> None:
    table.begin("attack")
    attacker, target = table.body(attacker_id), table.body(target_id)
    blow = replace(blow, bonus=within(blow.bonus, -limits.BONUS, limits.BONUS))
    if attacker.creature.side == target.creature.side:
        table.play.remind("remind-ally", who=attacker.name, target=target.name)
    table.put(*table.rules.attack(attacker, target, blow, scene(table.fight, target_id), table.play))
    table.log(target_id, attacker_id)


def hurt(table: Table, creature_id: int, amount: int, *, nonlethal: bool = False) -> None:
    table.begin("hurt")
    body = table.living(creature_id)
    table.put(table.rules.hurt(body, within(amount, 1, limits.AMOUNT), table.play, nonlethal=nonlethal))
    table.log(creature_id)


def heal(table: Table, creature_id: int, amount: int) -> None:
    table.begin("heal")
    table.put(table.rules.heal(table.living(creature_id), within(amount, 1, limits.AMOUNT), table.play))
    table.log(creature_id)


def afflict(
    table: Table, creature_id: int, name: str, rounds: int | None = None, *, permanent: bool = False
) -> None:
    """Give a condition or an injury. The GM's word replaces any duration that it had."""
    table.begin("condition")
    body = table.living(creature_id).without(name)
    if name in BODY_PARTS:
        if rounds is not None:
            raise Refusal("injury-has-no-rounds")
        table.play.tell("is-scarred" if permanent else "is-injured", who=body.name, term=name)
        table.put(body.with_injury(name, permanent=permanent))
    else:
        rounds = None if rounds is None else within(rounds, 1, limits.ROUNDS)
        table.put(effects.inflict(body, name, rounds, table.play))
    table.log(creature_id)


def clear(table: Table, creature_id: int, name: str) -> None:
    table.begin("clear")
    body = table.body(creature_id)
    if not (body.has(name) or name in body.injuries):
        raise Refusal(
            "follows-from-wounds" if name in body.conditions else "does-not-have", who=body.name, term=name
        )
    table.put(body.without(name))
    table.play.tell("injury-heals" if name in BODY_PARTS else "condition-ends", who=body.name, term=name)
    table.log(creature_id)
