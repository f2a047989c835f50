"""Drains and restores abilities, levels, the maximum and exhaustion, by a step or by the GM's word."""

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import ABILITIES, Creature, DamagePart
from gm_screen.domain.features.amounts import Amount, terms_of
from gm_screen.domain.features.model import DrainStep, RestoreStep
from gm_screen.domain.lasting_harm import EXHAUSTION, LEVEL, MAXIMUM, Returns
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.rules import Rules
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import drain as rules
from gm_screen.rules.common import durations
from gm_screen.rules.requests import IN_AN_ATTACK, AreaEffect, SaveRequest
from gm_screen.services.features import triggers
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy

_AGAINST_DRAIN = frozenset(["against=energy-drain"])


def drainable(rule_set: Rules) -> tuple[str, ...]:
    """What `drain` can take under these rules."""
    counts_exhaustion = f"{EXHAUSTION}-1" in rule_set.edition.conditions
    return (*ABILITIES, LEVEL, MAXIMUM, *[EXHAUSTION] * counts_exhaustion)


def _who_rolls(use: Use) -> Creature:
    # What an affliction does to its bearer is the GM's to roll.
    return replace(use.owner.creature, own_dice=False) if use.condition else use.owner.creature


def rolled(use: Use, amount: Amount, name: str, note: Message | None = None, times: int = 1) -> int:
    dice, added = use.dice(amount).times(times).split()
    if not dice.groups:
        return dice.modifier
    return use.work.roller.roll(name, _who_rolls(use), dice, Breakdown.of(Term("bonus", added)), note).total


def _times(use: Use, step: DrainStep) -> int:
    """How many times a drain counts. A critical hit multiplies no poison or disease."""
    is_of_the_blow = step.to == "target" and {"poison", "disease"}.isdisjoint(use.feature.tags)
    is_critical = "critical" in use.facts and is_of_the_blow and step.of in (*ABILITIES, LEVEL)
    return use.work.rules.critical_drain if is_critical else 1


def _amount(use: Use, step: DrainStep, target: Actor) -> int:
    if step.amount == "":
        return use.lost if step.of == MAXIMUM else _times(use, step)
    if step.of != MAXIMUM or any(each.per == "lost" for each in terms_of(step.amount)):
        return rolled(use, step.amount, "drain", times=_times(use, step))
    # Hit points are converted, as damage is.
    area = AreaEffect((DamagePart(use.dice(step.amount)),), roll="drain")
    return sum(use.work.rules.roll_area_effect(_who_rolls(use), area, target, use.work.roller))


def play_drain(use: Use, step: DrainStep, target: Actor) -> None:
    work, affliction = use.work, use.condition if use.condition and use.condition.course else None
    if term := rules.immunity(target, step.of, permanent=step.permanent):
        work.roller.log("is-immune-to", who=target.name, term=term)
        return
    amount = _amount(use, step, target)
    returns = Returns.MAGIC if step.permanent else Returns(step.until) if step.until else None
    if returns is Returns.CURED and not affliction:
        returns = Returns.MAGIC
    origin = affliction.id if affliction and returns is Returns.CURED else ""
    dc = within(use.dc(step.dc), 1, limits.BONUS) if step.of == LEVEL else 0
    work.put(rules.lose(target, step.of, amount, work.roller, returns, origin, dc))
    if affliction:
        use.lost = amount


def play_restore(use: Use, step: RestoreStep, target: Actor) -> None:
    work = use.work
    figures = ABILITIES if step.of in ("ability", "abilities") else (step.of,)
    lost = {of: n for of in figures if (n := rules.restorable(target, of, permanent=step.permanent))}
    if not lost and use.feature.steps == (step,):
        work.roller.log("is-unaffected", who=target.name)
    if lost and step.of == "ability":
        lost = dict([max(lost.items(), key=lambda each: each[1])])
    most = rolled(use, step.amount, "dice") if lost and step.amount != "" else limits.AMOUNT
    for of in lost:
        target = rules.restore(target, of, most, work.roller, permanent=step.permanent)
    work.put(target)


def drain(
    work: WorkingCopy,
    creature_id: int,
    of: str,
    amount: int,
    *,
    permanent: bool = False,
    dc: int | None = None,
) -> None:
    """Take so much of a figure or, with a negative amount, give it back. `dc` is a negative level's save."""
    work.begin("drain")
    within(abs(amount), 1, limits.AMOUNT)
    if of not in drainable(work.rules):
        raise Refusal("unknown-option", text=of, choices=", ".join(drainable(work.rules)))
    if dc is not None and (of != LEVEL or permanent or amount < 0):
        raise Refusal("dc-needs-level")
    if amount < 0:
        work.put(_restored(work, work.actor(creature_id), of, -amount, permanent=permanent))
    else:
        actor = work.living(creature_id)
        if of in ABILITIES and actor.sheet.abilities[of] is None:
            raise Refusal("has-no-score", who=actor.name, term=of)
        if term := rules.immunity(actor, of, permanent=permanent):
            work.roller.remind("remind-immune", who=actor.name, term=term)
        returns, dc = (
            Returns.MAGIC if permanent else None,
            within(dc, 1, limits.BONUS) if dc is not None else 0,
        )
        work.put(rules.lose(actor, of, amount, work.roller, returns, dc=dc))
    work.end_entry(creature_id)


def _restored(work: WorkingCopy, actor: Actor, of: str, amount: int, *, permanent: bool) -> Actor:
    """The GM's word gives back the permanent too: last, unless `permanent` asks for it first."""
    if not rules.restorable(actor, of, permanent=True):
        raise Refusal("has-lost-none", who=actor.name, term=of if of in ABILITIES else f"damaged-{of}")
    first = 0 if permanent else min(amount, rules.restorable(actor, of, permanent=False))
    actor = rules.restore(actor, of, first, work.roller)
    return durations.settle_if_well(
        rules.restore(actor, of, amount - first, work.roller, permanent=True), work.roller
    )


def save_against_levels(work: WorkingCopy, creature_id: int) -> None:
    """Roll the save that comes a day after each negative level."""
    for dc in rules.awaiting_saves(work.actor(creature_id)):
        work.roller.log("feature-fires", who=work.actor(creature_id).name, attack="Negative level")
        asked = SaveRequest("con", dc, rolls=IN_AN_ATTACK, facts=_AGAINST_DRAIN)
        saved, _total = triggers.saving_throw(work, creature_id, asked)
        work.put(rules.settle_level(work.actor(creature_id), dc, work.roller, saved=saved))
        work.end_entry(creature_id, reversible=False)


def clear(work: WorkingCopy, creature_id: int, name: str) -> bool:
    """End the affliction or the lasting harm that has this id in the panels. Return whether there is one."""
    actor, (kind, _dash, of) = work.actor(creature_id), name.partition("-")
    lasting, roller = actor.state.lasting, work.roller
    if any(each.course and each.id == name for each in actor.state.conditions):
        after = durations.end_where(actor, lambda each: each.id == name, roller)
    elif name == f"{EXHAUSTION}-{lasting.exhaustion}":
        after = rules.set_exhaustion(actor.without(name), 0, roller)
    elif kind == "drained" and of in lasting.ability_drain:
        after = rules.restore(actor, of, lasting.ability_drain[of], roller, permanent=True)
    elif kind == "damaged" and of in lasting.amounts:
        after = rules.restore(actor, of, lasting.amounts[of], roller, permanent=of not in ABILITIES)
    else:
        return False
    work.put(after)
    work.end_entry(creature_id, reversible=False)
    return True
