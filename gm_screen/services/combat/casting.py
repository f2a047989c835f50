"""Spells, breath weapons and traps, at any number of targets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle, islice

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.conditions import CONCENTRATING, Condition, Until
from gm_screen.domain.creature import Creature, DamagePart, Power, Save
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm, resources, spells
from gm_screen.rules.common.saves import Share, share_taken
from gm_screen.rules.requests import (
    AreaEffect,
    AttackRequest,
    CasterStats,
    HealingRequest,
    SaveRequest,
    TargetOptions,
)
from gm_screen.rules.views import ResolvedAttack
from gm_screen.services.combat import attacks, conditions
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Delivery, Spell

Targets = Mapping[int, TargetOptions]

_THE_GM = Creature("", own_dice=False)


@dataclass(frozen=True, slots=True)
class CastRequest:
    """A spell, and what the GM says otherwise than the caster's sheet."""

    spell: Spell
    slot: int | None = None
    dc: int | None = None
    caster_level: int | None = None


def _able(work: WorkingCopy, creature_id: int, targets: Targets) -> Actor:
    actor = work.living(creature_id)
    if not actor.is_conscious:
        raise Refusal("cannot-cast", who=actor.name)
    if not actor.acts:
        work.roller.remind("remind-cannot-act", who=actor.name)
    _require_targets(work, targets)
    return actor


def _require_targets(work: WorkingCopy, targets: Targets) -> None:
    if not targets:
        raise Refusal("no-targets")
    for creature_id, options in targets.items():
        within(options.bonus, -limits.BONUS, limits.BONUS)
        if options.cover == "total":
            raise Refusal("total-cover", who=work.actor(creature_id).name)
        work.living(creature_id)


def blast(work: WorkingCopy, harm: DamagePart, targets: Targets, *, magic: bool = False) -> None:
    """Damage that comes from nobody on the roster."""
    work.begin("blast")
    _require_targets(work, targets)
    work.roller.log(
        "blast-strikes" if harm.type else "untyped-blast-strikes", dice=str(harm.dice), term=harm.type
    )
    _area_effect(work, _THE_GM, AreaEffect((harm,), harm.save, magic), targets)


def unleash(
    work: WorkingCopy, creature_id: int, power: Power, targets: Targets, dc: int | None = None
) -> None:
    work.begin("cast")
    actor, save = _able(work, creature_id, targets), power.harm.save
    work.roller.log("uses-power", who=actor.name, text=power.name)
    work.put(resources.spend_if_counted(actor, work.roller, power.name))
    save = replace(save, dc=dc) if save and dc is not None else save
    _area_effect(work, actor.creature, AreaEffect((power.harm,), save), targets)


def cast(work: WorkingCopy, caster_id: int, asked: CastRequest, targets: Targets) -> None:
    work.begin("cast")
    spell, roller = asked.spell, work.roller
    caster = _able(work, caster_id, targets)
    slot = (
        resources.slot_for(caster, spell.level)
        if asked.slot is None
        else within(asked.slot, spell.level, limits.SLOT if spell.level else 0)
    )
    figures: CasterStats = work.rules.casting(caster, spell)
    level = (
        figures.caster_level if asked.caster_level is None else within(asked.caster_level, 1, limits.LEVEL)
    )
    modifier = Breakdown.of(caster.casting_ability()) if spell.plus_ability else Breakdown()
    if spell.healing:
        _announce(work, caster, spell, slot)
        dice = spells.healing(spell, slot, level).plus(modifier.total)
        healing_request = HealingRequest("temporary" if spell.temporary else "dice", dice=dice)
        _cure(work, caster_id, spell, healing_request, slot, targets)
        return
    if spell.delivery is Delivery.CURE:
        healing_request = HealingRequest(
            "spell", slot if work.rules.higher_slots else spell.level, level=asked.caster_level
        )
        _cure(work, caster_id, spell, healing_request, slot, targets)
        return
    _announce(work, caster, spell, slot)
    parts = spells.damage(spell, slot, level)
    dc = figures.dc.total if asked.dc is None else asked.dc
    save = Save(spell.ability, dc, spell.half) if spell.ability else None
    shots = spells.missiles(spell, slot, level)
    if spell.missiles and len(targets) > shots:
        raise Refusal("too-many-targets", attack=spell.names[0], n=shots)
    if len(targets) > 1 and not (spell.area or spell.missiles):
        roller.remind("remind-one-target")
    order = list(islice(cycle(targets), max(shots, len(targets))))

    if spell.is_attack:
        harm = replace(parts[0], save=save)
        ray = spells.spell_attack(spell.names[0], harm, figures.attack, ranged=spell.delivery is Delivery.RAY)
        _rays(work, caster_id, replace(ray, modifier=modifier), order, targets)
    elif spell.missiles:
        for target_id, count in Counter(order).items():
            volley = AreaEffect(
                (replace(parts[0], dice=parts[0].dice.times(count)),), magic=True, missiles=True
            )
            _area_effect(work, caster.creature, volley, {target_id: targets[target_id]}, for_one=True)
    else:
        lasting = Condition(
            spell.condition, spells.rounds(spell, level), source_id=caster_id if spell.concentration else None
        )
        _area_effect(
            work,
            caster.creature,
            AreaEffect(parts, save, magic=True),
            targets,
            lasting if spell.condition else None,
        )


