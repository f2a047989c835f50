"""Tripping, disarming and grappling: the SRD's opposed checks."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import Condition
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import attacks, harm
from gm_screen.rules.features import modifiers
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.attack_context import AttackContext
from gm_screen.rules.views import ResolvedAttack

_PER_SIZE = 4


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


def _grapple_bonus(actor: GrimActor) -> Breakdown:
    size = Term("size", _PER_SIZE * actor.size_rank)
    base = Term("base_attack", actor.base_attack.total)
    return Breakdown.of(base, actor.ability("str"), size, *actor.check_terms("str", Selector.GRAPPLE))


def contest(kind: str, attacker: GrimActor, target: GrimActor, roller: Roller) -> bool:
    if kind != "trip":
        bonus, hold = _grapple_bonus(attacker), _grapple_bonus(target)
        return bool(target.flag(Flag.HELPLESS)) or _wins(
            attacker, bonus, target, hold, attacks.PURPOSE[kind], roller
        )
    bonus = attacker.ability_check("str").plus(
        Term("size", _PER_SIZE * attacker.size_rank), *modifiers.terms(attacker, Selector.TRIP)
    )
    footing = max(target.ability_check("str"), target.ability_check("dex"), key=lambda check: check.total)
    return _wins(
        attacker, bonus, target, footing.plus(Term("size", _PER_SIZE * target.size_rank)), "to-trip", roller
    )


def attempt(kind: str, attacker: GrimActor, target: GrimActor, roller: Roller) -> GrimActor:
    """Play a `trip` or a `grapple` whose touch has landed."""
    if not contest(kind, attacker, target, roller):
        roller.log(attacks.WITHSTOOD[kind], who=target.name)
        return target
    return harm.afflict(
        target, Condition("prone") if kind == "trip" else attacks.grappled_by(attacker, ("str",)), roller
    )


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
        _leverage(context.attacker, context.attack, target).plus(
            *modifiers.terms(context.attacker, Selector.DISARM)
        ),
        target,
        hold,
        "to-disarm",
        roller,
    ):
        return harm.inflict(target, "disarmed", None, roller)
    roller.log("keeps-hold", who=target.name)
    return target
