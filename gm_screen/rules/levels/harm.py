"""Losing health levels, and dying."""

from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum
from gm_screen.rules import effects
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.body import LevelsBody


def moved_to(body: LevelsBody, health: int) -> LevelsBody:
    """A new level starts its day count, care check and cure successes afresh."""
    if body.state.form:
        return body.at_health(health)
    return body.at_health(health, fate="", days_rested=0, care="", cure_successes=0, hours_to_wake=None).but(
        death_successes=0, death_failures=0
    )


def made_stable(body: LevelsBody) -> LevelsBody:
    return body.but(fate="stable", death_successes=0, death_failures=0, hours_to_wake=None)


def hurt(body: LevelsBody, amount: int, play: Play, *, nonlethal: bool = False) -> LevelsBody:
    return wound(body, amount, play, critical=False, nonlethal=nonlethal)


def wound(
    body: LevelsBody, amount: int, play: Play, *, critical: bool, nonlethal: bool = False
) -> LevelsBody:
    """A nonlethal blow wounds like any other, but at 0 it leaves the creature stable."""
    body, amount = effects.absorb(body, amount, play)
    if amount == 0 or (nonlethal and body.health == 0):
        play.tell("no-loss", who=body.name)
        return body
    if (form := body.state.form) and amount >= body.health:
        play.tell("loses-form", who=body.name, text=form.name, n=amount - body.health)
        own, excess = body.unshaped(), amount - body.health
        return wound(own, excess, play, critical=critical, nonlethal=nonlethal) if excess else own
    # A form's wounds are not the creature's own, so they undo no dressing.
    after = body if form else body.but(dressed=False, tried_today=False, cure_successes=0)
    if body.health > 0:
        after = moved_to(after, max(0, body.health - amount))
        play.tell("loses-levels", who=body.name, n=amount, left=after.health)
    if after.health == 0 and (nonlethal or (body.sheet.regeneration and body.sheet.regeneration.revives)):
        play.tell("knocked-out", who=body.name)
        return made_stable(after)
    if amount - body.health >= body.max_health or (after.health == 0 and not body.makes_death_saves):
        return die(after, play)
    if body.health == 0:
        return _fail(after.but(fate="", hours_to_wake=None), 2 if critical else 1, play)
    if after.wound and after.wound != body.wound:
        play.tell("seriously-wounded", speed=after.speed().total)
    effects.tell_status(body, after, play)
    return after


def die(body: LevelsBody, play: Play) -> LevelsBody:
    play.tell("now-dead", who=body.name)
    return body.but(fate="dead", conditions=())


def _fail(body: LevelsBody, failures: int, play: Play) -> LevelsBody:
    body = body.but(death_failures=min(tables.DEATH_SAVES, body.state.death_failures + failures))
    play.tell("death-save-failed", who=body.name, n=body.state.death_failures)
    return die(body, play) if body.state.death_failures == tables.DEATH_SAVES else body


def death_save(body: LevelsBody, play: Play) -> LevelsBody:
    if body.status != "dying":
        return body
    save = play.check(
        "death-save",
        body.creature,
        Sum.of(*body.boon_terms("save")),
        note=phrase("against-dc", dc=tables.DEATH_SAVE_DC),
        also=body.boon_dice("save"),
    )
    if not play.judge(save.die != 1 and (save.die == 20 or save.total >= tables.DEATH_SAVE_DC)):
        return _fail(body, 2 if save.die == 1 else 1, play)
    if save.die == 20:
        play.tell("death-save-twenty", who=body.name)
        play.tell("wakes-with-a-level", who=body.name)
        return moved_to(body, 1)
    body = body.but(death_successes=body.state.death_successes + 1)
    play.tell("death-save-made", who=body.name, n=body.state.death_successes)
    if body.state.death_successes < tables.DEATH_SAVES:
        return body
    play.tell("now-stable", who=body.name)
    return made_stable(body)
