"""What a called shot does once its damage is taken."""

from gm_screen.domain.creature import BODY_PARTS, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm
from gm_screen.rules.grim import manoeuvres
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.attack_context import AttackContext
from gm_screen.rules.grim.saves import saves
from gm_screen.rules.requests import SaveRequest


def follow_through(context: AttackContext, target: GrimActor, roller: Roller, *, critical: bool) -> GrimActor:
    lost = context.target.health - target.health
    felt = is_felt(context.target, target)
    for aim in context.request.aims if not target.is_dead else ():
        if felt:
            target = _maim(target, aim, roller) if critical else target
            target = _daze(context, target, aim, lost, roller)
        if target.is_conscious and unsided(aim) == "leg" and not target.has("prone"):
            target = manoeuvres.attempt("trip", context.attacker, target, roller)
        if target.is_conscious and unsided(aim) == "hand":
            target = manoeuvres.disarm(context, target, aim.partition("-")[0], roller)
    if context.aims_at("silent") and (not target.is_conscious or target.has("stunned")):
        roller.log("makes-no-sound", who=target.name)
    return target


def is_felt(before: GrimActor, after: GrimActor) -> bool:
    """Whether the part that was struck suffers for it."""
    return after.health < before.health and after.has_vitals and not after.is_dead


def maims(aim: str) -> bool:
    return aim == "aorta" or aim in BODY_PARTS


def _maim(target: GrimActor, aim: str, roller: Roller) -> GrimActor:
    if not maims(aim):
        return target
    return (
        harm.inflict(target, "bleeding", None, roller) if aim == "aorta" else harm.injure(target, aim, roller)
    )


def _daze(context: AttackContext, target: GrimActor, aim: str, lost: int, roller: Roller) -> GrimActor:
    row = unsided(aim)
    if row not in ("head", "ear", "eye") or not target.is_conscious:
        return target
    if row == "eye":
        rounds = roller.roll("rounds", context.attacker.creature, Dice.of(2, 6)).total
        return harm.inflict(target, f"blind-{aim}", max(1, rounds), roller)

    if saves(target, SaveRequest("con", 5 + lost), roller):
        return target
    if row == "head":
        return harm.inflict(target, "stunned", 1, roller)
    rounds = roller.roll("rounds", context.attacker.creature, Dice.of(1, 4)).total
    return harm.inflict(target, target.rulings["ear"], max(1, rounds), roller)
