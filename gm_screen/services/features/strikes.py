"""The steps that deal damage: plain damage, spell attacks and missiles."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice, takewhile

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import ABILITIES, DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Amount, terms_of
from gm_screen.domain.features.model import AttackStep, DamageStep, MissilesStep, SaveStep, Steps
from gm_screen.domain.features.modifiers import Mode, Selector
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import attacks as common_attacks
from gm_screen.rules.common import damage_parts, spells
from gm_screen.rules.common.saves import Share
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import Situation, facts_of
from gm_screen.rules.requests import AreaEffect, AttackRequest, HealingRequest, TargetOptions
from gm_screen.rules.views import Outcome, ResolvedAttack
from gm_screen.services.combat import attacks
from gm_screen.services.features import interpreter, wards
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy

_PAST_ARMOUR = {"unarmoured": True, "unprotected": True}


def leading_damage(steps: Steps) -> list[DamageStep]:
    """The damage steps at the head of a list, which are one hit."""
    same = takewhile(lambda each: isinstance(each, DamageStep) and each.to == steps[0].to, steps)
    return [each for each in same if isinstance(each, DamageStep)]


def _parts(use: Use, steps: Sequence[DamageStep], save: Save | None = None) -> tuple[DamagePart, ...]:
    return tuple(DamagePart(use.dice(each.amount), each.type, save) for each in steps)


def area_of(use: Use, steps: Sequence[DamageStep]) -> AreaEffect:
    # Beside an attack, `damage` is the name of the weapon's roll.
    roll = "extra" if use.in_entry else "damage"
    return AreaEffect(
        _parts(use, steps),
        magic=use.is_magic,
        slot=use.slot,
        spares=any(each.spares for each in steps),
        roll=roll,
    )


def roll(use: Use, area: AreaEffect, target_id: int) -> list[int]:
    if area.parts not in use.rolled:
        source, target = use.owner.creature, use.work.actor(target_id)
        # What a condition does to its bearer is the GM's to roll.
        source = replace(source, own_dice=False) if use.condition and target_id == use.owner_id else source
        use.rolled[area.parts] = use.work.rules.roll_area_effect(source, area, target, use.work.roller)
    return use.rolled[area.parts]


def _absorbed(area: AreaEffect, target: Actor) -> list[bool]:
    return [modifiers.defences(target, spells.as_attack(area), each.type).absorbs for each in area.parts]


def _absorb(work: WorkingCopy, target: Actor, amount: int) -> None:
    work.roller.log("absorbs", who=target.name)
    work.put(
        work.rules.cure(target, target, HealingRequest("converted", dice=Dice(modifier=amount)), work.roller)
    )


def absorb_hit(
    work: WorkingCopy, attacker: Actor, target_id: int, request: AttackRequest, outcome: Outcome
) -> None:
    """Roll those parts of a hit's damage that heal its target, and heal it."""
    target = work.actor(target_id)
    if not target.is_hurt or target.is_dead or Selector.TAKEN not in target.active.modifiers:
        return
    where = attacks.context_for(work.fight, target_id)
    swung, _facts = common_attacks.as_swung(attacker, target, request, request.switches, where)
    dice = swung.dice.plus(swung.modifier.total)
    parts = tuple(
        DamagePart(
            Dice(each.dice.times(1 + (outcome is Outcome.CRITICAL)).groups, each.dice.modifier), each.type
        )
        for each in (DamagePart(dice, swung.damage_type), *swung.extras)
        if modifiers.defences(target, swung, each.type or swung.damage_type).absorbs
    )
    if parts:
        area = AreaEffect(parts, roll="dice")
        _absorb(work, target, sum(work.rules.roll_area_effect(attacker.creature, area, target, work.roller)))


def share_loss(use: Use, target: Actor) -> None:
    work = use.work
    if use.lost and target.creature.id != use.owner_id:
        attacks.settle_harm(work, target, work.rules.hurt(target, use.lost, work.roller))


def is_immune(use: Use, steps: Sequence[DamageStep], target: Actor) -> bool:
    area = area_of(use, steps)
    return use.work.rules.is_immune(target, area) and not any(_absorbed(area, target))


def damage(use: Use, steps: Sequence[DamageStep], target_id: int, share: Share = Share.ALL) -> None:
    if steps and not use.work.actor(target_id).is_dead:
        options = use.options(target_id)
        if all(each.past_armour for each in steps):
            options = replace(options, switches=_PAST_ARMOUR | dict(options.switches))
        elif all(each.past_worn_armour for each in steps):
            options = replace(options, switches={"unarmoured": True, **options.switches})
        is_halved = steps[0].arcs and target_id != next(iter(use.targets), target_id)
        _suffer(use, area_of(use, steps), target_id, share, options, is_halved=is_halved)