def _cure(
    work: WorkingCopy,
    caster_id: int,
    spell: Spell,
    healing_request: HealingRequest,
    slot: int,
    targets: Targets,
) -> None:
    if len(targets) > 1 and not spell.area:
        work.roller.remind("remind-one-target")
    patients = list(targets)
    if spell.area and not spell.temporary:
        # One who is well must not spoil a mass cure for the others.
        actors = map(work.actor, targets)
        hurt = [
            each.creature.id for each in actors if each.is_hurt or each.is_failing or each.state.nonlethal
        ]
        patients = hurt or patients
    for number, target_id in enumerate(patients):
        work.roller.about_id = target_id
        medicine.cure(work, target_id, caster_id, healing_request, slot=slot, paid=number > 0)


def _announce(work: WorkingCopy, caster: Actor, spell: Spell, slot: int) -> None:
    name = spell.names[0]
    work.roller.log(
        "casts-from-slot" if slot > spell.level else "casts", who=caster.name, attack=name, n=slot
    )
    # A moonbeam that is kept up strikes again for no new slot.
    if spell.damage and any(each.spell == name for each in caster.state.conditions):
        return
    work.put(resources.spend_slot(caster, slot, work.roller))
    if spell.concentration:
        _concentrate(work, caster.creature.id, spell)


def _concentrate(work: WorkingCopy, caster_id: int, spell: Spell) -> None:
    caster = work.actor(caster_id)
    if caster.has(CONCENTRATING):
        work.roller.log("loses-concentration", who=caster.name)
        work.put(caster.without(CONCENTRATING))
        work.end_entry(actor_id=caster_id)
        work.break_concentration()
    work.began_concentrating.add(caster_id)
    # It is counted from the caster's next turn, so it outlasts what it keeps up.
    rounds = spell.rounds + 1 if spell.rounds else None
    work.put(
        work.actor(caster_id).add_condition(
            Condition(
                CONCENTRATING, rounds, until=Until.CLEARED if rounds else Until.REST, spell=spell.names[0]
            )
        )
    )


def _rays(work: WorkingCopy, caster_id: int, ray: ResolvedAttack, order: list[int], targets: Targets) -> None:
    work.end_entry(actor_id=caster_id)
    for number, aimed_at in enumerate(order):
        if number and work.actor(caster_id).incapacity:
            break
        # A ray meant for one who has just fallen goes to the next of the targets.
        target_id = next((each for each in (aimed_at, *targets) if not work.actor(each).is_dead), None)
        if target_id is not None:
            options, work.roller.about_id = targets[target_id], target_id
            attacks.attack(
                work,
                caster_id,
                target_id,
                AttackRequest(switches=options.switches, cover=options.cover, bonus=options.bonus, spell=ray),
            )


def _area_effect(
    work: WorkingCopy,
    source: Creature,
    area: AreaEffect,
    targets: Targets,
    lasting: Condition | None = None,
    *,
    for_one: bool = False,
) -> None:
    roller, first, actor_id = work.roller, next(iter(targets)), source.id or None
    if area.save:
        within(area.save.dc, 1, limits.BONUS)
    if for_one:
        work.end_entry(actor_id=actor_id)
    roller.about_id = first if for_one else None
    is_stopped = for_one and work.rules.is_immune(work.actor(first), area)
    amounts = [] if is_stopped else work.rules.roll_area_effect(source, area, work.actor(first), roller)
    if not for_one:
        work.end_entry(actor_id=actor_id)
    for target_id, options in targets.items():
        before, roller.about_id = work.actor(target_id), target_id
        after, saved = _suffer(work, before, area, amounts, options)
        if lasting and not saved and not after.is_dead:
            after = harm.impose(
                after, replace(lasting, boon=conditions.condition_for(work, after, lasting.id).boon), roller
            )
        attacks.settle_harm(work, before, after, actor_id)


def _suffer(
    work: WorkingCopy, target: Actor, area: AreaEffect, rolled: list[int], options: TargetOptions
) -> tuple[Actor, bool]:
    """Apply an area effect to one target. Return the target, and whether it saved."""
    rules, roller, saved, share = work.rules, work.roller, False, Share.ALL
    if rules.is_immune(target, area):
        roller.log("is-immune", who=target.name)
        return target, True
    if save := area.save:
        combat = attacks.context_for(work.fight, target.creature.id)
        target, saved = rules.saving_throw(
            target, SaveRequest(save.ability, save.dc, options), combat, roller
        )
        roller.log("saves" if saved else "fails-save", who=target.name)
        share = share_taken(save, saved, rules.evasion(target, options))
    return rules.take_damage(target, area, rolled, share, options, roller) if area.parts else target, saved
