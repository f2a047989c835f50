"""What the rule sets share in moving a monster's printed totals.

A stat block does not say which ability stands behind a total, so that is inferred from the figures.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import skills
from gm_screen.rules.views import ResolvedAttack


class Advance(ABC):
    """One creature before and after a change of its levels, scores or size. Each method gives a gain."""

    def __init__(self, printed: Actor, old: Actor, new: Actor) -> None:
        """`old` and `new` have no typed totals; `printed` is the old creature with them."""
        self.printed, self.old, self.new = printed, old, new
        self._stats = [{each.key: each.value for each in actor.stats()} for actor in (old, new)]

    def ability(self, ability: str) -> int:
        return self.new.ability(ability).value - self.old.ability(ability).value

    def behind(self, modifier: int, likely: Sequence[str]) -> str:
        """The likeliest ability that has this modifier or, if none has, the likeliest of all."""
        had = [each for each in likely if self.old.sheet.abilities[each] is not None] or likely
        return next((each for each in had if self.old.ability(each).value == modifier), had[0])

    def derived(self, attack: Attack) -> tuple[ResolvedAttack, ResolvedAttack]:
        """The attack before and after, as the rules would work it out."""
        bare = replace(attack, bonus=None, damage=None)
        return self.old.ready(bare), self.new.ready(bare)

    def stat(self, key: str) -> int:
        old, new = self._stats
        return new.get(key, 0) - old.get(key, 0)

    def skill(self, skill_id: str, total: int) -> int:
        return skills.derived(self.new, skill_id).total - skills.derived(self.old, skill_id).total

    def dice(self, dice: Dice) -> Dice:
        """An attack's dice at the new size."""
        return dice

    @abstractmethod
    def attack(self, attack: Attack) -> tuple[int, int]:
        """What the attack's bonus and its damage gain."""

    @abstractmethod
    def crushing(self, modifier: int) -> int:
        """What a feature's physical damage gains, if its modifier is from Str."""

    @abstractmethod
    def dc(self, dc: int, likely: Sequence[str]) -> int: ...

    @abstractmethod
    def spell_dc(self) -> int: ...
