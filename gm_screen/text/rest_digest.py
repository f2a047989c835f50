"""What a rest did to each of the party: from what to what, and the days on which something happened."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from gm_screen.domain.calendar import Date
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import PARTY
from gm_screen.domain.features.model import NAMED
from gm_screen.domain.log import LogEntry
from gm_screen.domain.messages import Message
from gm_screen.rules import Rules
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.prognosis import lanes_of
from gm_screen.text import creatures
from gm_screen.text.breakdowns import days_count
from gm_screen.text.dates import date_text, date_title, full_date
from gm_screen.text.i18n import N_, _
from gm_screen.text.numbers import number
from gm_screen.text.render import Span, flat, spans
from gm_screen.text.terms import attack_name, title

_FAILED_TRIES = ("first-aid-fails", "stanching-fails", "dressing-fails", "care-fails")
# Each of these gives a running total, so the last says it all.
_TALLIES = ("sinks", "bleeds", "death-save-made", "death-save-failed", "ability-restored", "gets-no-rest")
# The row's other cells say these.
_SUMMED_UP = ("mended-hp", "mended-levels", "not-mended", "has-declined", "supplies-left")
_WARNINGS = ("may-die", "may-die-unknowing")
_TOO_FINE = ("save-figures", "care-falls-short", "nurses")
_GAINS = ("regains-hp", "regains-levels")
# A row is about one patient, so its commonest events need not name them again.
_BRIEFLY = {
    "dressing-succeeds": N_("Dressed ({by})."),
    "dressing-fails": N_("Dressing fails ({by})."),
    "care-succeeds": N_("Care succeeds ({by})."),
    "care-fails": N_("Care fails ({by})."),
    "cures-by-spell": N_("A cure ({by})."),
    "is-well": N_("Full health."),
    "feature-fires": "{attack}:",
    "saves": N_("Save made."),
    "fails-save": N_("Save failed."),
    "care-stands-in": N_("Care makes up for it ({by})."),
    "condition-ends": N_("Over: {term}."),
    "wounds-stop-hindering": N_("No more wound penalty."),
    "ability-damaged": N_("{term} down to {left}."),
    "ability-restored": N_("{term} up to {left}."),
}


class DigestRow(Struct, frozen=True):
    before: CreatureView
    after: CreatureView
    changes: list[list[Span]]
    """Its health and whatever else has changed or lingers, a line each."""
    days: list[list[Span]]
    """Each day on which something happened to it."""


def _abridged(entries: Iterable[LogEntry]) -> list[tuple[int, Message]]:
    """Pair each of one patient's events with its day. One that keeps coming is told once, at its end."""
    told: dict[int, tuple[int, Message]] = {}
    run: dict[tuple[str, object], int] = {}
    events = (
        (each.day, event)
        for each in entries
        for event in each.events
        if event.code not in (*_SUMMED_UP, *_WARNINGS, *_TOO_FINE)
    )
    for place, (day, event) in enumerate(events):
        kind = (event.code, event.values.get("by") or event.values.get("term"))
        is_repeat = kind in run
        if is_repeat:
            del told[run[kind]]
        if event.code in (*_FAILED_TRIES, *_TALLIES):
            run[kind] = place
        else:
            run.clear()
        often = is_repeat and event.code in _FAILED_TRIES
        told[place] = day, Message(f"{event.code}-often", event.values) if often else event
    return list(told.values())


def _worded(event: Message, who: CreatureView) -> list[Span]:
    full = spans(event, who.rules.edition)
    if event.code in _GAINS:
        text = _("Up to {amount}.").format(
            amount=creatures.amount_text(int(event.values["left"]), who.health.unit)
        )
    elif event.code in _BRIEFLY:
        edition, values = who.rules.edition, event.values
        names = {
            "attack": attack_name(str(values.get("attack", "")), edition),
            "term": title(str(values["term"]), edition) if "term" in values else "",
        }
        text = _(_BRIEFLY[event.code]).format_map({**values, **names})
    else:
        text = flat(full)
    return [Span(text, full[0].tone)]


