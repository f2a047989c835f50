"""Shoving, disarming and grappling: Athletics or an attack roll, against Athletics or Acrobatics."""

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.common import attacks, harm, skills
from gm_screen.rules.levels.actor import LevelsActor

_TO_RESIST = ("athletics", "acrobatics")


def _check(actor: LevelsActor, *skill_ids: str) -> tuple[Breakdown, Advantage]:
    found = skills.best(actor, *skill_ids)
    return found.bonus, found.edge


def _wins(
    kind: str, attacker: LevelsActor, target: LevelsActor, roll: tuple[Breakdown, Advantage], roller: Roller
) -> bool:
    """Roll the contest. A tie changes nothing, and one who cannot act does not resist."""
    if not target.acts:
        return True
    tried = roller.check("opposed", attacker.creature, *roll, message(attacks.PURPOSE[kind]))
    hold = _check(target, "athletics") if kind == "escape" else _check(target, *_TO_RESIST)
    return not roller.mark_result(roller.check("resist", target.creature, *hold).total >= tried.total)


def contest(kind: str, attacker: LevelsActor, target: LevelsActor, roller: Roller) -> bool:
    roll = _check(attacker, *_TO_RESIST) if kind == "escape" else _check(attacker, "athletics")
    return _wins(kind, attacker, target, roll, roller)


def attempt(
    kind: str, attacker: LevelsActor, target: LevelsActor, roll: tuple[Breakdown, Advantage], roller: Roller
) -> LevelsActor:
    roller.log(f"tries-to-{kind}", who=attacker.name, target=target.name)
    if not _wins(kind, attacker, target, roll, roller):
        roller.log(attacks.WITHSTOOD[kind], who=target.name)
        return target
    if kind == "grapple":
        return harm.afflict(target, attacks.grappled_by(attacker, ("str", "dex")), roller)
    return harm.inflict(target, "prone" if kind == "trip" else "disarmed", None, roller)
