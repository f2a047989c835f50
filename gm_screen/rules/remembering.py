"""Bodies that work each figure out once, for playing the same creatures through many fights.

Every figure is still the rule set's own. While it is worked out we note which fields of the state it
reads, and the answer then serves for every state that agrees in those fields.
"""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from inspect import getmembers_static, isgenerator
from operator import attrgetter, itemgetter
from typing import Any

from gm_screen.domain.creature import Creature, State
from gm_screen.rules.body import Body
from gm_screen.rules.protocol import RuleSet

# The methods that a fight asks often; all properties are remembered too. A rule set need not have each.
_QUESTIONS = (
    "ac", "afflictions", "attack_bonus", "attack_hindrances", "boon_dice", "boon_terms", "converted",
    "defence", "guard_lost_to", "hindrances", "initiative", "levels_in", "medicine", "modifiers", "perks",
    "protection", "routine", "save", "shield_bonus", "speed", "spendable", "standing_save",
)  # fmt: skip
_PLACES = {each.name: place for place, each in enumerate(fields(State))}
_values = attrgetter(*_PLACES)
_MOST_BODIES = 20_000

_Marks = tuple[object, ...]
"""A state's fields in a form that is quick to hash."""


def _mark(value: object) -> object:
    if not value:
        return None if value is None else 0
    return value if isinstance(value, int | str) else repr(value)


@dataclass(slots=True)
class _Answers:
    """To one question about one creature."""

    reads: frozenset[int] = frozenset()
    relevant: Callable[[_Marks], object] = len
    known: dict[object, Any] = field(default_factory=dict)


class _Family:
    """One creature in one shape, in all the states that it has been in."""

    def __init__(self, plain: Body, kind: type[Body]) -> None:
        self._plain, self._kind = plain, kind
        self.bodies: dict[_Marks, Body] = {}
        self.answers: defaultdict[object, _Answers] = defaultdict(_Answers)
        self._own = dict(vars(plain))
        self._read: set[str] = set()
        note = self._read.add

        class Watched(State):
            def __getattribute__(self, name: str) -> Any:
                note(name)
                return object.__getattribute__(self, name)

        self._watched = Watched

    def add(self, marks: _Marks, state: State) -> Body:
        body = self.bodies[marks] = object.__new__(self._kind)
        creature = replace(self._plain.creature, state=state)
        vars(body).update(self._own, state=state, creature=creature, _family=self, _marks=marks)
        return body

    def learn(self, body: Any, work: Callable[..., Any], args: tuple[Any, ...], named: dict[str, Any]) -> Any:
        plain = copy(self._plain)
        plain.state = self._watched(*_values(body.state))
        plain.creature = replace(plain.creature, state=plain.state)
        self._read.clear()
        answer = work(plain, *args, **named)
        answer = tuple(answer) if isgenerator(answer) else answer
        # What it has cached depends on the sheet alone, and spares the next question.
        self._plain = plain
        answers = self.answers[work]
        reads = answers.reads | {_PLACES[name] for name in self._read if name in _PLACES}
        if reads != answers.reads:
            answers.reads, answers.relevant, answers.known = reads, itemgetter(*reads), {}
        answers.known[answers.relevant(body._marks), args, *named.items()] = answer
        return answer


def _remembered(work: Callable[..., Any]) -> Callable[..., Any]:
    def ask(body: Any, *args: Any, **named: Any) -> Any:
        answers = body._family.answers[work]
        try:
            return answers.known[answers.relevant(body._marks), args, *named.items()]
        except KeyError:
            return body._family.learn(body, work, args, named)

    return ask


class _Once:
    """As `cached_property`, without the lock that it takes in Python 3.11."""

    def __init__(self, name: str, work: Callable[[Body], object]) -> None:
        self._name, self._ask = name, _remembered(work)

    def __get__(self, body: Body, owner: type) -> object:
        value = body.__dict__[self._name] = self._ask(body)
        return value


def _but(body: Any, **changes: Any) -> Any:
    changed = list(body._marks)
    for name, value in changes.items():
        changed[_PLACES[name]] = _mark(value)
    marks = tuple(changed)
    if marks == body._marks:
        return body
    return body._family.bodies.get(marks) or body._family.add(marks, replace(body.state, **changes))


class Bodies:
    """The creatures of one forecast. An id and a name must always mean the same sheet."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        self._rules = rules
        self._families: dict[tuple[int, str, str], _Family] = {}
        plain = type(rules.body(Creature("")))
        members: dict[str, object] = {"but": _but, "of": staticmethod(self.of)}
        for name, member in getmembers_static(plain):
            if isinstance(member, property) and member.fget:
                members[name] = _Once(name, member.fget)
            elif isinstance(member, cached_property):
                members[name] = _Once(name, member.func)
            elif name in _QUESTIONS:
                members[name] = _remembered(member)
        self._kind: type[Body] = type(plain.__name__, (plain,), members)

    def of(self, creature: Creature) -> Body:
        who = creature.id, creature.name, repr(creature.state.form)
        if who not in self._families:
            self._families[who] = _Family(self._rules.body(creature), self._kind)
        family, marks = self._families[who], tuple(map(_mark, _values(creature.state)))
        return family.bodies.get(marks) or family.add(marks, creature.state)

    def tidy(self) -> None:
        """Let the bodies go when they are many, or a long forecast would fill the memory."""
        if sum(len(each.bodies) for each in self._families.values()) > _MOST_BODIES:
            for family in self._families.values():
                family.bodies.clear()
