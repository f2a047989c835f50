"""A working copy with no log, reset between simulated fights."""

from functools import cache
from random import Random

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Message, Value
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage, Roll, RollKind, RollResult, TypedDice
from gm_screen.rules.actor import Actor
from gm_screen.rules.memoize import ActorCache
from gm_screen.services.working_copy import WorkingCopy

_ANY_ROLL = Roll("", "", 0, RollKind.CHECK, D20)
_NO_BONUS, _NO_ADVANTAGE = Breakdown(), Advantage()


@cache
def _step(die: int, total: int) -> RollResult:
    return RollResult(_ANY_ROLL, die, total)


class SilentRoller(Roller):
    """The same dice as `Roller` throws, with no record of them."""

    def __init__(self, random: Random) -> None:
        super().__init__(TypedDice(random))
        self._uniform, self._bits = random.random, random.getrandbits
        self.attacks = 0

    def check(
        self,
        name: str,
        who: Creature,
        bonus: Breakdown,
        edge: Advantage = _NO_ADVANTAGE,
        note: Message | None = None,
        also: tuple[tuple[str, Dice], ...] = (),
    ) -> RollResult:
        die = int(self._uniform() * 20) + 1
        if edge is not _NO_ADVANTAGE and (sign := edge.sign):
            die = (max if sign > 0 else min)(die, int(self._uniform() * 20) + 1)
        total = die + bonus.total
        for _code, dice in also:
            total += self._throw(dice)
        self.last_total = total
        return _step(die, total)

    def roll(
        self, name: str, who: Creature, dice: Dice, bonus: Breakdown = _NO_BONUS, note: Message | None = None
    ) -> RollResult:
        shown = self._throw(dice)
        return _step(shown, shown + bonus.total)

    def _throw(self, dice: Dice) -> int:
        total = dice.modifier
        for count, sides in dice.groups:
            for _ in range(abs(count)):
                face = int(self._uniform() * sides) + 1
                total += face if count > 0 else -face
        return total

    def pool(self, name: str, who: Creature, size: Breakdown, note: Message | None = None) -> int:
        # Half of a die's faces are successes, so a bit stands for a die.
        return self._bits(max(0, size.total)).bit_count()

    def choose(
        self,
        name: str,
        who: Creature,
        most: Dice,
        note: Message | None = None,
        advice: int | None = None,
        offers: tuple[str, ...] = (),
    ) -> int:
        return advice or 0

    def switch(self, feature: Feature, who: Creature, *, on: bool) -> bool:
        return on

    def log_first(self, code: str, /, **values: Value) -> None:
        """Count an attack, the only event that is logged first."""
        self.attacks += 1

    def _unsaid(self, /, *what: object, **values: object) -> None:
        """Nobody is listening."""

    verdict = result = explain = conclude = log_breakdown = log = remind = _unsaid


class SilentCopy(WorkingCopy):
    roller: SilentRoller

    def __init__(self, state: CampaignState, random: Random) -> None:
        super().__init__(state, TypedDice(random))
        self.roller = SilentRoller(random)
        self.actors: dict[int, Actor] = {}
        self.memory = ActorCache(self.rules)
        self._at_start = {each.id: self.memory.of(each) for each in self._start.creatures.values()}

    def reset(self) -> None:
        self.memory.tidy()
        self.actors = dict(self._at_start)
        self.creatures = {each: actor.creature for each, actor in self.actors.items()}
        self.fight, self._next_id = self._start.fight, self._start.next_id

    def actor(self, creature_id: int) -> Actor:
        return self.actors[creature_id]

    def put(self, *actors: Actor) -> None:
        for actor in actors:
            creature = actor.creature
            self.actors[creature.id], self.creatures[creature.id] = actor, creature

    def update(self, creature: Creature) -> None:
        self.put(self.memory.of(creature))

    def present(self, group: str = "") -> list[int]:
        return [each for each in self.creatures if not self.actors[each].is_dead]

    def end_entry(self, *ids: int | None, **named: int | None) -> None:
        """Keep no log."""
