"""The healing that a patient's allies can give now: their potions, spells and features."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.features.model import (
    AnyStep,
    FateStep,
    Feature,
    HealStep,
    RemoveStep,
    RestoreStep,
    Steps,
    Targets,
    Trigger,
    branches,
)
from gm_screen.domain.features.modifiers import Flag
from gm_screen.rules import Rules
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import lay_on_hands, resources
from gm_screen.rules.features.active import is_named
from gm_screen.rules.requests import HealingRequest, TargetOptions
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import casting, spell_menu
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine, potions
from gm_screen.services.recovery.prognosis import Lane, lanes_of
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Edition, Potion
from gm_screen.srd.spells import Spell

_RESTORING = ("cure", "dice", "fixed", "full")


class LayOnHands(Struct, frozen=True):
    """A daily pool of healing."""

    for_self: bool


class Remedy(Struct, frozen=True):
    healer: CreatureView
    means: Potion | Spell | Feature | LayOnHands
    left: int | None = None
    """How many more times it can be paid for, or what is in a pool; None where that is not counted."""
    slots: tuple[int, ...] = ()
    """The levels at which a spell can be cast, the lowest first."""
    giver_id: int | None = None
    """Who gives a potion whose owner cannot."""

    @property
    def feature(self) -> Feature | None:
        return casting.feature_of(self.means) if isinstance(self.means, Spell | Feature) else None

    @property
    def heals(self) -> bool:
        """Whether it restores health, and does not only lift some other harm."""
        return self.feature is None or _heals(self.feature)


def _heals(feature: Feature) -> bool:
    first = next(iter(feature.steps), None)
    return feature.trigger is Trigger.USE and isinstance(first, HealStep) and first.how in _RESTORING


def _played(steps: Steps) -> Iterator[AnyStep]:
    for step in steps:
        yield step
        for branch in branches(step):
            yield from _played(branch)


def lifts(feature: Feature, lane: Lane, edition: Edition) -> bool:
    """Whether using the feature on the living ends an affliction, or gives back what a harm took."""
    if feature.trigger is not Trigger.USE or any(isinstance(each, FateStep) for each in feature.steps):
        return False
    of = lane.id.partition("-")[2]
    figures = (of, *("ability", "abilities") * (of in ABILITIES))
    steps = list(_played(feature.steps))
    if lane.condition:
        names = (name for each in steps if isinstance(each, RemoveStep) for name in each.effects)
        return any(is_named(lane.condition, name, edition) for name in names)
    restoring = (each for each in steps if isinstance(each, RestoreStep) and each.of in figures)
    return any(each.permanent or not lane.needs_magic for each in restoring)


def spells_against(lane: Lane, edition: Edition) -> list[Spell]:
    """The spells that lift a lasting harm or an affliction, the lowest first, and last those of one class."""
    found = (each for each in edition.spells.values() if lifts(each.feature, lane, edition))
    return sorted(found, key=lambda each: (len(each.classes) == 1, each.level))


def _is_stock_cure(spell: Spell) -> bool:
    return any(isinstance(each, HealStep) and each.how == "cure" for each in spell.feature.steps)


def _slots(rules: Rules, actor: Actor, spell: Spell) -> dict[int, int]:
    """The uses left, by level, of the counted slots that could take the spell."""
    highest = limits.SLOT if rules.higher_slots and spell.level else resources.slot_for(actor, spell.level)
    counters = {level: resources.slot_counter(actor, level) for level in range(spell.level, highest + 1)}
    return {level: resources.left(actor, each) for level, each in counters.items() if each}


def _from_slots(healer: CreatureView, spell: Spell, *, known: bool) -> Remedy | None:
    slots = _slots(healer.rules, healer.actor, spell)
    if levels := tuple(level for level, left in slots.items() if left):
        return Remedy(healer, spell, sum(slots.values()), levels)
    counts_slots = any(resources.slot_counter(healer.actor, each) for each in range(limits.SLOT + 1))
    is_free = not slots and (known or (spell.level == 1 and not counts_slots))
    return Remedy(healer, spell) if is_free else None


def _spells(healer: CreatureView, helps: Callable[[Feature], bool]) -> Iterator[Remedy]:
    """The helpful spells on its list, and the plain cures if its class casts them."""
    actor, book = healer.actor, healer.rules.edition.spells
    listed = (book.get(each.spell) for each in actor.sheet.spells)
    spells = [each for each in listed if each and helps(each.feature)]
    if actor.casts_cures:
        spells += [
            each
            for each in book.values()
            if _is_stock_cure(each) and helps(each.feature) and each not in spells
        ]
    for spell in sorted(spells, key=lambda each: (each.level or limits.SLOT, not _is_stock_cure(each))):
        known = casting.known_spell(actor, spell)
        if known and known.innate:
            counter = resources.counter(actor, *spell.names)
            yield Remedy(healer, spell, resources.left(actor, counter) if counter else None)
        elif remedy := _from_slots(healer, spell, known=known is not None):
            yield remedy


def _of_healer(healer: CreatureView, helps: Callable[[Feature], bool]) -> Iterator[Remedy]:
    actor = healer.actor
    if not (actor.flag(Flag.NO_SPELLS) or actor.state.form):
        yield from _spells(healer, helps)
    for feature in filter(helps, actor.features):
        yield Remedy(healer, feature, spell_menu.uses_left(actor, feature))
    if "hands" in healer.rules.remedies:
        yield Remedy(healer, LayOnHands(lay_on_hands.is_for_self(actor)), lay_on_hands.left(actor))


def _reaches(remedy: Remedy, patients: Sequence[CreatureView]) -> bool:
    targets = remedy.feature.targets if remedy.feature else Targets.ONE
    if targets is Targets.SELF or remedy.means == LayOnHands(for_self=True):
        return [each.id for each in patients] == [remedy.healer.id]
    return len(patients) == 1 or targets is Targets.SEVERAL


def on_offer(campaign: Campaign, patients: Sequence[CreatureView]) -> list[Remedy]:
    """What can help all these patients at once: potions first, and the healer whose turn it is first.

    In a fight only the allies who are in it count.
    """
    first, fight = patients[0], campaign.state.fight
    near = fight.ids if fight and first.id in fight.ids else None
    allies = [
        each
        for each in queries.present(campaign)
        if each.creature.side == first.creature.side and (near is None or each.id in near)
    ]
    allies.sort(key=lambda each: not (fight and fight.active_id == each.id))
    able = [each for each in allies if each.actor.acts and not each.actor.incapacity]
    found = [
        Remedy(each, potion, left, giver_id=None if each in able else able[0].id)
        for each in sorted(allies if able else (), key=lambda each: each.id != first.id)
        for potion, left in potions.carried(each.actor)
    ]
    lanes = [lane for each in patients for lane in lanes_of(each.creature.state)]

    def helps(feature: Feature) -> bool:
        return _heals(feature) or any(lifts(feature, lane, campaign.rules.edition) for lane in lanes)

    found += (remedy for each in able for remedy in _of_healer(each, helps))
    return [each for each in found if each.left != 0 and _reaches(each, patients)]


def usual_share(remedy: Remedy, patient: Actor) -> int:
    """What to take from a pool: all its dice, or as many hit points as are missing."""
    left = remedy.left or 1
    return max(1, min(left, patient.state.damage)) if patient.unit == "hp" else left


def give(work: WorkingCopy, remedy: Remedy, patient_ids: Sequence[int], amount: int | None = None) -> None:
    """Give a remedy and pay for it.

    `amount` is the slot's level, by default the lowest; or what is taken from a pool.
    """
    healer_id, means = remedy.healer.id, remedy.means
    if isinstance(means, Potion):
        potions.drink(work, patient_ids[0], remedy.giver_id or healer_id, means, healer_id)
    elif isinstance(means, LayOnHands):
        taken = amount or usual_share(remedy, work.actor(patient_ids[0]))
        medicine.cure(work, patient_ids[0], healer_id, HealingRequest("hands", taken))
    else:
        targets = dict.fromkeys(patient_ids, TargetOptions())
        slot = next(iter(remedy.slots), None) if amount is None else amount
        casting.cast(work, healer_id, casting.CastRequest(means, slot), targets)
