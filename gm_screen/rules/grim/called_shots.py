"""What a called shot does once its damage is taken."""

from gm_screen.domain.creature import BODY_PARTS, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, effects
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.grim.strike import Strike
from gm_screen.rules.views import ReadyAttack

_PER_SIZE = 4


def follow_through(strike: Strike, target: GrimBody, play: Play, *, critical: bool) -> GrimBody:
    lost = strike.target.health - target.health
    felt = is_felt(strike.target, target)
    for aim in strike.blow.aims if not target.is_dead else ():
        if felt:
            target = _maim(target, aim, play) if critical else target
            target = _daze(strike, target, aim, lost, play)
        if target.is_conscious and unsided(aim) == "leg" and not target.has("prone"):
            target = trip(strike.attacker, target, play)
        if target.is_conscious and unsided(aim) == "hand":
            target = disarm(strike, target, aim.partition("-")[0], play)
    if strike.aims_at("silent") and (not target.is_conscious or target.has("stunned")):
        play.tell("makes-no-sound", who=target.name)
    return target


def is_felt(before: GrimBody, after: GrimBody) -> bool:
    """Whether the part that was struck suffers for it."""
    return after.health < before.health and after.has_vitals and not after.is_dead


def maims(aim: str) -> bool:
    return aim == "aorta" or aim in BODY_PARTS


def _maim(target: GrimBody, aim: str, play: Play) -> GrimBody:
    if not maims(aim):
        return target
    return (
        effects.inflict(target, "bleeding", None, play)
        if aim == "aorta"
        else effects.injure(target, aim, play)
    )


def _daze(strike: Strike, target: GrimBody, aim: str, lost: int, play: Play) -> GrimBody:
    row = unsided(aim)
    if row not in ("head", "ear", "eye") or not target.is_conscious:
        return target
    if row == "eye":
        rounds = play.roll("rounds", strike.attacker.creature, Dice.of(2, 6)).total
        return effects.inflict(target, f"blind-{aim}", max(1, rounds), play)

    if saving_throw(target, "con", 5 + lost, play):
        return target
    if row == "head":
        return effects.inflict(target, "stunned", 1, play)
    rounds = play.roll("rounds", strike.attacker.creature, Dice.of(1, 4)).total
    return effects.inflict(target, target.rulings["ear"], max(1, rounds), play)


def _wins(
    attacker: GrimBody, bonus: Sum, target: GrimBody, resistance: Sum, contest: str, play: Play
) -> bool:
    """An opposed check. A tie goes to the higher bonus, and then to the defender."""
    attempt = play.check("opposed", attacker.creature, bonus, note=phrase(contest))
    answer = play.check("resist", target.creature, resistance)
    return not play.judge((answer.total, resistance.total) >= (attempt.total, bonus.total))


def trip(attacker: GrimBody, target: GrimBody, play: Play) -> GrimBody:
    bonus = attacker.ability_check("str").plus(Term("size", _PER_SIZE * attacker.size_rank))
    footing = max(target.ability_check("str"), target.ability_check("dex"), key=lambda check: check.total)
    footing = footing.plus(Term("size", _PER_SIZE * target.size_rank))
    if _wins(attacker, bonus, target, footing, "to-trip", play):
        return effects.inflict(target, "prone", None, play)
    play.tell("keeps-footing", who=target.name)
    return target


def _leverage(wielder: GrimBody, attack: ReadyAttack, opponent: GrimBody) -> Sum:
    return wielder.attack_bonus(attack).plus(
        Term("two-handed", 4 * (attack.grip == "two-handed" and not attack.ranged)),
        Term("light-weapon", -4 * ("light" in attack.tags)),
        Term("size", _PER_SIZE * max(0, wielder.size_rank - opponent.size_rank)),
    )


def disarm(strike: Strike, target: GrimBody, side: str, play: Play) -> GrimBody:
    held = arms.held_in(target, side)
    if held is None:
        return target
    hold = _leverage(target, held, strike.attacker).plus(Term("ranged", -4 * held.ranged))
    if _wins(
        strike.attacker, _leverage(strike.attacker, strike.attack, target), target, hold, "to-disarm", play
    ):
        return effects.inflict(target, "disarmed", None, play)
    play.tell("keeps-hold", who=target.name)
    return target
