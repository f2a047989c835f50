"""Caster levels and spells a day, by the 3.5 SRD."""

from gm_screen.domain.creature import Resource
from gm_screen.rules.common import counters
from gm_screen.rules.sheet_figures import SheetFigures
from gm_screen.srd.picks import character_options

_NONE = -1
"""In a table of slots, a spell level that is out of reach. At 0 there are only the bonus slots."""
_HALF_CASTERS_START = 4


def casting_levels(actor: SheetFigures) -> dict[str, int]:
    """The levels of each casting class. A prestige class's count for the highest class that fits."""
    classes = {name: known for name in actor.class_levels if (known := actor.edition.classes.get(name))}
    levels = {name: actor.levels_in(name) for name, known in classes.items() if known.casts_with}
    for name, known in classes.items():
        for magic in known.advances:
            fitting = [each for each in levels if magic in ("any", classes[each].magic)]
            if fitting:
                levels[max(fitting, key=levels.__getitem__)] += max(
                    0, actor.levels_in(name) + 1 - known.advances_from
                )
    return levels


def caster_levels(actor: SheetFigures) -> dict[str, int]:
    return {
        name: (level // 2 if level >= _HALF_CASTERS_START else 0)
        if actor.edition.classes[name].cures == "half"
        else level
        for name, level in casting_levels(actor).items()
    }


def _slots_of(actor: SheetFigures, name: str, level: int) -> dict[int, int]:
    known = actor.edition.classes[name]
    table, modifier = (
        character_options(actor.edition.spell_file).slots[known.slots],
        actor.ability(known.casts_with).value,
    )
    counts = {
        slot: count + (max(0, (modifier - slot) // 4 + 1) if slot else 0)
        for slot, count in enumerate(table[min(level, len(table)) - 1])
        if count != _NONE
    }
    return {slot: count for slot, count in counts.items() if count}


def slots(actor: SheetFigures) -> list[Resource]:
    """List the slots, bonus ones included. Where several classes have any, each keeps its own."""
    by_class = {
        name: found
        for name, level in casting_levels(actor).items()
        if (found := _slots_of(actor, name, level))
    }
    return [
        counters.slots(slot, count, name if len(by_class) > 1 else "")
        for name, counts in by_class.items()
        for slot, count in counts.items()
    ]
