"""Skill checks and ability checks, of one creature or of a group."""

from collections.abc import Sequence

from gm_screen.domain.breakdown import Term
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm, skills
from gm_screen.rules.requests import CheckRequest, TargetOptions
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import skills_of


def of_skill(skill_id: str, edition: Edition, dc: int | None = None, by: str = "") -> CheckRequest:
    return CheckRequest("check", skills_of(edition)[skill_id].ability, dc, skill_id, by)


def to_escape(actor: Actor, abilities: Sequence[str], dc: int) -> CheckRequest:
    """The creature's best way out of a hold: one of these abilities, or the skill that goes with one."""
    known = skills_of(actor.edition).items()
    ways = [
        *(CheckRequest("check", each, dc) for each in abilities),
        *(
            of_skill(id_, actor.edition, dc)
            for id_, each in known
            if each.escapes and each.ability in abilities
        ),
    ]
    return max(ways, key=lambda way: figures(actor, way).passive.total)


def figures(actor: Actor, asked: CheckRequest) -> skills.Check:
    if asked.skill:
        return skills.check(actor, asked.skill, asked.by)
    return skills.ability_check(actor, asked.ability, asked.by)


def roll(work: WorkingCopy, actor: Actor, asked: CheckRequest, options: TargetOptions) -> bool:
    """Roll and log one check. The switch `anyway` rolls one that would fail by itself."""
    roller, found, on = work.roller, figures(actor, asked), options.switched_on({})
    if found.barred_by and "anyway" not in on:
        roller.last_total = None
        roller.log("check-barred", who=actor.name, term=found.code, terms=found.barred_by)
        return False
    if asked.skill and skills.lacks_training(actor, asked.skill):
        roller.remind("remind-untrained", who=actor.name, term=found.code)
    edge = Advantage((*found.edge.better, *on & {"advantage"}), (*found.edge.worse, *on & {"disadvantage"}))
    bonus = found.bonus.plus(Term("situation", options.bonus))
    total = roller.check("check", actor.creature, bonus, edge, harm.against(asked.dc), found.dice).total
    success = asked.dc is not None and roller.mark_result(total >= asked.dc)
    harm.log_check(actor, asked, found.code, success, roller)
    return success


def log_tally(work: WorkingCopy, asked: CheckRequest, results: Sequence[bool]) -> None:
    """Say how many of a group passed a check. In 5e a group succeeds if half of it does."""
    if asked.kind == "check" and asked.dc is not None and len(results) > 1:
        code = "group-half-passes" if 2 * sum(results) >= len(results) else "group-few-pass"
        work.roller.about_id = None
        work.roller.log(code, n=sum(results), most=len(results))
