"""Changes to a draft's classes and gear."""

from gm_screen.domain import limits
from gm_screen.domain.creature import ClassLevel, DamageReduction, Gear, Resistance
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.columns import with_column
from gm_screen.services.editor import features
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.services.roster.levelling import with_starting_xp
from gm_screen.srd.glossary import words

HIT_DICE = (4, 6, 8, 10, 12, 20)
_USUAL_DIE = 8


def add_class(draft: Draft, name: str) -> None:
    """Add a level of one of the edition's classes, by id, or of any other, by name."""
    known = draft.edition.classes.get(name)
    added = (draft.sheet / "classes").append(ClassLevel(name, 1, known.hit_die if known else _USUAL_DIE))
    draft.focus = (added / ("level" if known else "name")).path


def set_class(level: Ref, name: str) -> None:
    level.set(ClassLevel(name, level.value.level, level.draft.edition.classes[name].hit_die))


def rename_class(level: Ref, text: str) -> None:
    taken = [*level.draft.edition.classes, *(each.value.name for each in level.parent if each != level)]
    (level / "name").set(features.read_name(text, taken))


def set_level(level: Ref, text: str) -> None:
    others = sum(each.value.level for each in level.parent if each != level)
    (level / "level").set(whole_number(text, 1, limits.LEVEL - others))


def set_gear(gear: Ref, id_: str) -> None:
    """Change the armour or the shield, which keeps its enhancement."""
    if id_ and gear.value:
        (gear / "id").set(id_)
    else:
        gear.exchange(Gear(id_) if id_ else None)


def set_column(ref: Ref, text: str) -> None:
    """Set a value from text, as the roster's column of its name would."""
    draft = ref.draft
    draft.creature = with_column(draft.creature, str(ref.path[-1]), text, draft.edition, [])


def condition_immunities(draft: Draft) -> tuple[str, ...]:
    """List what the creature is immune to, other than types of damage."""
    return tuple(
        each.type for each in draft.creature.sheet.immunities if each.type not in words("damage").entries
    )


def set_condition_immunities(draft: Draft, names: tuple[str, ...]) -> None:
    immunities, before = draft.sheet / "immunities", condition_immunities(draft)
    for each in reversed(list(immunities)):
        if each.value.type in before and each.value.type not in names:
            each.remove()
    for name in names:
        if name not in before:
            immunities.append(Resistance(name))


def set_reduction(reduction: Ref, amount: int | None) -> None:
    """Set the amount of damage reduction. What bypasses it is kept while the amount is being retyped."""
    if amount is None and not (reduction.value and reduction.value.bypass):
        reduction.set(None)
    else:
        reduction.set(replace(reduction.value or DamageReduction(0), amount=amount or 0))


def starting_xp(draft: Draft) -> int:
    """Give the experience that the creature is stored with if none is typed."""
    return 0 if draft.original.name else with_starting_xp(draft.view.creature, draft.rules).xp
