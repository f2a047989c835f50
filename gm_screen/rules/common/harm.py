"""Steps of harm and healing that both rule sets take, each logged as it is taken."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import msgspec

from gm_screen.domain.conditions import CONCENTRATING, Condition
from gm_screen.domain.features.model import Trigger
from gm_screen.domain.lasting_harm import EXHAUSTION
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import afflictions, drain
from gm_screen.rules.features.active import names_of
from gm_screen.rules.odds.distributions import silent_roller
from gm_screen.rules.requests import AreaEffect, CheckRequest
from gm_screen.rules.views import Severity, StatusEntry

B = TypeVar("B", bound=Actor)


def absorb(actor: B, amount: int, roller: Roller) -> tuple[B, int]:
    """Take damage from temporary health first, and return what is left of the damage."""
    absorbed = min(amount, actor.state.temporary)
    if absorbed:
        roller.log("temporary-absorbs", who=actor.name, n=absorbed)
    return actor.with_state(temporary=actor.state.temporary - absorbed), amount - absorbed


def grant_temporary(actor: B, amount: int, roller: Roller) -> B:
    """Give temporary health. Two grants do not add: the higher stays."""
    granted = max(amount, actor.state.temporary)
    roller.log("gains-temporary", who=actor.name, n=granted)
    return actor.with_state(temporary=granted)


def inflict(actor: B, condition_id: str, rounds: int | None, roller: Roller) -> B:
    return afflict(actor, Condition(condition_id, rounds), roller)


def afflict(actor: B, condition: Condition, roller: Roller) -> B:
    """Give a condition, and those that go with it, unless the creature is immune."""
    own = (condition.id, *(condition.effect.tags if condition.effect else ()))
    if immunity := actor.immunity(own):
        roller.log("is-immune-to", who=actor.name, term=immunity)
        return actor
    return impose(
        actor,
        replace(condition, also=tuple(each for each in condition.also if not actor.immunity([each]))),
        roller,
    )


def impose(actor: B, condition: Condition, roller: Roller) -> B:
    name, _dash, level = condition.id.partition("-")
    if name == EXHAUSTION and level.isdecimal() and not (condition.rounds or condition.until):
        return drain.set_exhaustion(actor, int(level), roller)
    tone = {"good": 1} if condition.effect and condition.effect.good else {}
    if condition.rounds is not None:
        roller.log("gains-condition-for", who=actor.name, term=condition.id, n=condition.rounds, **tone)
    elif condition.until:
        roller.log(
            f"gains-condition-until-{condition.until}",
            who=actor.name,
            term=condition.id,
            target=condition.until_name,
            **tone,
        )
    else:
        roller.log("gains-condition", who=actor.name, term=condition.id, **tone)
    for each in names_of(condition)[1:]:
        roller.log("gains-condition", who=actor.name, term=each)
    return actor.add_condition(condition)


def harm_taken(before: Actor, after: Actor) -> int:
    if before.state.form != after.state.form:
        return before.health
    return max(0, before.health + before.state.temporary - after.health - after.state.temporary)


def note_types(before: Actor, after: B, damage_types: Iterable[str]) -> B:
    """Record the damage types that the creature's features ask about. On one already down, any hit counts."""
    noted = after.watched_damage.intersection(damage_types)
    if noted and (harm_taken(before, after) or before.health <= 0):
        return after.with_state(suffered=tuple(sorted(noted.union(after.state.suffered))))
    return after


def fall_roller(before: Actor, after: Actor, roller: Roller) -> Roller:
    """The roller that logs a drop to 0: a silent one where a feature may yet prevent it."""
    return (
        silent_roller() if after.health <= 0 < before.health and before.triggered(Trigger.DROPPED) else roller
    )


def spared(actor: Actor, amount: int, area: AreaEffect) -> int:
    return min(amount, max(0, actor.health + actor.state.temporary - 1)) if area.spares else amount


def against(dc: int | None) -> Message | None:
    return None if dc is None else message("against-dc", dc=dc)


def saving(term: str, dc: int | None) -> Message:
    return message("of-type", term=term) if dc is None else message("save-against-dc", term=term, dc=dc)


