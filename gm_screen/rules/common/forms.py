"""The sheet of a creature in a borrowed shape."""

from gm_screen.domain.creature import Sheet
from gm_screen.domain.structs import replace
from gm_screen.srd.skills import all_skills

_BODILY = ("str", "dex", "con")
# The figures that go with the body, and so with a borrowed shape.
_BODILY_FIGURES = (
    "ac", "ac_ranged", "other_ac", "armour_dice", "soak_dice", "serious_levels", "defence", "protection",
)  # fmt: skip


def _skills(own: Sheet, form: Sheet) -> dict[str, int]:
    """The better of each skill's two totals. The creature's own move with the form's scores."""

    def gain(ability: str) -> int:
        mine, its = (sheet.abilities[ability] or 10 for sheet in (own, form))
        return its // 2 - mine // 2 if ability in _BODILY else 0

    moved = {each: total + gain(all_skills()[each].ability) for each, total in own.skills.items()}
    return moved | {each: max(total, moved.get(each, total)) for each, total in form.skills.items()}


def in_form(own: Sheet, form: Sheet) -> Sheet:
    """The form's physical figures and attacks, with the creature's own mind, training and counters."""

    def merged(mine: dict[str, int], its: dict[str, int]) -> dict[str, int]:
        kept = {key: value for key, value in mine.items() if key not in _BODILY_FIGURES}
        return kept | {key: value for key, value in its.items() if key in _BODILY_FIGURES}

    return replace(
        form,
        classes=own.classes,
        hit_dice=own.hit_dice,
        hit_die=own.hit_die,
        abilities={**own.abilities, **{each: form.abilities[each] for each in _BODILY}},
        traits=own.traits,
        switched_off=own.switched_off,
        skill_ranks=own.skill_ranks,
        spells=(),
        skills=_skills(own, form),
        bonuses=merged(own.bonuses, form.bonuses),
        overrides=merged(own.overrides, form.overrides),
        counters=(*own.counters, *form.counters),
    )
