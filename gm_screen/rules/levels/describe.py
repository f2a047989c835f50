"""What a creature suffers, what its card tracks, and what the GM can correct."""

from bisect import bisect_right
from collections.abc import Sequence

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import unsided
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.rules import boons, effects
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.levels.healing import days_for_this_level
from gm_screen.rules.views import Dial, Severity, Suffering, Track

_COUNTS = {"death_successes": tables.DEATH_SAVES - 1, "death_failures": tables.DEATH_SAVES - 1}


def sufferings(body: LevelsBody) -> tuple[Suffering, ...]:
    state = body.state
    if body.is_dead:
        return (Suffering("dead", phrase("is-dead-effect"), Severity.NEUTRAL),)
    found = []
    if body.status != "up":
        tally = phrase("death-saves", made=state.death_successes, failed=state.death_failures)
        detail = tally if body.status == "dying" else None
        found.append(Suffering(body.status, phrase(f"levels.{body.status}"), Severity.GRAVE, detail))
    elif row := body.row_at(body.health):
        found.append(Suffering("serious-wound", phrase(f"levels.wound-{row}"), Severity.GRAVE))
    return (*found, *effects.borne(body, lambda name: phrase(f"levels.{unsided(name)}")))


def boon(boon_id: str, bearer: LevelsBody, allies: Sequence[LevelsBody]) -> Condition:
    if boon_id == "rage":
        return boons.ready_made(
            bearer.edition, boon_id, melee_damage=2 + bisect_right((9, 16), bearer.levels_in("barbarian"))
        )
    if boon_id == "aura":
        charisma = (each.ability("cha").value for each in allies if each.levels_in("paladin"))
        return boons.ready_made(bearer.edition, boon_id, save=max([1, *charisma]))
    return boons.ready_made(bearer.edition, boon_id)


def tracks(body: LevelsBody) -> tuple[Track, ...]:
    if body.is_dead:
        return ()
    state, pool = body.state, body.max_defence_dice.total
    label = phrase("track-defence-dice", dice=f"d{body.defence_die.total}", n=body.defence_dice_a_round)
    found = [Track(label, pool, pool - body.defence_dice)]
    if body.status == "dying":
        found.append(Track(phrase("track-saves-made"), tables.DEATH_SAVES, state.death_successes))
        found.append(Track(phrase("track-saves-failed"), tables.DEATH_SAVES, state.death_failures))
    if days := days_for_this_level(body):
        found.append(Track(phrase("track-days-to-level"), days, min(days, state.days_rested)))
    return tuple(found)


def dials(body: LevelsBody) -> tuple[Dial, ...]:
    state = body.state
    return (
        Dial("health", body.health, 0, body.max_health),
        Dial("state", body.status, options=("up", "dying", "stable", "dead")),
        Dial("temporary", state.temporary, 0, limits.AMOUNT),
        Dial("defence_dice", body.defence_dice, 0, body.max_defence_dice.total),
        Dial("spent_this_round", state.spent_this_round, 0, body.defence_dice_a_round),
        *(Dial(key, min(most, getattr(state, key)), 0, most) for key, most in _COUNTS.items()),
        Dial("dressed", state.dressed),
        Dial("days_rested", state.days_rested, 0, max(row.rest_days for row in tables.WOUND_ROWS.values())),
        Dial("care", state.care or "unchecked", options=("unchecked", "succeeded", "failed")),
        Dial("cure_successes", state.cure_successes, 0, 5),
        Dial("hands_spent", state.hands_spent, 0, body.hands_pool.total),
    )


def corrected(body: LevelsBody, key: str, value: int | bool | str) -> LevelsBody:
    if key == "health" and body.state.form and not value:
        return body.unshaped()
    if key == "health":
        after = body.at_health(int(value))
        return after.but(fate="", death_successes=0, death_failures=0, hours_to_wake=None) if value else after
    if key == "state":
        failures = min(body.state.death_failures, _COUNTS["death_failures"])
        after = body.but(fate=value if value in ("stable", "dead") else "", death_failures=failures)
        if after.status != value:
            raise Refusal("state-needs-health", term=str(value), n=body.health)
        return after
    if key == "defence_dice":
        return body.but(defence_dice_spent=body.max_defence_dice.total - int(value))
    return body.but(**{key: "" if value == "unchecked" else value})
