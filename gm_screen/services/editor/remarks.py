"""Points out what is sound in a draft, but would do nothing in play."""

from collections.abc import Iterator

from gm_screen.domain.features.model import AttackStep, Feature, Trigger, UseStep, parts_of
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.services.editor.draft import Draft
from gm_screen.services.editor.features import all_features

Remark = tuple[str, str]
"""Its code, and the name of the feature or attack, or the key of the figure, that it is about."""


def _of_features(draft: Draft) -> Iterator[Remark]:
    actor = draft.view.actor
    named = {key(each.name) for each in actor.features}
    for feature in (each.value for each in all_features(draft)):
        for part in parts_of(feature):
            match part:
                case Feature(trigger=Trigger.USE) if part.modifiers or part.flags:
                    yield "bonus-needs-effect", feature.name
                case AttackStep() if part.attack and actor.attack_place(part.attack) is None:
                    yield "needs-attack", feature.name
                case UseStep() if not part.spell and key(part.feature) not in named:
                    yield "needs-feature", feature.name


def _of_typed_totals(draft: Draft) -> Iterator[Remark]:
    """Find the typed totals that hide what the new picks would add."""
    sheet, before = draft.view.creature.sheet, draft.original.sheet.traits
    is_typed = sheet.overrides or any(each.bonus is not None or each.damage for each in sheet.attacks)
    if sheet.traits == before or not is_typed:
        return
    untyped = tuple(
        replace(each, bonus=None, damage=None, dice=each.damage or each.dice) for each in sheet.attacks
    )
    bare = replace(sheet, overrides={}, attacks=untyped)
    old, new = draft.view_of(replace(bare, traits=before)), draft.view_of(bare)
    for attack, was, now in zip(sheet.attacks, old.actor.attacks, new.actor.attacks, strict=False):
        hides_bonus = attack.bonus is not None and was.bonus.total != now.bonus.total
        if hides_bonus or (attack.damage and was.damage != now.damage):
            yield "attack-is-typed", attack.name
    for figure in sheet.overrides.keys() & old.stats.keys() & new.stats.keys():
        if old.stats[figure].value != new.stats[figure].value:
            yield "figure-is-typed", figure


def remarks(draft: Draft) -> list[Remark]:
    return [*_of_features(draft), *_of_typed_totals(draft)]
