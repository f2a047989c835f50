"""What a creature suffers, what its card tracks, and what the GM can correct."""

from collections.abc import Sequence
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import unsided
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.rules import boons, effects
from gm_screen.rules.grim import tables
from gm_screen.rules.grim.body import WOUND_SEVERITY, GrimBody
from gm_screen.rules.grim.healing import weekly_healing
from gm_screen.rules.views import Dial, Severity, Suffering, Track

_ROUNDS_ON_CARD = 12
_DAYS_ON_CARD = 14


def _effect(name: str) -> Phrase:
    return phrase(f"grim.{'blind-eye' if name.startswith('blind-') else unsided(name)}")


def _effect_on(body: GrimBody, name: str) -> Phrase:
    # Pain is kept on the unconscious, because a cure may bring them round before their turn.
    if name == "pain" and not body.is_conscious:
        return _effect("pain-unconscious")
    if name == "flat-footed" and "uncanny-dodge" in body.sheet.traits:
        return _effect("flat-footed-uncanny")
    return _effect(name)


def sufferings(body: GrimBody) -> tuple[Suffering, ...]:
    if body.is_dead:
        return (Suffering("dead", phrase("is-dead-effect"), Severity.NEUTRAL),)
    found = []
    if body.status != "up":
        effect = phrase(f"grim.{body.status}", limit=body.dead_at.total)
        found.append(Suffering(body.status, effect, Severity.GRAVE))
    if penalty := body.wound_penalty:
        name = tables.WOUND_NAMES[penalty]
        effect = phrase("grim.severe-wounds" if penalty == -6 else "grim.wounds", penalty=penalty)
        found.append(Suffering(name, effect, WOUND_SEVERITY[penalty], phrase("penalty", penalty=penalty)))
    found += effects.borne(body, lambda name: _effect_on(body, name))
    for pair in ("arm", "leg"):
        if body.both_injured(pair):
            found.append(Suffering(f"both-{pair}s", _effect(f"both-{pair}s"), Severity.GRAVE))
    if bruises := body.state.nonlethal:
        found.append(Suffering("nonlethal", _effect("nonlethal"), Severity.MILD, phrase("amount", n=bruises)))
    return tuple(found)


def boon(boon_id: str, bearer: GrimBody, allies: Sequence[GrimBody]) -> Condition:
    if boon_id != "rage":
        return boons.ready_made(bearer.edition, boon_id)
    # It lasts 3 rounds more than the Con modifier that the rage itself gives.
    return replace(boons.ready_made(bearer.edition, boon_id), rounds=max(1, 5 + bearer.ability("con").value))


def tracks(body: GrimBody) -> tuple[Track, ...]:
    if body.is_failing:
        return (Track(phrase("track-rounds"), _ROUNDS_ON_CARD, 0),)
    if body.is_hurt and not body.is_dead and body.healing_rate.total:
        usual, doubled = (str(weekly_healing(body, cared_for=each)) for each in (False, True))
        label = phrase("track-days", rate=usual)
        if body.state.care == "succeeded":
            label = phrase("track-days-in-care", rate=doubled, usual=usual)
        return (Track(label, _DAYS_ON_CARD, 0),)
    return ()


def dials(body: GrimBody) -> tuple[Dial, ...]:
    return (
        Dial("health", body.health, -limits.AMOUNT, body.max_health),
        Dial("state", body.status, options=("up", "disabled", "dying", "stable", "dead")),
        Dial("nonlethal", body.state.nonlethal, 0, limits.AMOUNT),
        Dial("temporary", body.state.temporary, 0, limits.AMOUNT),
        Dial("in_care", body.state.care == "succeeded"),
    )


def corrected(body: GrimBody, key: str, value: int | bool | str) -> GrimBody:
    if key == "health":
        keeps_fate = int(value) < 0 and not body.is_dead
        carried = body.state.healing_carried if int(value) < body.max_health else (0, 1)
        return body.at_health(int(value), fate=body.state.fate if keeps_fate else "", healing_carried=carried)
    if key == "state":
        after = body.but(fate=value if value == "dead" or (value != "dying" and body.health < 0) else "")
        if after.status != value or (value == "up" and body.health < 0):
            raise Refusal("state-needs-health", term=str(value), n=body.health)
        return after
    if key == "in_care":
        return body.but(care="succeeded" if value else "", carer_id=body.state.carer_id if value else None)
    return body.but(**{key: value})
