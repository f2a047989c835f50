"""A draft's spells and counters, and which spells suit it."""

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.features.model import KnownSpell
from gm_screen.domain.names import free_names, key
from gm_screen.domain.structs import replace
from gm_screen.rules.common import counters
from gm_screen.rules.features.picks import class_levels
from gm_screen.services.editor import features
from gm_screen.services.editor.draft import Draft, Ref

_RECHARGE_FROM = 5


def derived_counters(draft: Draft) -> list[Resource]:
    """List the slots and uses that the creature has when none is typed."""
    return list(draft.view_of(replace(draft.view.creature.sheet, counters=())).actor.counters)


def typed_counter(draft: Draft, derived: Resource) -> Ref | None:
    if slot := counters.as_slot(derived.name):
        return next(
            (each for each in draft.sheet / "counters" if counters.as_slot(each.value.name) == slot), None
        )
    return features.counter_named(draft, derived.name)


def override_uses(draft: Draft, derived: Resource, uses: int | None) -> None:
    """Type a number of uses over the derived one, or with None go back to that."""
    typed = typed_counter(draft, derived)
    if uses is None:
        if typed:
            typed.remove()
    elif typed:
        (typed / "uses").set(uses)
    else:
        (draft.sheet / "counters").append(replace(derived, uses=uses))


def slots(draft: Draft) -> dict[str, dict[int, Resource]]:
    """Give the derived slots by their owner and level, with no uses where there are none."""
    derived = {slot: each for each in derived_counters(draft) if (slot := counters.as_slot(each.name))}
    had = {slot: each for each in draft.view.actor.counters if (slot := counters.as_slot(each.name))}
    levels = range(min((1, *(slot.level for slot in derived | had))), limits.SLOT + 1)
    resets = {slot.owner: each.reset for slot, each in (had | derived).items()} or {"": Reset.DAY}
    return {
        owner: {
            level: derived.get(counters.Slot(level, owner)) or counters.slots(level, 0, owner, reset)
            for level in levels
        }
        for owner, reset in sorted(resets.items())
    }


def derived_uses(draft: Draft) -> list[Resource]:
    """List the uses from class and level, less those that the GM keeps under another name."""
    names = {key(each.name) for each in draft.view.actor.counters}
    return [
        each
        for each in derived_counters(draft)
        if key(each.name) in names and not counters.as_slot(each.name)
    ]


def add_counter(draft: Draft, name: str, reset: Reset = Reset.DAY, field: str = "name") -> None:
    """Add a counter, whose `field` takes the focus."""
    [free] = free_names(name, 1, (each.name for each in draft.view.actor.counters))
    draft.focus = ((draft.sheet / "counters").append(Resource(free, 1, reset)) / field).path


def set_reset(counter: Ref, reset: Reset) -> None:
    if reset is not counter.value.reset:
        counter.set(replace(counter.value, reset=reset, roll_from=_RECHARGE_FROM * (reset is Reset.ROLL)))


def suitable(draft: Draft) -> set[str]:
    """Find the spells of the creature's classes, up to the level of its highest slot."""
    classes = class_levels(draft.creature.sheet, draft.edition).keys()
    own = (counters.as_slot(each.name) for each in draft.view.actor.counters if each.uses)
    highest = max((slot.level for slot in own if slot), default=0)
    return {
        id_
        for id_, spell in draft.edition.spells.items()
        if spell.level <= highest and not classes.isdisjoint(spell.classes)
    }


def toggle(draft: Draft, spell: str) -> None:
    """Add a spell to the creature's list, or take it off."""
    listed = draft.sheet / "spells"
    if known := next((each for each in listed if each.value.spell == spell), None):
        remove(known)
    else:
        listed.append(KnownSpell(spell=spell))


def counter_of(known: Ref) -> Ref | None:
    """Find the counter that limits an innate spell."""
    names = known.draft.edition.spells[known.value.spell].names if known.value.innate else ()
    return next(filter(None, (features.counter_named(known.draft, name) for name in names)), None)


def rate_of(known: Ref) -> Resource | bool:
    """Give how often an innate spell is cast, or else whether the spell is innate."""
    counter = counter_of(known)
    return replace(counter.value, name="") if counter else bool(known.value.innate)


def set_rate(known: Ref, rate: Resource | bool) -> None:
    if rate == rate_of(known):
        return
    if counter := counter_of(known):
        counter.remove()
    (known / "innate").set(bool(rate))
    if isinstance(rate, Resource):
        name = known.draft.edition.spells[known.value.spell].names[0]
        (known.draft.sheet / "counters").append(replace(rate, name=name))


def remove(known: Ref) -> None:
    set_rate(known, False)
    known.remove()


def copy_as_feature(known: Ref) -> None:
    """Give the creature a feature that does what the spell does, for the GM to change."""
    spell = known.draft.edition.spells[known.value.spell]
    counter = counter_of(known)
    slot, uses = 0 if known.value.innate else spell.level, counter.value.name if counter else ""
    features.add(known.draft.sheet / "features", msgspec.structs.replace(spell.feature, slot=slot, uses=uses))
