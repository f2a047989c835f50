"""Losing hit points, bleeding and dying."""

from gm_screen.domain.creature import Fate, Status
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.actor import GrimActor

_PERCENTILE = Dice.of(1, 100)


def hurt(actor: GrimActor, amount: int, roller: Roller, *, nonlethal: bool = False) -> GrimActor:
    """Apply the damage of one hit, past all Protection."""
    roller.last_harm = amount
    if nonlethal:
        return _bruise(actor, amount, roller)
    after = _lose(actor, amount, "loses-hp", roller)
    below_half = actor.rulings["pain"] == "below-half"
    in_pain = arithmetic.causes_pain(actor.health, after.health, actor.max_health, below_half=below_half)
    if in_pain and actor.has_vitals and not (after.is_dead or actor.has_trait(Flag.FEROCITY)):
        after = harm.inflict(after, "pain", 1, roller)
    return after


def hurt_partly(actor: GrimActor, amount: int, bruises: int, roller: Roller) -> GrimActor:
    """Apply the damage of one hit, of which `bruises` is nonlethal."""
    if bruises:
        actor = _bruise(actor, bruises, roller)
    actor = hurt(actor, amount - bruises, roller) if amount > bruises or not amount else actor
    roller.last_harm = amount
    return actor


def _bruise(actor: GrimActor, amount: int, roller: Roller) -> GrimActor:
    if amount == 0 or actor.sheet.type in tables.DESTROYED_AT_ZERO:
        roller.log("no-loss", who=actor.name)
        return actor
    after = actor.with_state(nonlethal=actor.state.nonlethal + amount)
    roller.log("takes-nonlethal", who=actor.name, n=amount, total=after.state.nonlethal)
    for condition in after.conditions:
        if condition not in actor.conditions:
            roller.log("gains-condition", who=actor.name, term=condition)
    return after


def _lose(actor: GrimActor, amount: int, event: str, roller: Roller) -> GrimActor:
    actor, amount = harm.absorb(actor, amount, roller)
    if amount == 0:
        roller.log("no-loss", who=actor.name)
        return actor
    after = actor.with_state(damage=actor.state.damage + amount, fate=Fate.OPEN)
    roller.log(event, who=actor.name, n=amount, left=after.health)
    if after.status is Status.UP and after.wound_penalty != actor.wound_penalty:
        roller.log("wounds-worsen", term=tables.WOUND_NAMES[after.wound_penalty], penalty=after.wound_penalty)
    harm.log_status(actor, after, harm.fall_roller(actor, after, roller) if event == "loses-hp" else roller)
    return after.with_state(fate=Fate.DEAD, conditions=()) if after.is_dead else after


def strain(actor: GrimActor, roller: Roller) -> GrimActor:
    """Take the hit point that a strenuous act costs a disabled creature."""
    return _lose(actor, 1, "strains", roller) if actor.status is Status.DISABLED else actor


def worsen(actor: GrimActor, roller: Roller) -> GrimActor:
    """Apply bleeding and dying at the start of the creature's turn."""
    bleeding = actor.has("bleeding")
    if actor.status is Status.DYING:
        if not bleeding and _stabilises(actor, roller):
            roller.log("stabilise-made", who=actor.name)
            roller.log("now-stable", who=actor.name)
            return actor.with_state(fate=Fate.STABLE)
        actor = _lose(actor, 1, "sinks", roller)
    return _lose(actor, 1, "bleeds", roller) if bleeding and not actor.is_dead else actor


def _stabilises(actor: GrimActor, roller: Roller) -> bool:
    con = actor.sheet.abilities["con"]
    chance = con if con is not None and actor.rulings["stabilise"] == "con" else 10
    roll = roller.roll("stabilise", actor.creature, _PERCENTILE, note=message("stable-at-most", n=chance))
    return roller.mark_result(roll.total <= chance)
