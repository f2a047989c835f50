"""Shoving, disarming and grappling: a check or an attack roll against the better of Str and Dex."""

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.common import attacks, harm
from gm_screen.rules.levels import saves
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import TargetOptions

_NO_OPTIONS = TargetOptions()


def _best_check(actor: LevelsActor) -> tuple[Breakdown, Advantage]:
    return saves.ability_check(actor, actor.best_ability("str", "dex").code, _NO_OPTIONS)


def _wins(
    kind: str, attacker: LevelsActor, target: LevelsActor, roll: tuple[Breakdown, Advantage], roller: Roller
) -> bool:
    """Roll the contest. A tie changes nothing, and one who cannot act does not resist."""
    if not target.acts:
        return True
    tried = roller.check("opposed", attacker.creature, *roll, message(attacks.PURPOSE[kind]))
    hold = saves.ability_check(target, "str", _NO_OPTIONS) if kind == "escape" else _best_check(target)
    return not roller.mark_result(roller.check("resist", target.creature, *hold).total >= tried.total)


def contest(kind: str, attacker: LevelsActor, target: LevelsActor, roller: Roller) -> bool:
    roll = _best_check(attacker) if kind == "escape" else saves.ability_check(attacker, "str", _NO_OPTIONS)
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
