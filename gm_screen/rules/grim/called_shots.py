"""What a called shot does once its damage is taken."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import BODY_PARTS, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import attacks, harm
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.attack_context import AttackContext
from gm_screen.rules.grim.saves import saves
from gm_screen.rules.requests import SaveRequest
from gm_screen.rules.views import ResolvedAttack

_PER_SIZE = 4


def follow_through(context: AttackContext, target: GrimActor, roller: Roller, *, critical: bool) -> GrimActor:
    lost = context.target.health - target.health
    felt = is_felt(context.target, target)
    for aim in context.request.aims if not target.is_dead else ():
        if felt:
            target = _maim(target, aim, roller) if critical else target
            target = _daze(context, target, aim, lost, roller)
        if target.is_conscious and unsided(aim) == "leg" and not target.has("prone"):
            target = trip(context.attacker, target, roller)
        if target.is_conscious and unsided(aim) == "hand":
            target = disarm(context, target, aim.partition("-")[0], roller)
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


def _wins(
    attacker: GrimActor,
    bonus: Breakdown,
    target: GrimActor,
    resistance: Breakdown,
    contest: str,
    roller: Roller,
) -> bool:
    """An opposed check. A tie goes to the higher bonus, and then to the defender."""
    attempt = roller.check("opposed", attacker.creature, bonus, note=message(contest))
    answer = roller.check("resist", target.creature, resistance)
    return not roller.mark_result((answer.total, resistance.total) >= (attempt.total, bonus.total))


def trip(attacker: GrimActor, target: GrimActor, roller: Roller) -> GrimActor:
    bonus = attacker.ability_check("str").plus(Term("size", _PER_SIZE * attacker.size_rank))
    footing = max(target.ability_check("str"), target.ability_check("dex"), key=lambda check: check.total)
    footing = footing.plus(Term("size", _PER_SIZE * target.size_rank))
    if _wins(attacker, bonus, target, footing, "to-trip", roller):
        return harm.inflict(target, "prone", None, roller)
    roller.log("keeps-footing", who=target.name)
    return target


def _leverage(wielder: GrimActor, attack: ResolvedAttack, opponent: GrimActor) -> Breakdown:
    return wielder.attack_bonus(attack).plus(
        Term("two-handed", 4 * (attack.grip == "two-handed" and not attack.ranged)),
        Term("light-weapon", -4 * ("light" in attack.tags)),
        Term("size", _PER_SIZE * max(0, wielder.size_rank - opponent.size_rank)),
    )


def disarm(context: AttackContext, target: GrimActor, side: str, roller: Roller) -> GrimActor:
    held = attacks.held_in(target, side)
    if held is None:
        return target
    hold = _leverage(target, held, context.attacker).plus(Term("ranged", -4 * held.ranged))
    if _wins(
        context.attacker,
        _leverage(context.attacker, context.attack, target),
        target,
        hold,
        "to-disarm",
        roller,
    ):
        return harm.inflict(target, "disarmed", None, roller)
    roller.log("keeps-hold", who=target.name)
    return target