def log_check(actor: Actor, asked: CheckRequest, term: str, success: bool, roller: Roller) -> None:
    outcome = "rolled" if asked.dc is None else "made" if success else "failed"
    if roller.last_total is None:
        roller.log("fails-save", who=actor.name)
    else:
        roller.log(
            f"lone-{asked.kind}-{outcome}",
            who=actor.name,
            term=term,
            total=roller.last_total,
            dc=asked.dc or 0,
        )


def injure(actor: B, part: str, roller: Roller) -> B:
    if part not in actor.injuries:
        roller.log("is-injured", who=actor.name, term=part)
    return actor.with_injury(part)


def log_status(before: Actor, after: Actor, roller: Roller) -> None:
    if after.status != before.status:
        roller.log(f"now-{after.status}", who=after.name)


def medicine_check(patient: Actor, healer: Actor, dc: int, roller: Roller) -> tuple[bool, dict[str, int]]:
    """Roll a Medicine or Heal check. Return whether it succeeds, and the figures to log."""
    bonus, edge = healer.medicine()
    total = roller.check(
        "check", healer.creature, bonus, edge, message("tending-against-dc", who=patient.name, dc=dc)
    ).total
    return roller.mark_result(total >= dc), {"total": total, "dc": dc}


def nurse(patient: B, healer: Actor, roller: Roller) -> B:
    """Roll the check of one who takes a poisoned or sick patient into care."""
    dc = max(each.dc for each in patient.state.conditions if afflictions.is_treatable(each))
    return afflictions.nursed(
        patient, healer, medicine_check(patient, healer, dc, roller)[1]["total"], roller
    )


def require_wound(patient: Actor) -> None:
    if not patient.is_hurt:
        raise Refusal("is-unhurt", who=patient.name)


def borne(actor: Actor, effect_of: Callable[[str], Message]) -> Iterator[StatusEntry]:
    """The creature's injuries and conditions, as the panels and cards list them."""
    for injury in actor.state.injuries:
        detail = message("permanent") if injury.permanent else None
        yield StatusEntry(injury.part, effect_of(injury.part), Severity.GRAVE, detail, removable=True)
    borne = {condition.id: condition for condition in actor.state.conditions}
    for condition_id in actor.conditions:
        condition = borne.get(condition_id, Condition(condition_id))
        if condition.course:
            yield afflictions.entry(condition, condition.course, actor)
            continue
        yield StatusEntry(
            condition_id,
            _effect(condition, actor, effect_of),
            _severity(condition),
            _detail(condition, actor),
            condition_id in borne or condition_id.startswith(EXHAUSTION),
        )
    yield from afflictions.loss_entries(actor)
    if form := actor.state.form:
        yield StatusEntry("in-form", effect_of("in-form"), Severity.GOOD, message("named", text=form.name))


def _effect(condition: Condition, actor: Actor, effect_of: Callable[[str], Message]) -> Message:
    effect = condition.effect or actor.effect_of(condition.id)
    if effect is None or not (condition.effect or effect.good):
        return effect_of(condition.id)
    return message("described", effect=msgspec.json.encode([actor.edition.name, effect]).decode())


def _severity(condition: Condition) -> Severity:
    if (condition.effect and condition.effect.good) or condition.id == CONCENTRATING:
        return Severity.GOOD
    return Severity.GRAVE if condition.id == "bleeding" else Severity.MILD


def _detail(condition: Condition, actor: Actor) -> Message | None:
    if condition.spell:
        return message("spell-named", attack=condition.spell)
    if condition.successes or condition.failures:
        return message("tally", n=condition.successes, most=condition.failures)
    if condition.charges is not None:
        return message("charges", n=condition.charges)
    if condition.save_ends:
        return message("save-ends", term=actor.save_name(condition.save), dc=condition.dc)
    if condition.escape and condition.dc:
        return message("escape-dc", dc=condition.dc)
    if condition.rounds is not None:
        return message("rounds", n=condition.rounds)
    return message(f"until-{condition.until}", who=condition.until_name) if condition.until else None
