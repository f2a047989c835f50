"""Attacks, quick damage and healing, and lone saves and checks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.fight import Fight
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm
from gm_screen.rules.requests import AttackRequest, CheckRequest, CombatContext, TargetOptions
from gm_screen.services.working_copy import WorkingCopy

_NO_FIGHT, _IN_FIGHT, _UNREADY = (
    CombatContext(),
    CombatContext(in_fight=True),
    CombatContext(in_fight=True, target_unready=True),
)


def context_for(fight: Fight | None, target_id: int) -> CombatContext:
    combatant = fight.combatant(target_id) if fight else None
    return _NO_FIGHT if combatant is None else _IN_FIGHT if combatant.has_acted else _UNREADY


def settle_harm(work: WorkingCopy, before: Actor, after: Actor, actor_id: int | None = None) -> None:
    """What follows any harm, and its paragraph of the log."""
    target_id = before.creature.id
    work.put(work.rules.after_harm(before, after, context_for(work.fight, target_id), work.roller))
    work.end_entry(target_id, actor_id)


def verify(request: AttackRequest) -> None:
    within(request.bonus, -limits.BONUS, limits.BONUS)
    within(request.slot, 1, limits.SLOT)


def attack(work: WorkingCopy, attacker_id: int, target_id: int, request: AttackRequest) -> None:
    work.begin("attack")
    attacker, target = work.actor(attacker_id), work.actor(target_id)
    verify(request)
    if attacker.creature.side == target.creature.side:
        work.roller.remind("remind-ally", who=attacker.name, target=target.name)
    if attacker.creature.hidden:
        work.roller.remind("remind-hidden", who=attacker.name)
    where = context_for(work.fight, target_id)
    attacker, struck = work.rules.attack(attacker, target, request, where, work.roller)
    if not where.in_fight:
        # With no turns, what lasts until the next one is over at once.
        fresh = (
            each for each in struck.state.conditions if each.until_id and each not in target.state.conditions
        )
        for condition in fresh:
            struck = struck.without(condition.id)
        attacker = attacker.with_state(reacted=False)
    work.put(attacker)
    settle_harm(work, target, struck, attacker_id)


def full_attack(
    work: WorkingCopy, attacker_id: int, target_ids: Sequence[int], request: AttackRequest
) -> None:
    """Each attack goes to the first of the targets that is still up; the rest are lost when none is."""
    work.begin("attack")
    has_hit = False
    for number, (place, penalty) in enumerate(work.actor(attacker_id).routine(request.attack)):
        standing = (each for each in target_ids if work.actor(each).is_conscious)
        target_id = next(standing, None if number else target_ids[0])
        if target_id is None or (number and work.actor(attacker_id).incapacity):
            break
        if has_hit or (place, penalty) != (request.attack, request.iterative):
            spent = dict.fromkeys(work.rules.once_a_turn if has_hit else (), False)
            request = replace(
                request, attack=place, iterative=penalty, switches={**request.switches, **spent}
            )
        attack(work, attacker_id, target_id, request)
        has_hit = work.entries[-1].events[0].code.startswith("hits")


def hurt(work: WorkingCopy, creature_id: int, amount: int, *, nonlethal: bool = False) -> None:
    work.begin("hurt")
    actor = work.living(creature_id)
    settle_harm(
        work,
        actor,
        work.rules.hurt(actor, within(amount, 1, limits.AMOUNT), work.roller, nonlethal=nonlethal),
    )


def heal(work: WorkingCopy, creature_id: int, amount: int, *, temporary: bool = False) -> None:
    work.begin("heal")
    give = harm.grant_temporary if temporary else work.rules.heal
    work.put(give(work.living(creature_id), within(amount, 1, limits.AMOUNT), work.roller))
    work.end_entry(creature_id)


def check(work: WorkingCopy, asked: CheckRequest, target_options: Mapping[int, TargetOptions]) -> None:
    work.begin(asked.kind)
    if asked.dc is not None:
        within(asked.dc, 1, limits.BONUS)
    for creature_id, options in target_options.items():
        within(options.bonus, -limits.BONUS, limits.BONUS)
        if options.cover == "total":
            raise Refusal("total-cover", who=work.actor(creature_id).name)
        work.roller.about_id = creature_id
        work.put(
            work.rules.check(
                work.living(creature_id), asked, options, context_for(work.fight, creature_id), work.roller
            )
        )
        work.end_entry(creature_id)
