"""The steps that roll ability checks, alone or opposed, and second chances at a save."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.features.model import CheckStep, ContestStep, SucceedStep
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import skills
from gm_screen.rules.common.attacks import WITHSTOOD
from gm_screen.rules.requests import CheckRequest, TargetOptions
from gm_screen.services.combat import attacks, checks
from gm_screen.services.features.use import Use


def is_won(use: Use, step: ContestStep, target: Actor) -> bool:
    roller = use.work.roller
    if step.contest == "check":
        won = _opposed_check(use, step, target)
        roller.log("loses-contest" if won else "wins-contest", who=target.name)
        return won
    roller.log(f"tries-to-{step.contest}", who=use.owner.name, target=target.name)
    if not (won := use.work.rules.contest(step.contest, use.owner, target, roller)):
        roller.log(WITHSTOOD[step.contest], who=target.name)
    return won


def _opposed_check(use: Use, step: ContestStep, target: Actor) -> bool:
    """Whether the owner wins. A tie changes nothing."""
    roller, owner = use.work.roller, use.owner
    own = skills.ability_check(owner, owner.casting_ability().code if step.ability == "mod" else step.ability)
    plain = CheckRequest("check", target.best_ability(*step.against).code)
    # Against brawn, Athletics and Acrobatics count, as they do against a grapple.
    asked = checks.to_escape(target, step.against, 0) if step.ability == "str" else plain
    other = checks.figures(target, asked)
    has_edge = step.advantage is not None and use.holds(step.advantage, target.creature.id)
    edge = replace(own.edge, better=own.edge.better + ("advantage",) * has_edge)
    tried = roller.check("opposed", owner.creature, own.bonus, edge, also=own.dice).total
    held = roller.check("resist", target.creature, other.bonus, other.edge, also=other.dice).total
    return not roller.mark_result(held >= tried)


def check(use: Use, step: CheckStep, actor: Actor) -> None:
    more = 0 if step.bonus is None else step.bonus - actor.ability(step.ability).value
    attacks.roll_check(
        use.work, actor.creature.id, CheckRequest("check", step.ability), TargetOptions(bonus=more)
    )


def turns_save(use: Use, step: SucceedStep) -> bool:
    """Whether the step makes a failed save succeed."""
    work, roller, asked = use.work, use.work.roller, use.incoming.save if use.incoming else None
    if not (step.add or step.reroll):
        return True
    if asked is None or asked.dc is None or use.owner_id is None or (total := roller.last_total) is None:
        return False
    if step.reroll:
        combat = attacks.context_for(work.fight, use.owner_id)
        work.put(work.rules.saving_throw(use.owner, asked, combat, roller)[0])
        total = roller.last_total or 0
    if step.add:
        so_far = Breakdown.of(Term("as-before", total))
        total = roller.last_total = roller.roll("boon", use.owner.creature, use.dice(step.add), so_far).total
        roller.mark_result(total >= asked.dc)
    roller.log("save-figures", term=use.owner.save_name(asked.ability), total=total, dc=asked.dc)
    return total >= asked.dc
