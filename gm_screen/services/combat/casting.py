"""Using a spell or a feature, and the GM's own blasts, at any number of targets."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import DamagePart, Due
from gm_screen.domain.features.model import (
    Activation,
    AnyStep,
    ApplyStep,
    AttackStep,
    ChooseStep,
    FateStep,
    Feature,
    HealStep,
    KnownSpell,
    MissilesStep,
    MoveStep,
    RemoveStep,
    RestoreStep,
    Targets,
    Trigger,
    parts_of,
)
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import resources
from gm_screen.rules.features import picks
from gm_screen.rules.features.situation import Situation
from gm_screen.rules.requests import TargetOptions
from gm_screen.services.features import effects, interpreter, triggers, wards
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition
from gm_screen.srd.spells import Spell

ByTarget = Mapping[int, TargetOptions]


class CastRequest(Struct, frozen=True):
    """A spell or a feature to use, and what the GM says otherwise than the owner's sheet."""

    means: Spell | Feature
    slot: int | None = None
    dc: int | None = None
    caster_level: int | None = None
    option: str = ""
    """The name of the option to play, or of the creature to summon."""
    language: str = "en"
    """The language in which summoned creatures are named."""


def feature_of(means: Spell | Feature) -> Feature:
    return means.feature if isinstance(means, Spell) else means


def usable(actor: Actor) -> list[Feature]:
    """The features to play by hand: its actions, those that a trigger would play, and anyone's."""
    own = sorted(actor.features, key=lambda each: each.trigger is not Trigger.USE)
    by_hand = (
        each
        for each in own
        if each.trigger is Trigger.USE or (each.steps and each.trigger not in _NOT_BY_HAND)
    )
    return [*by_hand, *picks.common_actions(actor.edition)]


_NOT_BY_HAND = (
    Trigger.FAILED_SAVE, Trigger.DROPPED, Trigger.TARGETED, Trigger.ENDS, Trigger.EXPIRES, Trigger.THREATENED,
    Trigger.CASTING, Trigger.SEES_CASTING,
)  # fmt: skip
_AURAS = (Trigger.AURA, Trigger.AURA_END)


def needs_targets(means: Spell | Feature) -> bool:
    feature = feature_of(means)
    return feature.targets not in (Targets.SELF, Targets.SOURCE) and interpreter.needs_targets(feature.steps)


def takes_targets(means: Spell | Feature) -> bool:
    """Whether naming targets changes anything. A zone needs none, but notes those who stand in it."""
    feature = feature_of(means)
    is_zone = any(isinstance(each, Feature) and each.trigger in _AURAS for each in parts_of(feature))
    moves = any(isinstance(each, MoveStep) and each.to == "target" for each in feature.steps)
    return needs_targets(feature) or (feature.targets is not Targets.SELF and (is_zone or moves))


def _helps(step: AnyStep, edition: Edition) -> bool:
    if isinstance(step, ChooseStep):
        return all(_helps(each, edition) for option in step.options for each in option.steps)
    if isinstance(step, ApplyStep):
        effect = edition.conditions[step.effect] if isinstance(step.effect, str) else step.effect
        return effect.good or Flag.UNSEEN in effect.flags
    return isinstance(step, HealStep | RemoveStep | RestoreStep)


def is_misaimed(means: Spell | Feature, owner: Actor, target: Actor) -> bool:
    """Whether all that a use does to its target is good, and the target is an enemy."""
    steps = [each for each in feature_of(means).steps if each.to == "target" and not each.when]
    is_enemy = target.creature.side != owner.creature.side and not target.harmed_by_cures
    return is_enemy and bool(steps) and needs_targets(means) and all(_helps(s, owner.edition) for s in steps)


def _require_targets(work: WorkingCopy, feature: Feature, targets: ByTarget) -> None:
    if not targets and needs_targets(feature):
        raise Refusal("no-targets")
    for creature_id, options in targets.items():
        within(options.bonus, -limits.BONUS, limits.BONUS)
        if options.cover == "total":
            raise Refusal("total-cover", who=work.actor(creature_id).name)
        revives = work.actor(creature_id).is_dead and any(
            isinstance(each, FateStep) and each.fate == "one" for each in parts_of(feature)
        )
        if not revives and feature.has_mechanics:
            work.living(creature_id)


def blast(work: WorkingCopy, harm: DamagePart, targets: ByTarget, *, magic: bool = False) -> None:
    """Deal damage that comes from nobody on the roster."""
    work.begin("blast")
    feature = msgspec.structs.replace(stock_features.power("blast", harm), tags=("magic",) * magic)
    _require_targets(work, feature, targets)
    work.roller.log(
        "blast-strikes" if harm.type else "untyped-blast-strikes", dice=str(harm.dice), term=harm.type
    )
    interpreter.play(Use(work, None, feature, targets))


