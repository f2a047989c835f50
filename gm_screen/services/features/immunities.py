"""Decides whether a feature, or one of its saves, can affect a target at all."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.features.model import (
    ApplyStep,
    AttackStep,
    DamageStep,
    Feature,
    SaveStep,
    Trigger,
    parts_of,
)
from gm_screen.domain.features.modifiers import Mode, Selector, When
from gm_screen.domain.features.predicates import parse
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm
from gm_screen.rules.features import modifiers
from gm_screen.services.features import effects, strikes, wards
from gm_screen.services.features.use import Use


def _is_warded(target: Actor) -> bool:
    stops_spells = any(each.effect and each.effect.stops_spells for each in target.state.conditions)
    return stops_spells or bool(target.triggered(Trigger.THREATENED))


def _is_aimed(use: Use) -> bool:
    return not (use.feature.area or any(isinstance(each, AttackStep) for each in parts_of(use.feature)))


def _judged(feature: Feature) -> When:
    """The tests that count in a use by hand. The GM vouches for the event that a trigger would need."""
    return tuple(each for each in feature.when if feature.trigger is Trigger.USE or parse(each).subject)


def may_be_spared(use: Use, target_id: int) -> bool:
    target = use.work.actor(target_id)
    is_guarded = (
        target.state.safe_from or _is_warded(target) or Selector.SPELL_RESISTANCE in target.active.modifiers
    )
    return bool(is_guarded or use.feature.when or target.immunity(use.feature.tags))


def is_affected(use: Use, target_id: int) -> bool:
    """Judge the feature's tests, the target's immunity and its spell resistance."""
    work, feature, target = use.work, use.feature, use.work.actor(target_id)
    if use.is_triggered and target_id == use.owner_id:
        # A poison's second save is not made by one who has since become immune.
        return not (use.condition and target.immunity(feature.tags))
    work.roller.about_id = None if use.in_entry else target_id
    if not (use.is_triggered or use.holds(_judged(feature), target_id)):
        work.roller.log("is-unaffected", who=target.name)
    elif tag := target.immunity(feature.tags, use.situation(target_id).facing(use.owner)):
        work.roller.log("is-immune-to", who=target.name, term=tag)
    elif (use.owner_id, feature.id) in target.state.safe_from:
        work.roller.log("is-safe-today", who=target.name, attack=feature.name)
    elif not (
        (_is_warded(target) and wards.stops_spell(use, target, is_aimed=_is_aimed(use)))
        or _resists_spell(use, target)
    ):
        return True
    use.end_entry(target_id)
    return False


def _resists_spell(use: Use, target: Actor) -> bool:
    if "resistible" not in use.feature.tags or target.creature.side == use.owner.creature.side:
        return False
    resistance = modifiers.greatest(target, Selector.SPELL_RESISTANCE, Mode.ADD).value
    if not resistance:
        return False
    roller, level = use.work.roller, Breakdown.of(Term("caster_level", use.scale().level))
    total = roller.check("resistance", use.owner.creature, level, note=harm.against(resistance)).total
    if not roller.mark_result(total >= resistance):
        roller.log("resists-spell", who=target.name, total=total, dc=resistance)
    return total < resistance


def is_pointless(use: Use, step: SaveStep, target: Actor) -> bool:
    """Whether the target is immune to all that a failed save would bring. If so, log why."""
    steps = [each for each in step.on_failure if use.holds(each.when, target.creature.id)]
    damage = [each for each in steps if isinstance(each, DamageStep)]
    stopped = [effects.immunity(use, each, target) for each in steps if isinstance(each, ApplyStep)]
    if not step.on_failure or step.on_success or len(damage) + len(stopped) < len(steps) or not all(stopped):
        return False
    if damage and not strikes.is_immune(use, damage, target):
        return False
    if stopped:
        use.work.roller.log("is-immune-to", who=target.name, term=stopped[0])
    else:
        use.work.roller.log("is-immune" if damage else "is-unaffected", who=target.name)
    return True
