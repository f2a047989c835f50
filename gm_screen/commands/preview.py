"""Says what a command would do, as far as that is known before any die is rolled."""

from collections.abc import Mapping
from random import Random

from gm_screen.domain.rolls import Answer, Roll, RollKind, RollPending, TypedDice
from gm_screen.services.campaign import Campaign
from gm_screen.services.working_copy import Action
from gm_screen.text.breakdowns import roll_name, roll_text, step_text
from gm_screen.text.i18n import _
from gm_screen.text.render import flat, paragraph, say

_MOST_TOLD = 4


class _NoThrows(TypedDice):
    def answer(self, roll: Roll) -> Answer:
        answer = super().answer(roll)
        if not answer.typed and roll.kind is not RollKind.CHOICE:
            raise RollPending(roll)
        return answer


def preview_text(campaign: Campaign, action: Action, typed: Mapping[tuple[str, int | None], Answer]) -> str:
    report, fight = campaign.preview(action, _NoThrows(Random(0), typed)), campaign.state.fight
    if report.refusal:
        raise report.refusal
    told = [flat(paragraph(entry.events, campaign.rules.edition)) for entry in report.entries[:_MOST_TOLD]]
    told += ["…"] * (len(report.entries) > _MOST_TOLD)
    if roll := report.waiting:
        told += [f"{step_text(step)}." for step in report.steps[-2:] if step.roll.kind is not RollKind.CHOICE]
        about = campaign.state.creatures.get(roll.about_id or 0)
        names = " → ".join(dict.fromkeys(filter(None, (roll.who, about.name if about else ""))))
        parts = filter(None, (roll_name(roll), names, roll_text(roll)))
        told.append(_("To be rolled: {roll}.").format(roll=", ".join(parts)))
    elif (after := report.after) and after.fight and after.fight.active_id != (fight and fight.active_id):
        active = after.creatures.get(after.fight.active_id or 0)
        told += [_("Now acting: {who}.").format(who=active.name)] if active else []
    return " ".join([*told, *map(say, report.reminders)])
