"""Attacks, quick damage and healing, and lone saves and checks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from gm_screen.domain import limits
from gm_screen.domain.fight import Fight
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.rules import Rules
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm
from gm_screen.rules.requests import AttackRequest, CheckRequest, CombatContext, SaveRequest, TargetOptions
from gm_screen.rules.views import Outcome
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


def attack(work: WorkingCopy, attacker_id: int, target_id: int, request: AttackRequest) -> Outcome:
    work.begin("attack")
    attacker, target = work.actor(attacker_id), work.actor(target_id)
    verify(request)
    if attacker.creature.side == target.creature.side:
        work.roller.remind("remind-ally", who=attacker.name, target=target.name)
    if attacker.creature.hidden:
        work.roller.remind("remind-hidden", who=attacker.name)
    where = context_for(work.fight, target_id)
    result = work.rules.attack(attacker, target, request, where, work.roller)
    attacker, struck = result.attacker, result.target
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
    return result.outcome


@dataclass(frozen=True, slots=True)
class FullAttack:
    """How far a full attack has got. The command and the dialog both step through it."""

    routine: tuple[tuple[int, int], ...] = ()
    """Each blow's place among the attacks, and its penalty."""
    made: int = 0
    spent: tuple[str, ...] = ()
    """The switches that the last blow used up."""

    @property
    def is_over(self) -> bool:
        return self.made >= len(self.routine)

    def after(self, outcome: Outcome, rules: Rules) -> "FullAttack":
        return FullAttack(self.routine, self.made + 1, () if outcome is Outcome.MISS else rules.once_a_turn)

    @staticmethod
    def next_target(attacker: Actor, targets: Iterable[Actor]) -> Actor | None:
        """The first that is still up, if the attacker can go on."""
        return None if attacker.incapacity else next((each for each in targets if each.is_conscious), None)


def full_attack(
    work: WorkingCopy, attacker_id: int, target_ids: Sequence[int], request: AttackRequest
) -> None:
    """Make each attack on the first of the targets that is still up; the rest are lost when none is."""
    work.begin("attack")
    full = FullAttack(work.actor(attacker_id).routine(request.attack))
    while not full.is_over:
        target = full.next_target(work.actor(attacker_id), map(work.actor, target_ids))
        if target is None and full.made:
            break
        place, penalty = full.routine[full.made]
        if full.spent or (place, penalty) != (request.attack, request.iterative):
            switches = {**request.switches, **dict.fromkeys(full.spent, False)}
            request = replace(request, attack=place, iterative=penalty, switches=switches)
        target_id = target.creature.id if target else target_ids[0]
        full = full.after(attack(work, attacker_id, target_id, request), work.rules)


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
        work.put(_checked(work, work.living(creature_id), asked, options))
        work.end_entry(creature_id)


def _checked(work: WorkingCopy, actor: Actor, asked: CheckRequest, options: TargetOptions) -> Actor:
    rules, roller, term = work.rules, work.roller, asked.ability
    if asked.kind == "save":
        combat = context_for(work.fight, actor.creature.id)
        actor, success = rules.saving_throw(actor, SaveRequest(term, asked.dc, options), combat, roller)
        term = actor.save_name(term)
    else:
        bonus, edge = rules.ability_check(actor, term, options)
        total = roller.check("check", actor.creature, bonus, edge, harm.against(asked.dc)).total
        success = asked.dc is not None and roller.mark_result(total >= asked.dc)
    harm.log_check(actor, asked, term, success, roller)
    return actor
