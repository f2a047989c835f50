"""What follows from all that an action has done: deaths, ended conditions, and summoned creatures that go."""

from gm_screen.domain.conditions import SUMMONED, Condition
from gm_screen.domain.features.model import Effect, Trigger
from gm_screen.rules.common import durations
from gm_screen.rules.features.active import HeldFeature
from gm_screen.rules.features.situation import NOW
from gm_screen.services.combat import fights
from gm_screen.services.features import triggers
from gm_screen.services.working_copy import WorkingCopy


def after_action(work: WorkingCopy) -> None:
    work.end_entry()
    work.roller.about_id = None
    for before in work.changed_since_start():
        if before.state.form and not (actor := work.actor(before.id)).state.form:
            work.put(
                durations.end_where(actor, lambda each: bool(each.effect and each.effect.form), work.roller)
            )
            work.end_entry(before.id)
    work.end_unlinked()
    for before in work.changed_since_start():
        if (
            work.label != "edit"
            and triggers.may_have(before, Trigger.DIES)
            and work.actor(before.id).is_dead
            and not work.rules.actor(before).is_dead
        ):
            triggers.fire(work, before.id, Trigger.DIES)
        for condition in before.state.conditions:
            if (
                condition.effect
                and before.id in work.creatures
                and not work.actor(before.id).has(condition.id)
            ):
                _after_ending(work, before.id, condition, condition.effect)


def _after_ending(work: WorkingCopy, creature_id: int, condition: Condition, effect: Effect) -> None:
    if effect.form and (actor := work.actor(creature_id)).state.form:
        work.put(actor.unshaped())
        work.roller.log("leaves-form", who=actor.name)
        work.end_entry(creature_id, reversible=False)
    if condition.id == SUMMONED:
        work.roller.log("vanishes", who=work.actor(creature_id).name)
        work.end_entry()
        fights.remove_combatant(work, creature_id)
        del work.creatures[creature_id]
    # Outside a fight, what would last for a turn is over at once.
    for feature in effect.features if work.fight else ():
        if feature.trigger is Trigger.ENDS:
            triggers.play(work, creature_id, HeldFeature(feature, condition), NOW)
