"""Words a prognosis."""

from gm_screen.domain.calendar import Date
from gm_screen.rules import Rules
from gm_screen.services.recovery.prognosis import Lane, Likely, Prognosis
from gm_screen.text.afflictions.state import state_text
from gm_screen.text.dates import date_text
from gm_screen.text.i18n import _
from gm_screen.text.terms import title


def lane_name(lane: Lane, rules: Rules) -> str:
    """`Filth fever`, or `Con damage 4`."""
    return title(lane.id, rules.edition) + f" {lane.amount}" * bool(lane.amount)


def range_text(likely: Likely, today: Date) -> str:
    first, last = (date_text(today.plus(each)) for each in (likely.soonest, likely.latest))
    return first if first == last else f"{first} – {last}"


def death_text(chance: float) -> str:
    """Word a chance of death, no finer than a few hundred trials can tell it. Empty for none."""
    if not chance:
        return ""
    if chance < 0.05:
        return _("a small chance of death")
    return _("about {n}% chance of death").format(n=5 * round(chance * 20))


def outlook_text(lane: Lane, today: Date) -> str:
    """`about 10% chance of death; likely over: day 4 – day 9`, or `only by magic`."""
    if lane.likely:
        ends = _("likely over: {dates}").format(dates=range_text(lane.likely, today))
    else:
        ends = _("only by magic") if lane.needs_magic else _("unlikely to pass by itself")
    stays = _("{n}% that a level stays lost").format(n=5 * round(lane.stays * 20)) if lane.stays else ""
    return "; ".join(filter(None, (death_text(lane.death), ends, stays)))


def prognosis_text(name: str, prognosis: Prognosis, rules: Rules, today: Date) -> str:
    if not prognosis.lanes:
        return _("{who} has no lasting harm and no affliction.").format(who=name)
    lines = [
        f"{lane_name(each, rules)}: {outlook_text(each, today)}."
        + (f" {state_text(each.condition, rules)}" if each.condition else "")
        for each in prognosis.lanes
    ]
    if prognosis.well:
        lines.append(_("Likely well: {dates}.").format(dates=range_text(prognosis.well, today)))
    return "\n".join(lines)
