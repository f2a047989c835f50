"""Giving and clearing conditions and injuries, counters, and borrowed shapes."""

from dataclasses import dataclass, replace

from gm_screen.domain import limits
from gm_screen.domain.conditions import OWN, Boon, Condition
from gm_screen.domain.creature import BODY_PARTS, Counter, Creature, Form
from gm_screen.domain.names import key
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.importers.columns import one_line
from gm_screen.reference.words import words
from gm_screen.rules import counters, effects
from gm_screen.rules.body import Body
from gm_screen.services.table import Table


@dataclass(frozen=True, slots=True)
class Duration:
    rounds: int | None = None
    until: str = ""
    """`start` or `end` of a creature's next turn, `rest`, or `cleared`."""
    until_id: int | None = None


AS_USUAL = Duration()
"""A ready-made condition's own rounds, and otherwise until it is cleared."""


def condition_for(table: Table, body: Body, name: str) -> Condition:
    if name.startswith(OWN):
        if name.removeprefix(OWN) not in table.boons:
            raise Refusal("unknown-condition", text=name.removeprefix(OWN))
        return Condition(name, boon=table.boons[name.removeprefix(OWN)])
    if name not in table.rules.edition.boons:
        return Condition(name)
    allies = (each for each in table.creatures.values() if each.present and each.side == body.creature.side)
    ready: Condition = table.rules.boon(name, body, [table.rules.body(each) for each in allies])
    return ready


def afflict(
    table: Table, creature_id: int, name: str, duration: Duration = AS_USUAL, *, permanent: bool = False
) -> None:
    """Give a condition or an injury. The GM's word replaces any duration that it had."""
    table.begin("condition")
    body = table.living(creature_id).without(name)
    if name in BODY_PARTS:
        if duration != AS_USUAL:
            raise Refusal("injury-has-no-rounds")
        table.play.tell("is-scarred" if permanent else "is-injured", who=body.name, term=name)
        table.put(body.with_injury(name, permanent=permanent))
    else:
        duration = Duration(until="cleared") if permanent else duration
        table.put(
            effects.impose(body, _lasting(table, condition_for(table, body, name), duration), table.play)
        )
    table.log(creature_id)


def _lasting(table: Table, condition: Condition, duration: Duration) -> Condition:
    if duration.rounds is not None:
        return replace(condition, rounds=within(duration.rounds, 1, limits.ROUNDS))
    if not duration.until:
        return condition
    whose = "" if duration.until_id is None else table.living(duration.until_id).name
    until = "" if duration.until == "cleared" else duration.until
    return replace(condition, rounds=None, until=until, until_id=duration.until_id, until_name=whose)


def clear(table: Table, creature_id: int, name: str) -> None:
    table.begin("clear")
    body = table.body(creature_id)
    if not (body.has(name) or name in body.injuries):
        raise Refusal(
            "follows-from-wounds" if name in body.conditions else "does-not-have", who=body.name, term=name
        )
    table.put(body.without(name))
    table.play.tell("injury-heals" if name in BODY_PARTS else "condition-ends", who=body.name, term=name)
    table.log(creature_id)


def define(table: Table, name: str, boon: Boon) -> str:
    """Add a condition of the GM's own, or change it for those who get it from now on. Gives its id."""
    table.begin("define")
    if not (name := one_line(name)):
        raise Refusal("name-needed")
    if (
        words("conditions").find(name) in (*table.rules.conditions, *table.rules.edition.boons)
        or words("aims").find(name) in BODY_PARTS
    ):
        raise Refusal("condition-exists", text=name)
    for target, dice in boon.adds.items():
        within(dice.modifier, -limits.BONUS, limits.BONUS)
        counts = [count for count, _sides in dice.groups]
        if counts and min(counts) < 0 and (max(counts) > 0 or target == "damage"):
            raise Refusal("boon-dice-subtract", dice=str(dice))
    name = next((known for known in table.boons if key(known) == key(name)), name)
    table.boons[name] = boon
    table.play.tell("condition-defined", text=name)
    table.log()
    return OWN + name


def forget(table: Table, name: str) -> None:
    """Those who bear it keep it."""
    table.begin("forget")
    table.boons.pop(name.removeprefix(OWN), None)
    table.play.tell("forgotten", text=name.removeprefix(OWN))


def use(table: Table, creature_id: int, counter: Counter, count: int = 1) -> None:
    """A negative count gives uses back."""
    table.begin("use")
    body = table.body(creature_id)
    left = counters.left(body, counter)
    if count > left:
        raise Refusal("too-few-uses", who=body.name, text=counter.name, n=left)
    left = min(counter.uses, left - count)
    table.put(counters.with_left(body, counter, left))
    table.play.tell("uses-left", who=body.name, text=counter.name, n=left, most=counter.uses)
    table.log(creature_id)


def take_shape(table: Table, creature_id: int, pattern: Creature) -> None:
    table.begin("shape")
    body = table.living(creature_id)
    if not body.is_conscious:
        raise Refusal("cannot-change-shape", who=body.name)
    table.put(body.shaped(Form(pattern.name, pattern.sheet)))
    table.play.tell("takes-form", who=body.name, text=pattern.name)
    table.log(creature_id)


def leave_shape(table: Table, creature_id: int) -> None:
    table.begin("shape")
    body = table.body(creature_id)
    if body.state.form is None:
        raise Refusal("in-own-shape", who=body.name)
    table.put(body.unshaped())
    table.play.tell("leaves-form", who=body.name)
    table.log(creature_id)