def _suffer(
    use: Use,
    area: AreaEffect,
    target_id: int,
    share: Share,
    options: TargetOptions,
    *,
    is_halved: bool = False,
) -> None:
    work, target, use.lost = use.work, use.work.actor(target_id), 0
    situation = Situation(facts_of(spells.as_attack(area)), use.owner)
    is_special = Selector.TAKEN in target.active.modifiers
    absorbed = _absorbed(area, target) if is_special else []
    chance = modifiers.greatest(target, Selector.TAKEN, Mode.MISS, situation).value if is_special else 0
    if any(absorbed):
        amounts = share.of(roll(use, area, target_id))
        _absorb(work, target, sum(each for each, heals in zip(amounts, absorbed, strict=True) if heals))
        target = work.actor(target_id)
    if absorbed and all(absorbed):
        return
    if work.rules.is_immune(target, area):
        work.roller.log("is-immune", who=target.name)
    elif not common_attacks.is_foiled(use.owner.creature, target, chance, work.roller):
        rolled = roll(use, area, target_id)
        rolled = damage_parts.halve(rolled) if is_halved else rolled
        after = work.rules.take_damage(target, area, rolled, share, options, work.roller)
        use.lost = attacks.settle_harm(work, target, after, situation)


def _shared_out(use: Use, count: Amount, target_ids: Sequence[int]) -> list[int]:
    shots = max(1, use.number(count, "count"))
    if count != 1 and len(target_ids) > shots:
        raise Refusal("too-many-targets", attack=use.feature.name, n=shots)
    return list(islice(cycle(target_ids), max(min(shots, limits.ATTACKS), len(target_ids))))


def missiles(use: Use, step: MissilesStep, target_ids: Sequence[int]) -> None:
    order = _shared_out(use, step.count, target_ids)
    use.end_entry()
    for target_id, count in Counter(order).items():
        volley = DamagePart(use.dice(step.amount).times(count), step.type)
        use.work.roller.about_id = target_id
        use.rolled.clear()
        wards.offer_against_missiles(use, target_id)
        area = AreaEffect((volley,), magic=use.is_magic, missiles=True, slot=use.slot)
        _suffer(use, area, target_id, Share.ALL, use.options(target_id))
        use.end_entry(target_id)


def _spell_attack(use: Use, step: AttackStep, target_id: int) -> tuple[ResolvedAttack, Steps]:
    """The attack with the damage at the head of `on_hit`, and the steps that are left."""
    head, save, rest = step.on_hit, None, step.on_hit[len(leading_damage(step.on_hit)) :]
    first = head[0] if head else None
    if (
        isinstance(first, SaveStep)
        and not (first.when or first.on_success)
        and len(leading_damage(first.on_failure)) == len(first.on_failure) == 1
    ):
        head, save, rest = first.on_failure, Save(first.ability, use.dc(first.dc), first.half), head[1:]
    steps = [each for each in leading_damage(head) if use.holds(each.when, target_id)]
    own, *extras = _parts(use, steps, save) or (DamagePart(Dice()),)
    # The caster's modifier is a modifier, and no part of the dice that are converted.
    adds_modifier = steps and any(each.per == "mod" for each in terms_of(steps[0].amount))
    added = use.owner.casting_ability() if adds_modifier else Term("", 0)
    own = replace(own, dice=own.dice.plus(-added.value))
    attack = spells.spell_attack(
        use.feature.name, own, use.stats(ranged=step.ranged).attack, ranged=step.ranged
    )
    if step.as_weapon:
        others = (each for each in attack.bonus.terms if each.code not in ABILITIES)
        aim = use.owner.casting_ability() if step.as_weapon == "mod" else use.owner.ability(step.as_weapon)
        bonus = Breakdown.of(*others, aim)
        attack = replace(attack, bonus=bonus, qualities=attack.qualities - {"touch"})
    return replace(attack, modifier=Breakdown.of(added), extras=tuple(extras), slot=use.slot), rest


def attack(use: Use, step: AttackStep, target_ids: Sequence[int]) -> None:
    work, owner_id = use.work, use.owner_id
    assert owner_id is not None
    place = use.owner.attack_place(step.attack) if step.attack else 0
    if place is None:
        raise Refusal(
            "unknown-attack",
            who=use.owner.name,
            text=step.attack,
            choices=", ".join(each.name for each in use.owner.attacks),
        )
    order = _shared_out(use, step.count, target_ids)
    if use.in_entry and step.attack:
        # A further attack, as after a pounce, is logged after the one that led to it.
        work.end_entry(target_ids[0], owner_id)
    use.end_entry()
    for number, aimed_at in enumerate(order):
        # A ray meant for one who has just fallen goes to the next of the targets.
        standing = (each for each in (aimed_at, *target_ids) if not work.actor(each).is_dead)
        target_id = next(standing, None)
        if target_id is None or (number and use.owner.incapacity):
            break
        if target_id == owner_id and use.is_triggered:
            continue
        ray, on_hit = (None, step.on_hit) if step.attack else _spell_attack(use, step, target_id)
        options, work.roller.about_id = use.options(target_id), target_id
        request = AttackRequest(
            place, switches=options.switches, cover=options.cover, bonus=options.bonus, spell=ray
        )
        attacks.attack(
            work, owner_id, target_id, request, partial(_follow, use, on_hit, step.on_miss, target_id)
        )


def _follow(
    use: Use, on_hit: Steps, on_miss: Steps, target_id: int, outcome: Outcome, situation: Situation
) -> None:
    after = replace(
        use, facts=situation.facts, lost=situation.lost, in_entry=True, is_triggered=True, rolled={}
    )
    interpreter.run_on(after, on_miss if outcome is Outcome.MISS else on_hit, target_id)
    use.lost = after.lost
