"""Losing health levels, and dying."""

from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum
from gm_screen.rules import effects
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.body import LevelsBody


def moved_to(body: LevelsBody, health: int) -> LevelsBody:
    """A new level starts its day count, care check and cure successes afresh."""
    return body.at_health(health, fate="", days_rested=0, care="", cure_successes=0, hours_to_wake=None).but(
        death_successes=0, death_failures=0
    )


def made_stable(body: LevelsBody) -> LevelsBody:
    return body.but(fate="stable", death_successes=0, death_failures=0, hours_to_wake=None)


def hurt(body: LevelsBody, amount: int, play: Play, *, nonlethal: bool = False) -> LevelsBody:
    if nonlethal:
        raise Refusal("no-nonlethal-rule")
    return wound(body, amount, play, critical=False)


def wound(body: LevelsBody, amount: int, play: Play, *, critical: bool) -> LevelsBody:
    body, amount = effects.absorb(body, amount, play)
    if amount == 0:
        play.tell("no-loss", who=body.name)
        return body
    after = body.but(dressed=False, tried_today=False, cure_successes=0)
    if body.health > 0:
        after = moved_to(after, max(0, body.health - amount))
        play.tell("loses-levels", who=body.name, n=amount, left=after.health)
    if amount - body.health >= body.max_health or after.is_dead:
        return _die(after, play)
    if body.health == 0:
        return _fail(after.but(fate="", hours_to_wake=None), 2 if critical else 1, play)
    if after.wound and after.wound != body.wound:
        play.tell("seriously-wounded", speed=after.speed().total)
    effects.tell_status(body, after, play)
    return after


def _die(body: LevelsBody, play: Play) -> LevelsBody:
    play.tell("now-dead", who=body.name)
    return body.but(fate="dead", conditions=())


def _fail(body: LevelsBody, failures: int, play: Play) -> LevelsBody:
    body = body.but(death_failures=min(tables.DEATH_SAVES, body.state.death_failures + failures))
    play.tell("death-save-failed", who=body.name, n=body.state.death_failures)
    return _die(body, play) if body.state.death_failures == tables.DEATH_SAVES else body


def start_turn(body: LevelsBody, play: Play) -> LevelsBody:
    if body.status != "dying":
        return body
    save = play.check("death-save", body.creature, Sum(), note=phrase("against-dc", dc=tables.DEATH_SAVE_DC))
    if not play.judge(save.die != 1 and (save.die == 20 or save.total >= tables.DEATH_SAVE_DC)):
        return _fail(body, 2 if save.die == 1 else 1, play)
    if save.die == 20:
        play.tell("wakes-with-a-level", who=body.name)
        return moved_to(body, 1)
    body = body.but(death_successes=body.state.death_successes + 1)
    play.tell("death-save-made", who=body.name, n=body.state.death_successes)
    if body.state.death_successes < tables.DEATH_SAVES:
        return body
    play.tell("now-stable", who=body.name)
    return made_stable(body)