def _require_able(work: WorkingCopy, owner: Actor, asked: CastRequest) -> None:
    feature = feature_of(asked.means)
    if feature.trigger is Trigger.DIES:
        return
    if not work.living(owner.creature.id).is_conscious and feature.trigger is Trigger.USE:
        raise Refusal("cannot-cast", who=owner.name)
    if not owner.acts and feature.trigger is Trigger.USE:
        work.roller.remind("remind-cannot-act", who=owner.name)
    if isinstance(asked.means, Spell) and (silencer := owner.flag(Flag.NO_SPELLS)):
        work.roller.remind("remind-condition", who=owner.name, term=silencer)
    if feature.activation is Activation.REACTION and owner.state.reacted:
        work.roller.remind("remind-reacted", who=owner.name)


def _prepared(work: WorkingCopy, owner: Actor, asked: CastRequest, targets: ByTarget) -> Use:
    feature = feature_of(asked.means)
    level = None if asked.caster_level is None else within(asked.caster_level, 1, limits.LEVEL)
    granting = next((each.condition for each in owner.active.features if each.feature == feature), None)
    use = Use(
        work,
        owner.creature.id,
        feature,
        targets,
        caster_level=level,
        stated_dc=asked.dc,
        option=asked.option,
        language=asked.language,
        condition=granting,
    )
    if isinstance(spell := asked.means, Spell):
        known = known_spell(owner, spell)
        usual = (
            known.slot or spell.level if known and known.innate else resources.slot_for(owner, spell.level)
        )
        use.spell = spell
        use.slot = (
            usual
            if asked.slot is None
            else within(asked.slot, spell.level, limits.SLOT if spell.level else 0)
        )
        use.stated_dc = known.dc if known and asked.dc is None else asked.dc
    elif feature.slot:
        use.slot = feature.slot if asked.slot is None else within(asked.slot, feature.slot, limits.SLOT)
    return use


def known_spell(owner: Actor, spell: Spell) -> KnownSpell | None:
    return next((each for each in owner.sheet.spells if owner.edition.spells.get(each.spell) == spell), None)


def _announce_and_pay(use: Use) -> None:
    work, roller, owner, feature = use.work, use.work.roller, use.owner, use.feature
    if use.spell is None:
        roller.log("uses-power", who=owner.name, text=feature.name, attack=feature.name)
    else:
        code = "casts-from-slot" if use.slot > use.spell.level else "casts"
        roller.log(code, who=owner.name, attack=feature.name, n=use.slot)
        known = known_spell(owner, use.spell)
        if known and known.innate:
            owner = resources.spend_if_counted(owner, roller, *use.spell.names)
        else:
            owner = resources.spend_slot(owner, use.slot, roller, use.spell)
    in_fight = bool(work.fight and work.fight.combatant(owner.creature.id))
    due = tuple(each for each in owner.state.due if each != Due(feature.id))
    paid = msgspec.structs.replace(feature, slot=use.slot) if feature.slot else feature
    work.put(resources.pay(owner, paid, roller, in_fight=in_fight).with_state(due=due))


def _begins(use: Use) -> bool:
    """Announce a use and pay for it, unless an earlier turn did. Return whether it takes effect."""
    work = use.work
    if use.spell and (begun := wards.unfinished(use.owner, use.feature.name)):
        use.slot = begun.slot or use.slot
        work.roller.log("finishes-spell", who=use.owner.name, attack=use.feature.name)
        work.put(use.owner.without(begun.id))
        return True
    _announce_and_pay(use)
    return not (use.spell and wards.interrupts(use))


def cast(work: WorkingCopy, owner_id: int, asked: CastRequest, targets: ByTarget) -> None:
    work.begin("cast")
    owner, feature = work.actor(owner_id), feature_of(asked.means)
    _require_able(work, owner, asked)
    _require_targets(work, feature, targets)
    use = _prepared(work, owner, asked, targets)
    most = (
        use.dice(feature.most_targets).highest
        if feature.most_targets
        else int(feature.targets is Targets.ONE)
    )
    is_shared_out = any(
        isinstance(each, MissilesStep) or (isinstance(each, AttackStep) and each.count != 1)
        for each in feature.steps
    )
    if 0 < most < len(targets) and not is_shared_out:
        work.roller.remind("remind-one-target" if most == 1 else "remind-most-targets", n=most)
    for target in map(work.actor, targets):
        if is_misaimed(asked.means, owner, target):
            work.roller.remind("remind-helps-enemy", who=target.name)
    if _begins(use):
        if use.concentration:
            effects.concentrate(use)
        if feature.steps:
            interpreter.play(use)
        else:
            triggers.log_gist(work, owner, feature)
    work.roller.about_id = None
    work.end_entry(actor_id=owner_id)
    # Only now, so that the spell is cast unseen; and not on what this very casting has renewed.
    for held in owner.triggered(Trigger.CASTS) if use.spell else ():
        if not (held.condition and held.condition.origin == feature.name):
            enemies = (each for each in map(work.actor, targets) if each.creature.side != owner.creature.side)
            triggers.play(work, owner_id, held, Situation(other=next(enemies, None)))
