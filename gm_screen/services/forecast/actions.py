"""The ways in which a creature can do harm on its turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gm_screen.domain import limits
from gm_screen.domain.features.model import DamageStep, Feature, Trigger
from gm_screen.domain.names import key
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults, resources
from gm_screen.rules.homebrew.spells import figures_of, flattened
from gm_screen.rules.requests import AttackRequest, TargetOptions
from gm_screen.services.combat import attacks, casting
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.spells import Spell

AREA_TARGETS = 3
"""There is no map, so an area catches this many enemies and no friend."""
_IN_THE_OPEN = TargetOptions()


def has_slot(actor: Actor, level: int, roller: Roller) -> bool:
    return (
        resources.slot_for(actor, level) == level
        and resources.spend_slot(actor, level, roller).state != actor.state
    )


def _uses_left(actor: Actor, name: str) -> int | None:
    """The uses left of a counter; None for what is not counted."""
    return next((resources.left(actor, each) for each in actor.counters if key(each.name) == key(name)), None)


@dataclass(frozen=True, slots=True)
class UseWeapon:
    request: AttackRequest
    resource: str = ""
    reach = 1

    def is_ready(self, actor: Actor, roller: Roller) -> bool:
        return not self.resource or bool(_uses_left(actor, self.resource))

    def do(self, work: WorkingCopy, actor_id: int, targets: Sequence[int]) -> None:
        if ai_defaults.makes_full_attack(work.actor(actor_id)):
            attacks.full_attack(work, actor_id, targets, self.request)
        else:
            attacks.attack(work, actor_id, targets[0], self.request)


@dataclass(frozen=True, slots=True)
class UsePower:
    power: Feature
    reach = AREA_TARGETS

    def is_ready(self, actor: Actor, roller: Roller) -> bool:
        return bool(_uses_left(actor, self.power.uses))

    def do(self, work: WorkingCopy, actor_id: int, targets: Sequence[int]) -> None:
        casting.cast(
            work,
            actor_id,
            casting.CastRequest(self.power),
            dict.fromkeys(targets[: self.reach], _IN_THE_OPEN),
        )


@dataclass(frozen=True, slots=True)
class Spellcast:
    spell: Spell
    slot: int

    @property
    def reach(self) -> int:
        return AREA_TARGETS if figures_of(self.spell).area else 1

    def is_ready(self, actor: Actor, roller: Roller) -> bool:
        return not self.slot or has_slot(actor, self.slot, roller)

    def do(self, work: WorkingCopy, actor_id: int, targets: Sequence[int]) -> None:
        asked = casting.CastRequest(self.spell, self.slot)
        casting.cast(work, actor_id, asked, dict.fromkeys(targets[: self.reach], _IN_THE_OPEN))


AiAction = UseWeapon | UsePower | Spellcast


def actions_of(actor: Actor, roller: Roller) -> Iterator[AiAction]:
    """List the harmful actions of a creature that has spent nothing yet."""
    routines = set()
    for place in dict.fromkeys((actor.first_of_routine, *range(len(actor.attacks)))):
        if (routine := actor.routine(place)) not in routines:
            routines.add(routine)
            name = actor.attacks[place].name
            counted = _uses_left(actor, name) is not None and all(each == place for each, _penalty in routine)
            yield UseWeapon(AttackRequest(place), name if counted else "")
    # A power with no counter is a death burst, a legendary action or the like: no action of its turn.
    actions = (each for each in actor.features if each.trigger is Trigger.USE and not each.activation)
    harmful = (
        each for each in actions if any(isinstance(step, DamageStep) for step in flattened(each.steps))
    )
    yield from (UsePower(each) for each in harmful if _uses_left(actor, each.uses))
    spells = ai_defaults.damage_spells(actor)
    yield from (Spellcast(each, 0) for each in spells if not each.level)
    for slot in range(1, limits.SLOT + 1):
        fitting = [each for each in spells if 0 < each.level <= slot]
        if fitting and has_slot(actor, slot, roller):
            highest = max(each.level for each in fitting)
            yield from (Spellcast(each, slot) for each in fitting if each.level == highest)
