"""Settles a plain blow with one throw, from tables that the real rules fill on first use."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import Sheet
from gm_screen.domain.messages import Refusal
from gm_screen.rules import Rules, stance
from gm_screen.rules.actor import Actor
from gm_screen.rules.odds import attack as attack_odds
from gm_screen.rules.odds.distributions import silent_roller
from gm_screen.rules.requests import AttackRequest, CombatContext
from gm_screen.rules.views import Outcome

_MOST_KEPT = 50_000


class _Table(NamedTuple):
    bounds: list[float]
    """The chances of the hits, added up. A throw beyond the last is a miss."""
    hits: list[tuple[int, Outcome]]
    """The loss of each."""


class BlowTables:
    """The odds by sheet and stance, and the state that each loss leaves."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._numbers: dict[object, int] = {}
        self._sheets: dict[int, tuple[object, str]] = {}
        self._tables: dict[object, _Table | None] = {}
        self._hurt: dict[tuple[Actor, int], Actor] = {}

    def number_of(self, actor: Actor) -> int:
        """Number a sheet in a stance, from 1; 0 where no table can hold it."""
        if (found := stance.stance(actor)) is None:
            return 0
        return self._numbers.setdefault((self.text_of(actor.creature.sheet), found), len(self._numbers) + 1)

    def text_of(self, sheet: Sheet) -> str:
        """A sheet in a form that can be hashed."""
        if id(sheet) not in self._sheets:
            # The sheet is kept, so that no other comes by its id.
            self._sheets[id(sheet)] = sheet, repr(sheet)
        return self._sheets[id(sheet)][1]

    def number_as_target(self, actor: Actor) -> int:
        """As `number_of`, for one on whom a hit leaves nothing but its loss."""
        is_simple = stance.has_no_choice(actor) and not (actor.watched_damage or actor.has(CONCENTRATING))
        return self.number_of(actor) if is_simple else 0

    def strike(
        self,
        key: object,
        attacker: Actor,
        target: Actor,
        request: AttackRequest,
        combat: CombatContext,
        throw: Callable[[], float],
    ) -> tuple[Actor, Outcome] | None:
        """Return the target after a blow, and the outcome; None if its dice are too many for a table.

        `key` stands for the numbers of the two, the request and the context.
        """
        try:
            table = self._tables[key]
        except KeyError:
            table = self._tables[key] = self._table(attacker, target, request, combat)
        if table is None:
            return None
        place = bisect(table.bounds, throw())
        if place == len(table.hits):
            return target, Outcome.MISS
        loss, outcome = table.hits[place]
        return self._hurt.get((target, loss)) or self._hurt_anew(target, loss), outcome

    def _hurt_anew(self, target: Actor, loss: int) -> Actor:
        if len(self._hurt) > _MOST_KEPT:
            self._hurt.clear()
        after: Actor = self._rules.hurt(target, loss, silent_roller())
        self._hurt[target, loss] = after
        return after

    def _table(
        self, attacker: Actor, target: Actor, request: AttackRequest, combat: CombatContext
    ) -> _Table | None:
        if self._rules.switches(attacker, target, request, combat).get("nonlethal"):
            return None
        try:
            landed = attack_odds.of_attack(self._rules, attacker, target, request, combat).at(()).landed
        except Refusal:
            return None
        hits = sorted(landed)
        return _Table(
            list(accumulate(landed[each] for each in hits)),
            [(loss, Outcome.CRITICAL if is_critical else Outcome.HIT) for loss, is_critical in hits],
        )
