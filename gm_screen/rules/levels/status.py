"""What a creature suffers, what its card tracks, and what the GM can correct."""

from gm_screen.domain import limits
from gm_screen.domain.creature import Fate, Status, unsided
from gm_screen.domain.messages import Refusal, message
from gm_screen.rules.actor import DOWN
from gm_screen.rules.common import harm
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.levels.healing import days_for_this_level
from gm_screen.rules.views import EditableField, Severity, StatusEntry, Track

_COUNTS = {"death_successes": tables.DEATH_SAVES - 1, "death_failures": tables.DEATH_SAVES - 1}


def status_entries(actor: LevelsActor) -> tuple[StatusEntry, ...]:
    state = actor.state
    if actor.is_dead:
        return (StatusEntry("dead", message("is-dead-effect"), Severity.NEUTRAL),)
    found = []
    if actor.status is not Status.UP:
        tally = message("death-saves", made=state.death_successes, failed=state.death_failures)
        detail = tally if actor.status is Status.DYING else None
        found.append(StatusEntry(actor.status, message(f"levels.{actor.status}"), Severity.GRAVE, detail))
    elif row := actor.row_at(actor.health):
        found.append(StatusEntry("serious-wound", message(f"levels.wound-{row}"), Severity.GRAVE))
    return (*found, *harm.borne(actor, lambda name: message(f"levels.{unsided(name)}")))


def tracks(actor: LevelsActor) -> tuple[Track, ...]:
    if actor.is_dead:
        return ()
    state, pool = actor.state, actor.max_defence_dice.total
    label = message("track-defence-dice", dice=f"d{actor.defence_die.total}", n=actor.defence_dice_a_round)
    found = [Track(label, pool, pool - actor.defence_dice)]
    if actor.status is Status.DYING:
        found.append(Track(message("track-saves-made"), tables.DEATH_SAVES, state.death_successes))
        found.append(Track(message("track-saves-failed"), tables.DEATH_SAVES, state.death_failures))
    if days := days_for_this_level(actor):
        found.append(Track(message("track-days-to-level"), days, min(days, state.days_rested)))
    return tuple(found)


def editable_fields(actor: LevelsActor) -> tuple[EditableField, ...]:
    state = actor.state
    return (
        EditableField("health", actor.health, 0, actor.max_health),
        EditableField("state", actor.status, options=(Status.UP, *DOWN)),
        EditableField("temporary", state.temporary, 0, limits.AMOUNT),
        EditableField("defence_dice", actor.defence_dice, 0, actor.max_defence_dice.total),
        EditableField("spent_this_round", state.spent_this_round, 0, actor.defence_dice_a_round),
        *(EditableField(key, min(most, getattr(state, key)), 0, most) for key, most in _COUNTS.items()),
        EditableField("dressed", state.dressed),
        EditableField(
            "days_rested", state.days_rested, 0, max(row.rest_days for row in tables.WOUND_ROWS.values())
        ),
        EditableField("care", state.care or "unchecked", options=("unchecked", "succeeded", "failed")),
        EditableField("cure_successes", state.cure_successes, 0, 5),
        EditableField("hands_spent", state.hands_spent, 0, actor.hands_pool.total),
    )


def corrected(actor: LevelsActor, key: str, value: int | bool | str) -> LevelsActor:
    if key == "health" and actor.state.form and not value:
        return actor.unshaped()
    if key == "health":
        after = actor.at_health(int(value))
        return (
            after.with_state(fate=Fate.OPEN, death_successes=0, death_failures=0, hours_to_wake=None)
            if value
            else after
        )
    if key == "state":
        failures = min(actor.state.death_failures, _COUNTS["death_failures"])
        fate = Fate(str(value)) if value in (Status.STABLE, Status.DEAD) else Fate.OPEN
        after = actor.with_state(fate=fate, death_failures=failures)
        if after.status != value:
            raise Refusal("state-needs-health", term=str(value), n=actor.health)
        return after
    if key == "defence_dice":
        return actor.with_state(defence_dice_spent=actor.max_defence_dice.total - int(value))
    return actor.with_state(**{key: "" if value == "unchecked" else value})


def before_first_turn(actor: LevelsActor) -> LevelsActor:
    return actor
