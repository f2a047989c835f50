"""The death saving throw of a dying creature."""

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.creature import Status
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import Situation
from gm_screen.rules.levels import tables, wounds
from gm_screen.rules.levels.actor import LevelsActor

_AGAINST_DYING = Situation(frozenset(["against=dying"]))


def death_save(actor: LevelsActor, roller: Roller) -> LevelsActor:
    if actor.status is not Status.DYING:
        return actor
    save = roller.check(
        "death-save",
        actor.creature,
        Breakdown.of(*modifiers.terms(actor, Selector.SAVE)),
        actor.advantage(Selector.SAVE, _AGAINST_DYING),
        note=message("against-dc", dc=tables.DEATH_SAVE_DC),
        also=modifiers.extra_dice(actor, Selector.SAVE),
    )
    if not roller.mark_result(save.die != 1 and (save.die == 20 or save.total >= tables.DEATH_SAVE_DC)):
        return wounds.fail_death_saves(actor, 2 if save.die == 1 else 1, roller)
    if save.die == 20:
        roller.log("death-save-twenty", who=actor.name)
        roller.log("wakes-with-a-level", who=actor.name)
        return wounds.moved_to(actor, 1)
    actor = actor.with_state(death_successes=actor.state.death_successes + 1)
    roller.log("death-save-made", who=actor.name, n=actor.state.death_successes)
    if actor.state.death_successes < tables.DEATH_SAVES:
        return actor
    roller.log("now-stable", who=actor.name)
    return wounds.made_stable(actor)
