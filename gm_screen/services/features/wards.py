"""Stops an attack or a spell before it lands: by a save to attack at all, a decoy or a counterspell."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import Condition, Until
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import (
    NAMED,
    Activation,
    ApplyStep,
    CancelStep,
    DecoyStep,
    Effect,
    Link,
    Trigger,
)
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.messages import message
from gm_screen.domain.rolls import Advantage
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import attacks, harm, resources, skills
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import Situation, facts_of, switch_facts
from gm_screen.rules.requests import AttackRequest
from gm_screen.services.features import charges, triggers
from gm_screen.services.features.use import Incoming, Use
from gm_screen.services.working_copy import WorkingCopy

_DELAYED = NAMED + "Unfinished spell"
_TO_FINISH = Effect(
    marker=True,
    gist=(
        "Cast it again to finish it; that costs no slot.",
        "Rzuć go ponownie, by go dokończyć; nie zużywa to komórki.",
    ),
)


def _stops(
    work: WorkingCopy, owner_id: int, trigger: Trigger, situation: Situation, incoming: Incoming
) -> bool:
    found = work.actor(owner_id).triggered(trigger)
    return any(triggers.play(work, owner_id, each, situation, incoming=incoming) for each in found)


def stops_attack(work: WorkingCopy, attacker_id: int, target_id: int, request: AttackRequest) -> bool:
    """Play what an attack must get past before it is rolled. Return whether the attack is over."""
    attacker, target = work.actor(attacker_id), work.actor(target_id)
    if not target.triggered(Trigger.THREATENED):
        return False
    attacks.remind(
        (*attacks.validate_attack(attacker, target, request), *attacks.hindered(attacker)), work.roller
    )
    situation, incoming = Situation(facts_of(attacks.wielded(attacker, request)), attacker), Incoming(request)
    return _stops(work, target_id, Trigger.THREATENED, situation, incoming)


def stops_spell(use: Use, target: Actor, *, is_aimed: bool) -> bool:
    """Whether a ward keeps a spell from a target. One that `is_aimed` has neither an area nor an attack."""
    level = use.spell.level if use.spell else use.condition.slot if use.condition else None
    if level is None:
        return False
    inside = {(each.id, each.source_id) for each in use.owner.state.conditions}
    for each in target.state.conditions:
        most = each.effect and each.effect.stops_spells
        if most and level <= dice_of(most).modifier and (each.id, each.source_id) not in inside:
            use.work.roller.log("spell-stopped", who=target.name, term=each.id)
            return True
    if not (use.spell and is_aimed) or target.creature.side == use.owner.creature.side:
        return False
    incoming = Incoming(spell=use.feature.name, slot=use.slot)
    situation = use.situation(use.owner_id)
    return _stops(use.work, target.creature.id, Trigger.THREATENED, situation, incoming)


def interrupts(use: Use) -> bool:
    """Play what may stop a spell that has been paid for. Return whether anything did."""
    work, caster = use.work, use.owner
    situation, incoming = use.situation(None), Incoming(spell=use.feature.name, slot=use.slot)
    enemies = (
        each
        for each in (
            map(work.creatures.__getitem__, work.fight.ids) if work.fight else work.creatures.values()
        )
        if each.side != caster.creature.side
        and (work.fight or each.state.conditions)
        and (each.sheet.spells or triggers.may_have(each, Trigger.SEES_CASTING))
    )
    seen = replace(situation, other=caster)
    if any(_stops(work, each.id, Trigger.SEES_CASTING, seen, incoming) for each in list(enemies)):
        return True
    takes_action = use.feature.activation in (None, Activation.ACTION)
    return bool(work.fight and takes_action) and _stops(
        work, caster.creature.id, Trigger.CASTING, situation, incoming
    )


def unfinished(caster: Actor, spell: str) -> Condition | None:
    """The condition that marks this spell as begun and paid for on an earlier turn."""
    return next(
        (each for each in caster.state.conditions if (each.id, each.spell) == (_DELAYED, spell)), None
    )


def cancel(use: Use, step: CancelStep, target: Actor) -> None:
    work, incoming = use.work, use.incoming
    if incoming is None:
        return
    if step.how == "counter" and not _counters(use, incoming.slot):
        work.roller.log("spell-holds", attack=incoming.spell, dc=10 + incoming.slot)
        return
    use.succeeds = True
    if incoming.attack:
        work.roller.log("attack-stopped", who=target.name, target=use.owner.name)
    elif step.how == "delay":
        work.roller.log("spell-delayed", attack=incoming.spell)
        waiting = Condition(_DELAYED, None, False, Until.END, target.creature.id, target.name, _TO_FINISH)
        work.put(
            target.add_condition(replace(waiting, spell=incoming.spell, slot=incoming.slot, link=Link.NONE))
        )
    else:
        work.roller.log("spell-fails", attack=incoming.spell)


def _counters(use: Use, level: int) -> bool:
    if level <= (use.condition.slot or 0 if use.condition else use.slot):
        return True
    roller, owner, dc = use.work.roller, use.owner, 10 + level
    check = skills.ability_check(owner, owner.casting_ability().code)
    total = roller.check("check", owner.creature, check.bonus, check.edge, harm.against(dc), check.dice).total
    return roller.mark_result(total >= dc)


def decoy(use: Use, step: DecoyStep, attacker: Actor) -> None:
    work, owner, images = use.work, use.owner, charges.borne_as(use.owner, use.condition)
    request = use.incoming.attack if use.incoming else None
    if request is None or images is None or not images.charges or attacker.flag(Flag.BLIND):
        return
    die = step.die or images.charges + 1
    least = 1 + die - round(die * images.charges / (images.charges + 1))
    note = message("decoy-from", n=least)
    if work.roller.roll("decoy", owner.creature, Dice.of(1, die), note=note).total < least:
        work.roller.log("finds-the-real-one", who=attacker.name)
        return
    use.succeeds, swung = True, attacks.wielded(attacker, request)
    hits = _hits_decoy(work, attacker, owner, request)
    work.roller.log("hits-decoy" if hits else "misses-decoy", who=attacker.name, attack=swung.name)
    charges.change(work, owner.creature.id, images, -hits)
    attacker = attacks.after_attack(attacker, request) if work.fight else attacker
    work.put(attacker if request.spell else resources.spend_if_counted(attacker, work.roller, swung.name))
    made = Situation(facts_of(swung), work.actor(owner.creature.id), swung)
    triggers.fire(work, attacker.creature.id, Trigger.ATTACKS, made, in_entry=True)


def _hits_decoy(work: WorkingCopy, attacker: Actor, owner: Actor, request: AttackRequest) -> bool:
    """Roll against 10 and the owner's Dex: a decoy has no armour, and does not defend itself."""
    swung, guard = attacks.wielded(attacker, request), 10 + owner.ability("dex").value
    situation = Situation(facts_of(swung).union(switch_facts(request.switches)), owner, swung)
    bonus: Breakdown = attacker.attack_bonus(swung, situation).plus(
        Term("iterative", request.iterative), Term("situation", request.bonus)
    )
    own, on = modifiers.advantage(attacker, Selector.ATTACK, situation), request.switches.get
    edge = Advantage(
        own.better + ("advantage",) * on("advantage", False),
        own.worse + ("disadvantage",) * on("disadvantage", False),
    )
    luck = modifiers.extra_dice(attacker, Selector.ATTACK, situation)
    roll = work.roller.check(
        "attack", attacker.creature, bonus, edge, message("against-decoy", n=guard), luck
    )
    hits = roll.die == 20 or (roll.die != 1 and roll.total >= guard)
    work.roller.verdict("hit" if hits else "miss")
    return hits


def offer_against_missiles(use: Use, target_id: int) -> None:
    """Offer the target those of its reactions to a hit that also stop missiles, as Shield does."""
    work, target = use.work, use.work.actor(target_id)
    for held in (
        target.triggered(Trigger.TARGETED) if work.fight and not target.flag(Flag.STOPS_MISSILES) else ()
    ):
        given = (each.effect for each in held.feature.steps if isinstance(each, ApplyStep))
        effects = (target.edition.conditions[each] if isinstance(each, str) else each for each in given)
        if any(Flag.STOPS_MISSILES in each.flags for each in effects) and resources.can_pay(
            target, held.feature
        ):
            if work.roller.switch(held.feature, target.creature, on=not held.feature.optional):
                triggers.play(work, target_id, held, Situation(other=use.owner), in_entry=True, asked=True)
            else:
                work.roller.remind("remind-could-use", who=target.name, attack=held.feature.name)
