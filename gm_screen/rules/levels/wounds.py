"""Losing health levels, and dying."""

from gm_screen.domain.creature import Fate
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.actor import LevelsActor


def moved_to(actor: LevelsActor, health: int) -> LevelsActor:
    """Move the actor to another health level.

    A new level starts its day count, care check and cure successes afresh.
    """
    if actor.state.form:
        return actor.at_health(health)
    return actor.at_health(
        health, fate=Fate.OPEN, days_rested=0, care="", cure_successes=0, hours_to_wake=None
    ).with_state(death_successes=0, death_failures=0)


def made_stable(actor: LevelsActor) -> LevelsActor:
    return actor.with_state(fate=Fate.STABLE, death_successes=0, death_failures=0, hours_to_wake=None)


def hurt(actor: LevelsActor, amount: int, roller: Roller, *, nonlethal: bool = False) -> LevelsActor:
    return wound(actor, amount, roller, critical=False, nonlethal=nonlethal)


def wound(
    actor: LevelsActor, amount: int, roller: Roller, *, critical: bool, nonlethal: bool = False
) -> LevelsActor:
    """Take health levels. Nonlethal damage wounds like any other, but at 0 it leaves the creature stable."""
    roller.last_harm = amount
    actor, amount = harm.absorb(actor, amount, roller)
    if amount == 0 or (nonlethal and actor.health == 0):
        roller.log("no-loss", who=actor.name)
        return actor
    if (form := actor.state.form) and amount >= actor.health:
        roller.log("loses-form", who=actor.name, text=form.name, n=amount - actor.health)
        own, excess = actor.unshaped(), amount - actor.health
        return wound(own, excess, roller, critical=critical, nonlethal=nonlethal) if excess else own
    # A form's wounds are not the creature's own, so they undo no dressing.
    after = actor if form else actor.with_state(dressed=False, tried_today=False, cure_successes=0)
    if actor.health > 0:
        after = moved_to(after, max(0, actor.health - amount))
        roller.log("loses-levels", who=actor.name, n=amount, left=after.health)
    roller = harm.fall_roller(actor, after, roller)
    if after.health == 0 and (nonlethal or actor.has_trait(Flag.REVIVES)):
        roller.log("knocked-out", who=actor.name)
        return made_stable(after)
    if amount - actor.health >= actor.max_health or (after.health == 0 and not actor.makes_death_saves):
        return die(after, roller)
    if actor.health == 0:
        return fail_death_saves(
            after.with_state(fate=Fate.OPEN, hours_to_wake=None), 2 if critical else 1, roller
        )
    if after.hindering_wound and after.wound != actor.wound:
        roller.log("seriously-wounded", speed=after.speed().total)
    harm.log_status(actor, after, roller)
    return after


def die(actor: LevelsActor, roller: Roller) -> LevelsActor:
    roller.log("now-dead", who=actor.name)
    return actor.with_state(fate=Fate.DEAD, conditions=())


def fail_death_saves(actor: LevelsActor, failures: int, roller: Roller) -> LevelsActor:
    actor = actor.with_state(death_failures=min(tables.DEATH_SAVES, actor.state.death_failures + failures))
    roller.log("death-save-failed", who=actor.name, n=actor.state.death_failures)
    return die(actor, roller) if actor.state.death_failures == tables.DEATH_SAVES else actor
