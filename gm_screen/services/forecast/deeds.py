"""The ways in which a creature can do harm on its turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gm_screen.domain import limits
from gm_screen.domain.creature import Power
from gm_screen.domain.names import key
from gm_screen.domain.play import Play
from gm_screen.reference.edition import Spell
from gm_screen.rules import counters, repertoire
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Blow, Stance
from gm_screen.services import casting, combat
from gm_screen.services.table import Table

AREA_TARGETS = 3
"""There is no map, so an area catches this many enemies and no friend."""
_IN_THE_OPEN = Stance()


def has_slot(body: Body, level: int, play: Play) -> bool:
    return counters.spend_slot(body, level, play).state != body.state


def _uses_left(body: Body, name: str) -> int | None:
    """None for what is not counted."""
    return next(
        (counters.left(body, each) for each in body.sheet.counters if key(each.name) == key(name)), None
    )


@dataclass(frozen=True, slots=True)
class Routine:
    blow: Blow
    counter: str = ""
    reach = 1

    def is_ready(self, body: Body, play: Play) -> bool:
        return not self.counter or bool(_uses_left(body, self.counter))

    def do(self, table: Table, actor_id: int, targets: Sequence[int]) -> None:
        if self.counter:
            table.put(counters.spend_if_counted(table.body(actor_id), table.play, self.counter))
        if repertoire.makes_full_attack(table.body(actor_id)):
            combat.full_attack(table, actor_id, targets, self.blow)
        else:
            combat.attack(table, actor_id, targets[0], self.blow)


@dataclass(frozen=True, slots=True)
class Unleashing:
    power: Power
    reach = AREA_TARGETS

    def is_ready(self, body: Body, play: Play) -> bool:
        return bool(_uses_left(body, self.power.name))

    def do(self, table: Table, actor_id: int, targets: Sequence[int]) -> None:
        casting.unleash(table, actor_id, self.power, dict.fromkeys(targets[: self.reach], _IN_THE_OPEN))


@dataclass(frozen=True, slots=True)
class Spellcast:
    spell: Spell
    slot: int

    @property
    def reach(self) -> int:
        return AREA_TARGETS if self.spell.area else 1

    def is_ready(self, body: Body, play: Play) -> bool:
        return not self.slot or has_slot(body, self.slot, play)

    def do(self, table: Table, actor_id: int, targets: Sequence[int]) -> None:
        asked = casting.Incantation(self.spell, self.slot)
        casting.cast(table, actor_id, asked, dict.fromkeys(targets[: self.reach], _IN_THE_OPEN))


Deed = Routine | Unleashing | Spellcast


def deeds_of(body: Body, play: Play) -> Iterator[Deed]:
    """Of a creature that has spent nothing yet."""
    routines = set()
    for place in dict.fromkeys((body.first_of_routine, *range(len(body.attacks)))):
        if (routine := body.routine(place)) not in routines:
            routines.add(routine)
            name = body.attacks[place].name
            counted = _uses_left(body, name) is not None and all(each == place for each, _penalty in routine)
            yield Routine(Blow(place), name if counted else "")
    # A power with no counter is a death burst, a legendary action or the like: no action of its turn.
    yield from (Unleashing(each) for each in body.sheet.powers if _uses_left(body, each.name))
    spells = repertoire.damage_spells(body)
    yield from (Spellcast(each, 0) for each in spells if not each.level)
    for slot in range(1, limits.SLOT + 1):
        fitting = [each for each in spells if 0 < each.level <= slot]
        if fitting and has_slot(body, slot, play):
            highest = max(each.level for each in fitting)
            yield from (Spellcast(each, slot) for each in fitting if each.level == highest)
