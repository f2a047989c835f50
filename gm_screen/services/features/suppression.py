"""Sets conditions aside while an effect suppresses them. Their time runs on."""

from gm_screen.domain.conditions import Condition
from gm_screen.domain.features.model import NAMED, Effect
from gm_screen.domain.structs import replace
from gm_screen.rules.features.active import is_named
from gm_screen.services.working_copy import WorkingCopy

_SUPPRESSED = NAMED + "Suppressed"
_DORMANT = Effect(
    marker=True,
    gist=("It does nothing for now, and its time runs on.", "Na razie nie działa, a jego czas biegnie."),
)


def underlying(condition: Condition) -> Condition:
    """The condition as it would be now if nothing suppressed it."""
    if condition.suppressed is None:
        return condition
    return replace(condition.suppressed, rounds=condition.rounds, running=condition.running)


def _set_aside(condition: Condition) -> Condition:
    return replace(
        condition,
        id=_SUPPRESSED,
        effect=_DORMANT,
        spell=condition.origin,
        also=(),
        save="",
        save_ends=(),
        ends_on=(),
        escape=(),
        charges=None,
        fades=False,
        uncharged=None,
        suppressed=condition,
    )


def update(work: WorkingCopy, creature_id: int) -> None:
    """Set aside what the creature's effects suppress, and bring back what they no longer do."""
    borne = work.creatures[creature_id].state.conditions
    names = [name for each in borne if each.effect for name in each.effect.suppresses]
    if not (names or any(each.suppressed for each in borne)):
        return
    actor, after = work.actor(creature_id), []
    for each in borne:
        own = underlying(each)
        is_suppressor = own.effect is not None and bool(own.effect.suppresses)
        is_caught = not is_suppressor and any(is_named(own, name, actor.edition) for name in names)
        if is_caught != bool(each.suppressed):
            work.roller.log("is-suppressed" if is_caught else "is-resumed", who=actor.name, term=own.id)
        after.append(own if not is_caught else each if each.suppressed else _set_aside(own))
    work.put(actor.with_state(conditions=tuple(after)))
    work.end_entry(creature_id)
