"""Steps of harm and healing that both rule sets take, each told as it is taken."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from gm_screen.domain.conditions import CONCENTRATING, Condition
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Trial
from gm_screen.rules.views import Severity, Suffering

B = TypeVar("B", bound=Body)


def absorb(body: B, amount: int, play: Play) -> tuple[B, int]:
    """Temporary health goes first. Returns what is left of the blow."""
    absorbed = min(amount, body.state.temporary)
    if absorbed:
        play.tell("temporary-absorbs", who=body.name, n=absorbed)
    return body.but(temporary=body.state.temporary - absorbed), amount - absorbed


def grant_temporary(body: B, amount: int, play: Play) -> B:
    """Two grants do not add: the higher stays."""
    granted = max(amount, body.state.temporary)
    play.tell("gains-temporary", who=body.name, n=granted)
    return body.but(temporary=granted)


def inflict(body: B, condition_id: str, rounds: int | None, play: Play) -> B:
    return impose(body, Condition(condition_id, rounds), play)


def impose(body: B, condition: Condition, play: Play) -> B:
    if condition.rounds is not None:
        play.tell("gains-condition-for", who=body.name, term=condition.id, n=condition.rounds)
    elif condition.until:
        play.tell(
            f"gains-condition-until-{condition.until}",
            who=body.name,
            term=condition.id,
            target=condition.until_name,
        )
    else:
        play.tell("gains-condition", who=body.name, term=condition.id)
    return body.bearing(condition)


def harm_taken(before: Body, after: Body) -> int:
    if before.state.form != after.state.form:
        return before.health
    return max(0, before.health + before.state.temporary - after.health - after.state.temporary)


def scorch(before: Body, after: B, damage_types: Iterable[str]) -> B:
    """Notes damage of a kind that stops regeneration. On a creature already down, any such blow counts."""
    regeneration = after.sheet.regeneration
    stops = regeneration is not None and not set(damage_types).isdisjoint(regeneration.stopped_by)
    return after.but(scorched=True) if stops and (harm_taken(before, after) or before.health <= 0) else after


def regenerates(body: Body, play: Play) -> bool:
    if body.sheet.regeneration is None or body.is_dead or not (body.is_hurt or body.state.nonlethal):
        return False
    play.tell("cannot-regenerate" if body.state.scorched else "regenerates", who=body.name)
    return not body.state.scorched


def against(dc: int | None) -> Phrase | None:
    return None if dc is None else phrase("against-dc", dc=dc)


def saving(term: str, dc: int | None) -> Phrase:
    return phrase("of-type", term=term) if dc is None else phrase("save-against-dc", term=term, dc=dc)


def tell_trial(body: Body, asked: Trial, term: str, success: bool, play: Play) -> None:
    outcome = "rolled" if asked.dc is None else "made" if success else "failed"
    if play.last_total is None:
        play.tell("fails-save", who=body.name)
    else:
        play.tell(
            f"lone-{asked.kind}-{outcome}", who=body.name, term=term, total=play.last_total, dc=asked.dc or 0
        )


def injure(body: B, part: str, play: Play) -> B:
    if part not in body.injuries:
        play.tell("is-injured", who=body.name, term=part)
    return body.with_injury(part)


def tell_status(before: Body, after: Body, play: Play) -> None:
    if after.status != before.status:
        play.tell(f"now-{after.status}", who=after.name)


def medicine_check(patient: Body, healer: Body, dc: int, play: Play) -> tuple[bool, dict[str, int]]:
    """Whether it succeeds, and the figures to tell."""
    bonus, edge = healer.medicine()
    total = play.check(
        "check", healer.creature, bonus, edge, phrase("tending-against-dc", who=patient.name, dc=dc)
    ).total
    return play.judge(total >= dc), {"total": total, "dc": dc}


def require_wound(patient: Body) -> None:
    if not patient.is_hurt:
        raise Refusal("is-unhurt", who=patient.name)


def borne(body: Body, effect_of: Callable[[str], Phrase]) -> Iterator[Suffering]:
    """Its injuries and conditions, as the panels and cards list them."""
    for injury in body.state.injuries:
        detail = phrase("permanent") if injury.permanent else None
        yield Suffering(injury.part, effect_of(injury.part), Severity.GRAVE, detail, removable=True)
    borne = {condition.id: condition for condition in body.state.conditions}
    for condition_id in body.conditions:
        condition = borne.get(condition_id, Condition(condition_id))
        yield Suffering(
            condition_id,
            _effect(condition, effect_of),
            _severity(condition),
            _detail(condition),
            condition_id in borne,
        )
    if form := body.state.form:
        yield Suffering("in-form", effect_of("in-form"), Severity.GOOD, phrase("named", text=form.name))


def _effect(condition: Condition, effect_of: Callable[[str], Phrase]) -> Phrase:
    if condition.boon is None:
        return effect_of(condition.id)
    adds = ";".join(f"{target}={dice}" for target, dice in condition.boon.adds.items())
    return phrase("boon-effect", adds=";".join(filter(None, (adds, *condition.boon.perks))))


def _severity(condition: Condition) -> Severity:
    helps = condition.boon is not None and sum(dice.average for dice in condition.boon.adds.values()) > 0
    if helps or condition.id == CONCENTRATING:
        return Severity.GOOD
    return Severity.GRAVE if condition.id == "bleeding" else Severity.MILD


def _detail(condition: Condition) -> Phrase | None:
    if condition.spell:
        return phrase("spell-named", attack=condition.spell)
    if condition.rounds is not None:
        return phrase("rounds", n=condition.rounds)
    return phrase(f"until-{condition.until}", who=condition.until_name) if condition.until else None
