"""Getting out of a grapple, a web or the like."""

from gm_screen.domain.messages import Refusal
from gm_screen.rules.common import durations
from gm_screen.rules.requests import TargetOptions
from gm_screen.services.combat import attacks, checks
from gm_screen.services.working_copy import WorkingCopy


def escape(work: WorkingCopy, creature_id: int, options: TargetOptions | None = None) -> None:
    """Try once to escape the hold taken first: a check against its DC, or else a contest."""
    work.begin("escape")
    actor = work.living(creature_id)
    hold = next((each for each in actor.state.conditions if each.escape), None)
    if hold is None:
        raise Refusal("nothing-to-escape", who=actor.name)
    if not actor.acts:
        work.roller.remind("remind-cannot-act", who=actor.name)
    work.roller.log("tries-to-escape", who=actor.name, term=hold.id)
    if hold.dc or hold.source_id is None:
        asked = checks.to_escape(actor, hold.escape, hold.dc)
        is_free = attacks.roll_check(work, creature_id, asked, options or TargetOptions())
    else:
        is_free = work.rules.contest("escape", actor, work.actor(hold.source_id), work.roller)
    if is_free:
        work.put(durations.end_where(work.actor(creature_id), lambda each: each == hold, work.roller))
    else:
        work.roller.log("stays-held", who=actor.name)
    work.end_entry(creature_id)
