"""A table at which nothing is told or logged, and which can be laid again for the next fight."""

from functools import cache
from random import Random

from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.phrase import Phrase, Value
from gm_screen.domain.play import Entry, Play
from gm_screen.domain.rolls import Edge, Kind, Roll, Step, TypedDice
from gm_screen.domain.working import Sum
from gm_screen.domain.world import World
from gm_screen.rules.body import Body
from gm_screen.rules.remembering import Bodies
from gm_screen.services.table import Table

_ANY_ROLL = Roll("", "", 0, Kind.CHECK, D20)
_NO_BONUS, _NO_EDGE = Sum(), Edge()


@cache
def _step(die: int, total: int) -> Step:
    return Step(_ANY_ROLL, die, total)


@cache
def _headed(code: str) -> Entry:
    return Entry((Phrase(code),))


class QuietPlay(Play):
    """The same dice as `Play` throws, with no record of them."""

    def __init__(self, random: Random) -> None:
        super().__init__(TypedDice(random))
        self._uniform, self._bits = random.random, random.getrandbits
        self.heading = ""
        self.attacks = 0

    def check(
        self,
        name: str,
        who: Creature,
        bonus: Sum,
        edge: Edge = _NO_EDGE,
        note: Phrase | None = None,
        also: tuple[tuple[str, Dice], ...] = (),
    ) -> Step:
        die = int(self._uniform() * 20) + 1
        if edge is not _NO_EDGE and (sign := edge.sign):
            die = (max if sign > 0 else min)(die, int(self._uniform() * 20) + 1)
        total = die + bonus.total
        for _code, dice in also:
            total += self._throw(dice)
        self.last_total = total
        return _step(die, total)

    def roll(
        self, name: str, who: Creature, dice: Dice, bonus: Sum = _NO_BONUS, note: Phrase | None = None
    ) -> Step:
        shown = self._throw(dice)
        return _step(shown, shown + bonus.total)

    def _throw(self, dice: Dice) -> int:
        total = dice.modifier
        for count, sides in dice.groups:
            for _ in range(abs(count)):
                face = int(self._uniform() * sides) + 1
                total += face if count > 0 else -face
        return total

    def pool(self, name: str, who: Creature, size: Sum, note: Phrase | None = None) -> int:
        # Half of a die's faces are successes, so a bit stands for a die.
        return self._bits(max(0, size.total)).bit_count()

    def choose(
        self,
        name: str,
        who: Creature,
        most: Dice,
        note: Phrase | None = None,
        advice: int | None = None,
        offers: tuple[str, ...] = (),
    ) -> int:
        return advice or 0

    def headline(self, code: str, /, **values: Value) -> None:
        """Only an attack has one."""
        self.heading = code
        self.attacks += 1

    def _unsaid(self, /, *what: object, **values: object) -> None:
        """Nobody is listening."""

    verdict = result = explain = conclude = tell_working = tell = remind = _unsaid


class QuietTable(Table):
    play: QuietPlay

    def __init__(self, world: World, random: Random) -> None:
        super().__init__(world, TypedDice(random))
        self.play = QuietPlay(random)
        self.bodies: dict[int, Body] = {}
        self.memory = Bodies(self.rules)
        self._at_start = {each.id: self.memory.of(each) for each in self._start.creatures.values()}

    def lay_again(self) -> None:
        self.memory.tidy()
        self.bodies = dict(self._at_start)
        self.creatures = {each: body.creature for each, body in self.bodies.items()}
        self.fight, self._next_id = self._start.fight, self._start.next_id

    def body(self, creature_id: int) -> Body:
        return self.bodies[creature_id]

    def put(self, *bodies: Body) -> None:
        for body in bodies:
            creature = body.creature
            self.bodies[creature.id], self.creatures[creature.id] = body, creature

    def keep(self, creature: Creature) -> None:
        self.put(self.memory.of(creature))

    def present(self, group: str = "") -> list[int]:
        return [each for each in self.creatures if not self.bodies[each].is_dead]

    def log(
        self, subject_id: int | None = None, actor_id: int | None = None, reverses_id: int | None = None
    ) -> None:
        """A full attack reads from the last entry whether its blow hit."""
        if self.play.heading:
            self.entries, self.play.heading = [_headed(self.play.heading)], ""
