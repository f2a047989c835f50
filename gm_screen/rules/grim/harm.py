"""Losing hit points, bleeding and dying."""

from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.rules import effects
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.body import GrimBody

_PERCENTILE = Dice.of(1, 100)


def hurt(body: GrimBody, amount: int, play: Play, *, nonlethal: bool = False) -> GrimBody:
    """One hit, past all Protection."""
    if nonlethal:
        return _bruise(body, amount, play)
    after = _lose(body, amount, "loses-hp", play)
    below_half = body.rulings["pain"] == "below-half"
    in_pain = arithmetic.causes_pain(body.health, after.health, body.max_health, below_half=below_half)
    if in_pain and body.has_vitals and not after.is_dead:
        after = effects.inflict(after, "pain", 1, play)
    return after


def _bruise(body: GrimBody, amount: int, play: Play) -> GrimBody:
    if amount == 0 or body.sheet.type in tables.DESTROYED_AT_ZERO:
        play.tell("no-loss", who=body.name)
        return body
    after = body.but(nonlethal=body.state.nonlethal + amount)
    play.tell("takes-nonlethal", who=body.name, n=amount, total=after.state.nonlethal)
    for condition in after.conditions:
        if condition not in body.conditions:
            play.tell("gains-condition", who=body.name, term=condition)
    return after


def _lose(body: GrimBody, amount: int, event: str, play: Play) -> GrimBody:
    body, amount = effects.absorb(body, amount, play)
    if amount == 0:
        play.tell("no-loss", who=body.name)
        return body
    after = body.but(damage=body.state.damage + amount, fate="")
    play.tell(event, who=body.name, n=amount, left=after.health)
    if after.status == "up" and after.wound_penalty != body.wound_penalty:
        play.tell("wounds-worsen", term=tables.WOUND_NAMES[after.wound_penalty], penalty=after.wound_penalty)
    effects.tell_status(body, after, play)
    return after.but(fate="dead", conditions=()) if after.is_dead else after


def strain(body: GrimBody, play: Play) -> GrimBody:
    """A strenuous act costs a disabled creature a hit point."""
    return _lose(body, 1, "strains", play) if body.status == "disabled" else body


def worsen(body: GrimBody, play: Play) -> GrimBody:
    """At the start of its turn."""
    bleeding = body.has("bleeding")
    if body.status == "dying":
        if not bleeding and _stabilises(body, play):
            play.tell("stabilise-made", who=body.name)
            play.tell("now-stable", who=body.name)
            return body.but(fate="stable")
        body = _lose(body, 1, "sinks", play)
    return _lose(body, 1, "bleeds", play) if bleeding and not body.is_dead else body


def _stabilises(body: GrimBody, play: Play) -> bool:
    con = body.sheet.abilities["con"]
    chance = con if con is not None and body.rulings["stabilise"] == "con" else 10
    roll = play.roll("stabilise", body.creature, _PERCENTILE, note=phrase("stable-at-most", n=chance))
    return play.judge(roll.total <= chance)
