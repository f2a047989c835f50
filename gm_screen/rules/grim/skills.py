"""What ranks, armour, size and speed add to a skill of 3.5."""

from gm_screen.domain.breakdown import Term
from gm_screen.domain.creature import Gear
from gm_screen.rules.actor import Actor
from gm_screen.srd.edition import Armour, Shield
from gm_screen.srd.skills import skills_of

_SYNERGY, _SYNERGY_RANKS = 2, 5
_USUAL_SPEED, _SLOWER, _FASTER = 30, -6, 4


def _check_penalty(kind: Armour | Shield | None, worn: Gear | None) -> int:
    """Magic gear is masterwork, and so hinders by one less."""
    return min(0, kind.check_penalty + bool(worn.enhancement)) if kind and worn else 0


def _by_speed(speed: int) -> int:
    tens = abs(speed - _USUAL_SPEED) // 10
    return tens * (_SLOWER if speed < _USUAL_SPEED else _FASTER)


def skill_terms(actor: Actor, skill_id: str) -> list[Term]:
    skill, sheet = skills_of(actor.edition)[skill_id], actor.sheet
    helping = [each for each in skill.synergy if sheet.skill_ranks.get(each, 0) >= _SYNERGY_RANKS]
    return [
        Term("ranks", sheet.skill_ranks.get(skill_id, 0)),
        Term("synergy", _SYNERGY * len(helping)),
        Term("size", skill.size * actor.size_rank),
        Term("speed", _by_speed(sheet.speed) if skill.by_speed else 0),
        Term("armour", skill.armour * _check_penalty(actor.armour, sheet.armour)),
        Term("shield", skill.armour * _check_penalty(actor.shield, sheet.shield)),
    ]
