"""Actors that work each figure out once, for playing the same creatures through many fights.

Every figure is still the rule set's own. While it is worked out we note which fields of the state it
reads, and the answer then serves for every state that agrees in those fields. The same goes for the
figures of one creature against another. No figure may depend on how long a condition has yet to run.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property, partial
from inspect import getmembers_static, isgenerator
from itertools import islice
from operator import attrgetter, itemgetter
from typing import Any

from msgspec import Struct, field

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import AlternateForm, Creature, State
from gm_screen.domain.lasting_harm import LastingHarm
from gm_screen.rules.actor import Actor
from gm_screen.rules.features.scores import figures_key, of_conditions
from gm_screen.rules.protocol import RuleSet

# The methods that a fight asks often; all properties are remembered too. A rule set need not have each.
_QUESTIONS = (
    "converted",
    "has",
    "initiative",
    "has_trait",
    "levels_in",
    "medicine",
    "routine",
    "scale",
    "speed",
    "spendable",
)
# Reading one of these counts as reading a field, whatever it reads itself: the damage has dozens of values,
# and most figures ask only for its band. None of them may read another.
_BANDS = ("status", "wound_penalty")
_FIELDS = list(State.__struct_fields__)
_PLACES = {name: place for place, name in enumerate((*_FIELDS, *_BANDS))}
_CONDITIONS = _PLACES["conditions"]
_values = attrgetter(*_FIELDS)
_of_creature = attrgetter(*(each for each in Creature.__struct_fields__ if each != "state"))
_untimed = attrgetter(*(each for each in Condition.__struct_fields__ if each not in ("rounds", "running")))
_UNKNOWN, _UNNAMED = object(), dict[str, Any]()
_UNHARMED = LastingHarm()
_MOST_FAMILIES, _MOST_ACTORS, _MOST_PAIRED = 1000, 20_000, 10_000

_Marks = tuple[object, ...]
"""A state's fields in a form that is quick to hash."""


def _mark(value: object) -> object:
    if isinstance(value, dict | AlternateForm | LastingHarm):
        return 0 if value in ({}, _UNHARMED) else repr(value)
    return value


class _Borne(Struct, frozen=True, eq=False):
    """Stands for a list of conditions, which is slow to hash."""

    untimed: object
    """The same for all the lists that differ only in the rounds that are left."""
    changes: object
    """What they do to the figures of the sheet."""


class _Reads(Struct):
    """What one question has read of one creature."""

    places: frozenset[int] = frozenset()
    of: Callable[[list[object]], object] = bool

    def widen(self, names: Iterable[str]) -> bool:
        """Add the fields read. Return whether any is new, so that earlier answers are filed wrongly."""
        places = self.places | {_PLACES[name] for name in names if name in _PLACES}
        if places == self.places:
            return False
        self.places, self.of = places, itemgetter(*places)
        return True


class _Answers(Struct):
    """The cached answers to one question about one creature, or about one against another."""

    own: _Reads = field(default_factory=_Reads)
    other: _Reads = field(default_factory=_Reads)
    known: dict[object, Any] = field(default_factory=dict)


class _Family:
    """One creature in one shape, in all the states that it has been in."""

    def __init__(self, plain: Actor, kind: type[Actor]) -> None:
        self._kind, self._own = kind, dict(vars(plain))
        self._with: Callable[[State], Creature] = partial(Creature, *_of_creature(plain.creature))
        self.actors: dict[_Marks, Actor] = {}
        self.answers: defaultdict[object, _Answers] = defaultdict(_Answers)
        self.pairings: defaultdict[object, _Answers] = defaultdict(_Answers)
        self._borne: dict[tuple[Condition, ...], _Borne] = {}
        self._untimed: dict[object, object] = {}
        self.paired = 0
        """How many answers those hold."""
        self.read: set[str] = set()
        self._stands_for = plain
        note = self.read.add

        class Watched(State, frozen=True):
            def __post_init__(self) -> None:
                # `replace` copies every field without asking for it.
                for name in _FIELDS:
                    note(name)

            def __getattribute__(self, name: str) -> Any:
                note(name)
                return object.__getattribute__(self, name)

        self._watched_state = Watched
        usual = type(plain)
        bands = {name: self._band(name, getattr(usual, name).fget) for name in _BANDS if hasattr(usual, name)}
        self._plain = copy(plain)
        self._plain.__class__ = type(usual.__name__, (usual,), bands)

    def _band(self, name: str, work: Callable[[Actor], object]) -> property:
        def get(actor: Actor) -> object:
            if actor is not self._plain:
                return work(actor)
            self.read.add(name)
            return getattr(self._stands_for, name)

        return property(get)

    def borne(self, conditions: tuple[Condition, ...]) -> _Borne:
        if (found := self._borne.get(conditions)) is None:
            untimed = self._untimed.setdefault(tuple(map(_untimed, conditions)), object())
            found = self._borne[conditions] = _Borne(untimed, of_conditions(State(conditions=conditions)))
        return found

    def add(self, marks: _Marks, state: State) -> Actor:
        actor: Any = object.__new__(self._kind)
        keys: list[Any] = list(marks)
        keys[_CONDITIONS] = keys[_CONDITIONS].untimed
        creature = self._with(state)
        actor.__dict__ = dict(
            self._own, state=state, creature=creature, _family=self, _marks=marks, _keys=keys, _known={}
        )
        keys += [getattr(actor, name, None) for name in _BANDS]
        self.actors[marks] = actor
        return self.actors[marks]

    def forget(self) -> None:
        self.actors.clear()
        self._borne.clear()

    def watching(self, actor: Actor) -> Actor:
        """A plain actor in the same state, which fills `read`. What it caches depends on the sheet alone."""
        plain, self._stands_for = self._plain, actor
        plain.state = self._watched_state(*_values(actor.state))
        plain.creature = self._with(plain.state)
        self.read.clear()
        return plain


