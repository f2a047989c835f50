"""The order of a fight, and whose turn comes next."""

from collections.abc import Collection
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Combatant:
    creature_id: int
    initiative: int
    done_in_round: int = 0
    """The last round in which its turn came or was passed over; so no change of order repeats a turn."""
    has_acted: bool = False


@dataclass(frozen=True, slots=True)
class Fight:
    name: str = ""
    round: int = 1
    active_id: int | None = None
    order: tuple[Combatant, ...] = ()

    @property
    def ids(self) -> list[int]:
        return [combatant.creature_id for combatant in self.order]

    def combatant(self, creature_id: int) -> Combatant | None:
        return next((each for each in self.order if each.creature_id == creature_id), None)

    def placed(self, creature_id: int, initiative: int) -> "Fight":
        """Seat a creature after all who match its initiative. Above the active one, it waits a round."""
        seat = replace(self.combatant(creature_id) or Combatant(creature_id, 0), initiative=initiative)
        others = self.without(creature_id).order
        place = next((i for i, other in enumerate(others) if other.initiative < initiative), len(others))
        if any(other.creature_id == self.active_id for other in others[place:]):
            seat = replace(seat, done_in_round=self.round)
        return replace(self, order=(*others[:place], seat, *others[place:]))

    def without(self, creature_id: int) -> "Fight":
        return replace(self, order=tuple(each for each in self.order if each.creature_id != creature_id))

    def advanced(self, living: Collection[int]) -> "Fight":
        """The next living creature's turn. At least one in the order must be living."""
        order = list(self.order)
        for round_number in (self.round, self.round + 1):
            for place, combatant in enumerate(order):
                if combatant.done_in_round >= round_number:
                    continue
                order[place] = replace(combatant, done_in_round=round_number)
                if combatant.creature_id in living:
                    order[place] = replace(order[place], has_acted=True)
                    return Fight(self.name, round_number, combatant.creature_id, tuple(order))
        raise ValueError("nobody in the fight is living")
