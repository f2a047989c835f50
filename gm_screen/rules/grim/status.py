"""What a creature suffers, what its card tracks, and what the GM can correct."""

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition, Until
from gm_screen.domain.creature import Fate, Status, unsided
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.rules.common import harm
from gm_screen.rules.grim import tables
from gm_screen.rules.grim.actor import WOUND_SEVERITY, GrimActor
from gm_screen.rules.grim.healing import weekly_healing
from gm_screen.rules.views import EditableField, Severity, StatusEntry, Track

_ROUNDS_ON_CARD = 12
_DAYS_ON_CARD = 14


def _effect(name: str) -> Message:
    return message(f"grim.{'blind-eye' if name.startswith('blind-') else unsided(name)}")


def _effect_on(actor: GrimActor, name: str) -> Message:
    # Pain is kept on the unconscious, because a cure may bring them round before their turn.
    if name == "pain" and not actor.is_conscious:
        return _effect("pain-unconscious")
    if name == "flat-footed" and actor.flag(Flag.UNCANNY_DODGE):
        return _effect("flat-footed-uncanny")
    return _effect(name)


def status_entries(actor: GrimActor) -> tuple[StatusEntry, ...]:
    if actor.is_dead:
        return (StatusEntry("dead", message("is-dead-effect"), Severity.NEUTRAL),)
    found = []
    if actor.status is not Status.UP:
        effect = message(f"grim.{actor.status}", limit=actor.dead_at.total)
        found.append(StatusEntry(actor.status, effect, Severity.GRAVE))
    if penalty := actor.wound_penalty:
        name = tables.WOUND_NAMES[penalty]
        effect = message("grim.severe-wounds" if penalty == -6 else "grim.wounds", penalty=penalty)
        found.append(StatusEntry(name, effect, WOUND_SEVERITY[penalty], message("penalty", penalty=penalty)))
    found += harm.borne(actor, lambda name: _effect_on(actor, name))
    for pair in ("arm", "leg"):
        if actor.both_injured(pair):
            found.append(StatusEntry(f"both-{pair}s", _effect(f"both-{pair}s"), Severity.GRAVE))
    if bruises := actor.state.nonlethal:
        found.append(
            StatusEntry("nonlethal", _effect("nonlethal"), Severity.MILD, message("amount", n=bruises))
        )
    return tuple(found)


def tracks(actor: GrimActor) -> tuple[Track, ...]:
    if actor.is_failing:
        return (Track(message("track-rounds"), _ROUNDS_ON_CARD, 0),)
    if actor.is_hurt and not actor.is_dead and actor.healing_rate.total:
        usual, doubled = (str(weekly_healing(actor, cared_for=each)) for each in (False, True))
        label = message("track-days", rate=usual)
        if actor.state.care == "succeeded":
            label = message("track-days-in-care", rate=doubled, usual=usual)
        return (Track(label, _DAYS_ON_CARD, 0),)
    return ()


def editable_fields(actor: GrimActor) -> tuple[EditableField, ...]:
    return (
        EditableField("health", actor.health, -limits.AMOUNT, actor.max_health),
        EditableField("state", actor.status, options=tuple(Status)),
        EditableField("nonlethal", actor.state.nonlethal, 0, limits.AMOUNT),
        EditableField("temporary", actor.state.temporary, 0, limits.AMOUNT),
        EditableField("in_care", actor.state.care == "succeeded"),
    )


def corrected(actor: GrimActor, key: str, value: int | bool | str) -> GrimActor:
    if key == "health":
        keeps_fate = int(value) < 0 and not actor.is_dead
        carried = actor.state.healing_carried if int(value) < actor.max_health else (0, 1)
        return actor.at_health(
            int(value), fate=actor.state.fate if keeps_fate else Fate.OPEN, healing_carried=carried
        )
    if key == "state":
        wanted = Status(str(value))
        is_fate = wanted is Status.DEAD or (wanted in (Status.STABLE, Status.DISABLED) and actor.health < 0)
        after = actor.with_state(fate=Fate(wanted) if is_fate else Fate.OPEN)
        if after.status is not wanted:
            raise Refusal("state-needs-health", term=str(value), n=actor.health)
        return after
    if key == "in_care":
        return actor.with_state(
            care="succeeded" if value else "", carer_id=actor.state.carer_id if value else None
        )
    return actor.with_state(**{key: value})


def before_first_turn(actor: GrimActor) -> GrimActor:
    return actor.add_condition(Condition("flat-footed", until=Until.START, until_name=actor.name))