def _answer(actor: Any, work: Callable[..., Any], args: tuple[Any, ...], named: dict[str, Any]) -> Any:
    family = actor._family
    answers, asked = family.answers[work], (args, *named.items()) if named else args
    answer = answers.known.get((answers.own.of(actor._keys), asked), _UNKNOWN)
    if answer is _UNKNOWN:
        answer = work(family.watching(actor), *args, **named)
        answer = tuple(answer) if isgenerator(answer) else answer
        if answers.own.widen(family.read):
            answers.known.clear()
        answers.known[answers.own.of(actor._keys), asked] = answer
    return answer


def _remembered(work: Callable[..., Any]) -> Callable[..., Any]:
    def ask(actor: Any, *args: Any, **named: Any) -> Any:
        return _answer(actor, work, args, named)

    return ask


def _memoized(actor: Any, work: Callable[..., Any], *args: Any) -> Any:
    asked = (work, args) if args else work
    answer = actor._known.get(asked, _UNKNOWN)
    if answer is _UNKNOWN:
        answer = actor._known[asked] = _answer(actor, work, args, _UNNAMED)
    return answer


def _memoized_pair(actor: Any, target: Any, work: Callable[..., Any], *args: Any) -> Any:
    ours, theirs = actor._family, target._family
    answers = ours.pairings[work, theirs]
    try:
        return answers.known[answers.own.of(actor._keys), answers.other.of(target._keys), args]
    except KeyError:
        pass
    ours.paired += 1
    answer = work(ours.watching(actor), theirs.watching(target), *args)
    if answers.own.widen(ours.read) | answers.other.widen(theirs.read):
        answers.known.clear()
    answers.known[answers.own.of(actor._keys), answers.other.of(target._keys), args] = answer
    return answer


class _Once:
    """As `cached_property`, without the lock that it takes in Python 3.11."""

    def __init__(self, name: str, work: Callable[[Actor], object]) -> None:
        self._name, self._work = name, work

    def __get__(self, actor: Actor, owner: type) -> object:
        value = actor.__dict__[self._name] = _answer(actor, self._work, (), _UNNAMED)
        return value


def _with_state(actor: Any, **changes: Any) -> Any:
    state, family, changed = actor.state, actor._family, None
    for name, value in changes.items():
        if name == "conditions" and value is not state.conditions:
            changed = changed or list(actor._marks)
            changed[_CONDITIONS] = family.borne(value)
        elif value != getattr(state, name):
            changed = changed or list(actor._marks)
            changed[_PLACES[name]] = value if type(value) is int else _mark(value)
    if changed is None:
        return actor
    marks = tuple(changed)
    if known := family.actors.get(marks):
        return known
    values = list(_values(state))
    for name, value in changes.items():
        values[_PLACES[name]] = value
    state = State(*values)
    may_differ = "lasting" in changes or marks[_CONDITIONS].changes != actor.figures_key[0]
    if may_differ and figures_key(state) != actor.figures_key:
        return actor._in_state(**changes)
    return family.add(marks, state)


class ActorCache:
    """The creatures of one forecast. An id and a name must always mean the same sheet."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        self._rules = rules
        self._families: dict[object, _Family] = {}
        plain = type(rules.actor(Creature("")))
        members: dict[str, object] = {
            "with_state": _with_state,
            "memoized": _memoized,
            "memoized_pair": _memoized_pair,
            "of": staticmethod(self.of),
        }
        for name, member in getmembers_static(plain):
            if isinstance(member, property) and member.fget:
                members[name] = _Once(name, member.fget)
            elif isinstance(member, cached_property):
                members[name] = _Once(name, member.func)
            elif name in _QUESTIONS:
                members[name] = _remembered(member)
        self._kind: type[Actor] = type(plain.__name__, (plain,), members)

    def of(self, creature: Creature) -> Actor:
        who = (
            creature.id,
            creature.name,
            creature.side,
            creature.away,
            *creature.sheet.overrides.items(),
            creature.state.form and repr(creature.state.form),
            figures_key(creature.state),
        )
        if who not in self._families:
            self._families[who] = _Family(self._rules.actor(creature), self._kind)
        family, found = self._families[who], list(map(_mark, _values(creature.state)))
        found[_CONDITIONS] = family.borne(creature.state.conditions)
        marks = tuple(found)
        return family.actors.get(marks) or family.add(marks, creature.state)

    def tidy(self) -> None:
        """Forget what has grown large, or a long forecast would fill the memory."""
        if len(self._families) > _MOST_FAMILIES:
            for family in self._families.values():
                family.forget()
                family.pairings.clear()
            self._families = dict(islice(self._families.items(), _MOST_FAMILIES // 2))
        families = self._families.values()
        if sum(len(each.actors) for each in families) > _MOST_ACTORS:
            for family in families:
                family.forget()
        if sum(each.paired for each in families) > _MOST_PAIRED:
            for family in families:
                family.pairings.clear()
                family.paired = 0
