"""Steps of harm and healing that both rule sets take, each told as it is taken."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.rules.body import Body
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
    if rounds is None:
        play.tell("gains-condition", who=body.name, term=condition_id)
    else:
        play.tell("gains-condition-for", who=body.name, term=condition_id, n=rounds)
    return body.with_condition(condition_id, rounds)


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
    rounds = {condition.id: condition.rounds for condition in body.state.conditions}
    for condition_id in body.conditions:
        left = rounds.get(condition_id)
        severity = Severity.GRAVE if condition_id == "bleeding" else Severity.MILD
        detail = None if left is None else phrase("rounds", n=left)
        yield Suffering(condition_id, effect_of(condition_id), severity, detail, condition_id in rounds)
