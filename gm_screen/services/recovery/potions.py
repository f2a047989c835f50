"""Healing potions. A creature's stock of each kind is a counter that never resets."""

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import pick
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import resources
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Edition, Potion


def named(edition: Edition, text: str, unknown: str) -> Potion:
    spellings = ((name, id_) for id_, each in edition.potions.items() for name in (id_, *each.names))
    return edition.potions[pick(text, spellings, unknown)]


def counter_of(actor: Actor, potion: Potion) -> Resource | None:
    return resources.counter(actor, *potion.names)


def count(actor: Actor, potion: Potion) -> int:
    counter = counter_of(actor, potion)
    return resources.left(actor, counter) if counter else 0


def carried(actor: Actor) -> list[tuple[Potion, int]]:
    """Each kind of potion that the creature has, with how many."""
    counts = ((each, count(actor, each)) for each in actor.edition.potions.values())
    return [(potion, left) for potion, left in counts if left]


def set_count(work: WorkingCopy, creature_id: int, potion: Potion, left: int, language: str) -> None:
    """Set how many of a potion the creature carries. A new counter is named in the given language."""
    work.begin("supplies")
    actor = work.actor(creature_id)
    if within(left, 0, limits.BONUS) == count(actor, potion):
        return
    old = counter_of(actor, potion)
    new = Resource(old.name if old else potion.name(language), left, Reset.NEVER)
    creature = resources.with_left(actor, new, left).creature
    others = tuple(each for each in creature.sheet.counters if each.name != new.name)
    work.update(replace(creature, sheet=replace(creature.sheet, counters=others + (new,) * bool(left))))
    most = old.uses if old and not left else left
    work.roller.log("uses-left", who=actor.name, text=new.name, n=left, most=most)
    work.end_entry(creature_id)


def drink(
    work: WorkingCopy, patient_id: int, giver_id: int, potion: Potion, owner_id: int | None = None
) -> None:
    """Heal by a potion. With no owner named it comes from the giver's stock, or else the patient's.

    Where neither counts this kind, nothing is spent.
    """
    owners = (owner_id,) if owner_id else (giver_id, patient_id)
    counting = [each for each in map(work.actor, owners) if counter_of(each, potion)]
    if owner := max(counting, key=lambda each: count(each, potion) > 0, default=None):
        work.put(resources.spend_if_counted(owner, work.roller, *potion.names))
    medicine.cure(work, patient_id, giver_id, HealingRequest("dice", dice=Dice.parse(potion.dice)))