def _days(who: CreatureView, entries: Iterable[LogEntry], state: CampaignState) -> list[list[Span]]:
    told = []
    for day, of_day in groupby(_abridged(entries), key=lambda each: each[0]):
        date = Span(date_title(Date(day, state.calendar)).replace(" ", "\xa0") + ":", "muted", strong=True)
        told.append([date, *(span for _day, event in of_day for span in (Span(" "), *_worded(event, who)))])
    return told


def _health_change(before: CreatureView, after: CreatureView) -> Span:
    was, now = before.own_health, after.own_health
    text = creatures.health_text(now)
    if after.actor.is_dead:
        return Span(f"{number(was.now)} → " + _("dead"), "harm", strong=True)
    if was.now == now.now:
        return Span(text, "" if after.actor.is_hurt else "muted")
    return Span(f"{number(was.now)} → {text}", "relief" if now.now > was.now else "harm", strong=True)


def _lasting_changes(before: CreatureView, after: CreatureView, caught: Iterable[str]) -> Iterator[Span]:
    """A line for each lasting harm and affliction that was there before or is after, or came and went."""
    was, now = ({each.id: each for each in lanes_of(who.creature.state)} for who in (before, after))
    for lane_id in dict.fromkeys((*was, *now, *caught)):
        name, old, new = title(lane_id, after.rules.edition), was.get(lane_id), now.get(lane_id)
        first, last = (each.amount if each else 0 for each in (old, new))
        if first or last:
            figures = f"{first}\xa0→\xa0{last}" if first != last else str(last)
            yield Span(
                f"{name} {figures}", "relief" if last < first else "harm" if last > first else "warning"
            )
        elif new is None:
            yield Span(_("{name}: over").format(name=name), "relief")
        else:
            yield Span(
                (_("{name}: hidden") if new.hidden else _("{name}: goes on")).format(name=name), "warning"
            )


def _changes(before: CreatureView, after: CreatureView, entries: Iterable[LogEntry]) -> list[list[Span]]:
    onsets = (event for each in entries for event in each.events if event.code.endswith("-sets-in"))
    caught = [NAMED + str(event.values["attack"]) for event in onsets]
    lasting = () if after.actor.is_dead else _lasting_changes(before, after, caught)
    return [[each] for each in (_health_change(before, after), *lasting)]


def rows(
    rules: Rules, before: CampaignState, after: CampaignState, entries: Sequence[LogEntry], ids: Iterable[int]
) -> list[DigestRow]:
    """A row for each of the party among `ids`, those with most to tell first."""
    found = []
    for creature_id in ids:
        if creature_id in after.creatures and before.creatures[creature_id].side == PARTY:
            was, now = (CreatureView(each.creatures[creature_id], rules) for each in (before, after))
            own = [each for each in entries if each.subject_id == creature_id]
            found.append(DigestRow(was, now, _changes(was, now, own), _days(now, own, after)))
    return sorted(found, key=lambda row: not (row.days or row.before.is_patient))


def heading(before: CampaignState, after: CampaignState, *, so_far: bool = False) -> list[Span]:
    """Word the time that passes and the supplies that it takes."""
    told = []
    if days := after.day - before.day:
        told += [Span(days_count(days), strong=True), Span(f" → {full_date(after.today)}")]
    if after.supplies != before.supplies:
        text = _("medical supplies {before} → {n}").format(before=before.supplies, n=after.supplies)
        told.append(Span(" · " * bool(told) + text, "muted"))
    return [Span(_("So far:") + " ", "warning"), *told] if so_far and told else told


def deaths(rows: Sequence[DigestRow]) -> list[str]:
    return [
        _("{who} dies in this time.").format(who=row.after.name) for row in rows if row.after.actor.is_dead
    ]


def stops(rules: Rules, entries: Iterable[LogEntry], today: Date) -> list[str]:
    """Say for whose sake a rest has stopped early."""
    text = _("Time stops on {date}, because {who} may die next: {cause}.")
    warnings = (event.values for each in entries for event in each.events if event.code in _WARNINGS)
    return [
        text.format(
            date=date_text(today), who=each["who"], cause=attack_name(str(each["attack"]), rules.edition)
        )
        for each in warnings
    ]
