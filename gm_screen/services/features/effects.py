"""The steps that heal, give and end conditions, decide a creature's fate, and summon."""

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import CONCENTRATING, GRAPPLED, Condition, Until
from gm_screen.domain.creature import FOES, PARTY, AlternateForm, Fate, Reach, Status
from gm_screen.domain.features.amounts import terms_of
from gm_screen.domain.features.model import (
    NAMED,
    ApplyStep,
    DispelStep,
    Effect,
    FateStep,
    HealStep,
    Link,
    RemoveStep,
    Trigger,
)
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import drain, durations, harm
from gm_screen.rules.features import binding
from gm_screen.rules.features.active import is_named
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.combat import attacks
from gm_screen.services.features import charges, summons
from gm_screen.services.features.use import Use

_AT_TURN_START = (Trigger.TURN_START, Trigger.AURA)
_AURAS = (Trigger.AURA, Trigger.AURA_END)
_AFTER_ENDING = (Trigger.ENDS, Trigger.EXPIRES)
RESTS = ("rest", "travel")
"""The labels of the actions in which hours pass."""
BANISHED = NAMED + "On another plane"
_ELSEWHERE = Effect(marker=True, gist=("It is marked as away.", "Jest oznaczony jako nieobecny."))


def concentrate(use: Use) -> None:
    """Begin to concentrate on the feature, and stop concentrating on any other."""
    work, caster = use.work, use.owner
    if caster.has(CONCENTRATING):
        work.roller.log("loses-concentration", who=caster.name)
        work.put(caster.without(CONCENTRATING))
        use.end_entry()
        work.end_unlinked()
    work.began_concentrating.add(caster.creature.id)
    # It is counted from the caster's next turn, so it outlasts what it keeps up.
    rounds = min(limits.ROUNDS, use.concentration + 1)
    work.put(use.owner.add_condition(Condition(CONCENTRATING, rounds, spell=use.feature.name)))


def heal(use: Use, step: HealStep, target: Actor) -> None:
    work, roller, healer = use.work, use.work.roller, use.owner
    if step.how == "injuries":
        for part in target.injuries:
            roller.log("injury-heals", who=target.name, term=part)
        work.put(target.with_state(injuries=()))
        return
    kind = {"cure": "spell", "full": "dice"}.get(step.how, step.how)
    if any(each.per == "lost" for each in terms_of(step.amount)):
        kind = "converted"
    level = use.slot if work.rules.higher_slots or use.spell is None else use.spell.level
    roll = "regeneration" if use.is_triggered else "dice"
    request = HealingRequest(kind, level, use.dice(step.amount), use.caster_level, roll)
    is_harmed = kind == "spell" and target.harmed_by_cures
    if kind != "temporary" and (blocker := target.flag(Flag.NO_HEALING)):
        roller.log("cannot-be-healed", who=target.name, term=blocker)
    elif kind != "temporary" and not (target.needs_healing or is_harmed):
        does = [each for each in use.feature.steps if use.holds(each.when, target.creature.id)]
        if does == [step] and len(use.targets) == 1 and not use.is_triggered:
            raise Refusal("is-unhurt", who=target.name)
    elif step.how == "full":
        work.put(work.rules.heal(target, target.state.damage + target.state.nonlethal, roller))
    elif kind == "spell" or request.dice.highest > 0:
        if not use.is_triggered and kind in work.rules.remedies:
            roller.log(f"cures-by-{kind}", by=healer.name, who=target.name, n=level, dice=str(request.dice))
        work.put(work.rules.cure(target, healer, request, roller))


def _id_of(use: Use, step: ApplyStep) -> str:
    return step.effect if isinstance(step.effect, str) else NAMED + (step.effect.name or use.feature.name)


def immunity(use: Use, step: ApplyStep, target: Actor) -> str:
    """What the target is immune to, if that stops the whole of the condition."""
    if isinstance(step.effect, str):
        return target.immunity([step.effect])
    is_only_a_name = step.effect.implies and not (step.effect.modifiers or step.effect.features)
    implied = [target.immunity([each]) for each in step.effect.implies] if is_only_a_name else [""]
    return target.immunity(step.effect.tags) or (implied[0] if all(implied) else "")


def _link(use: Use, step: ApplyStep) -> Link:
    if step.link or step.effect == GRAPPLED:
        return step.link or Link.HOLD
    is_kept_up = use.concentration or (
        use.condition and use.condition.link is Link.CONCENTRATION and use.condition.source_id == use.owner_id
    )
    return Link.CONCENTRATION if is_kept_up and (step.rounds or step.until == "rest") else Link.NONE


def _is_over_at_once(use: Use, step: ApplyStep) -> bool:
    """Whether the aftermath of a condition has no turn to wait for, or has passed in the same rest."""
    if use.feature.trigger not in _AFTER_ENDING or use.work.fight:
        return False
    return "-" in step.until or (use.work.label in RESTS and bool(step.rounds or step.until))


def _rounds(use: Use, step: ApplyStep) -> int | None:
    """An amount that comes to nothing at this slot sets no limit."""
    if not step.rounds or (
        use.slot and "slot" in {t.per for t in terms_of(step.rounds)} and not use.dice(step.rounds).highest
    ):
        return None
    return max(1, min(limits.ROUNDS, use.number(step.rounds, "rounds")))


def apply(use: Use, step: ApplyStep, target: Actor) -> None:
    work, scale, edition, save = use.work, use.scale(), use.work.rules.edition, use.save
    if immune := immunity(use, step, target):
        work.roller.log("is-immune-to", who=target.name, term=immune)
        return
    if _is_over_at_once(use, step):
        return
    if isinstance(step.effect, str):
        effect = binding.of_edition(step.effect, edition, scale)
    else:
        effect = binding.bound(step.effect, scale, use.dc(), on_giver=target.creature.id == use.owner_id)
        effect = msgspec.structs.replace(
            effect, implies=tuple(each for each in effect.implies if not target.immunity([each]))
        )
    whose, _dash, moment = step.until.rpartition("-")
    waits_for = (use.owner if whose == "self" else target) if whose else None
    rounds = _rounds(use, step)
    is_own_turn = work.fight is not None and work.fight.active_id == target.creature.id
    has_dc = step.save_ends or (step.escape and (step.dc or step.effect != GRAPPLED))
    link = _link(use, step)
    # What a condition's own feature gives comes from that condition's source.
    is_handed_on = use.condition is not None and target.creature.id == use.owner_id
    condition = Condition(
        _id_of(use, step),
        rounds,
        bool(rounds) and is_own_turn and use.feature.trigger in _AT_TURN_START,
        Until.NIGHT if moment == "rest" else Until(moment),
        waits_for.creature.id if waits_for else None,
        waits_for.name if waits_for else "",
        effect,
        use.condition.source_id if use.condition and is_handed_on else use.owner_id,
        link=link,
        origin=use.feature.name,
        slot=use.slot if use.spell else use.condition.slot if use.condition else None,
        caster_level=scale.level if use.spell or not use.condition else use.condition.caster_level,
        also=step.also,
        tags=use.feature.tags,
        dc=use.dc(step.dc or (save.dc if save else "")) if has_dc else 0,
        save=save.ability if save and step.save_ends else "",
        save_ends=step.save_ends,
        ends_on=step.ends_on,
        escape=step.escape,
        safe_after=bool(save and save.safe_after and step.save_ends),
        fades=step.fades,
    )
    if step.charges != "":
        condition = charges.with_charges(condition, use.number(step.charges, "count"))
        # A fresh count takes the place of what is left of an old one.
        others = (
            c for c in target.state.conditions if (c.id, c.source_id) != (condition.id, condition.source_id)
        )
        target = target.with_state(conditions=tuple(others))
    bearer = _with_reach(use, harm.afflict(target, condition, work.roller), effect)
    if target.health <= 0 and bearer.max_health > target.max_health:
        # A higher maximum is as much more health, which brings the dying round.
        gained = bearer.max_health - target.max_health
        bearer = work.rules.corrected(bearer, "health", target.health + gained)
        harm.log_status(target, bearer, work.roller)
    if effect and effect.form:
        monster = summons.monster_named(work, use.option or effect.form, use.language)
        work.roller.log("takes-form", who=bearer.name, text=monster.name)
        shaped = bearer.shaped(AlternateForm(monster.name, monster.sheet))
        bearer = drain.with_new_scores(bearer, shaped, work.roller)
    work.put(bearer)


def _with_reach(use: Use, bearer: Actor, effect: Effect | None) -> Actor:
    """Mark those at whom a zone was cast as standing in it."""
    auras = [each.id for each in (effect.features if effect else ()) if each.trigger in _AURAS]
    if not auras:
        return bearer
    kept = (each for each in bearer.state.reach if each.feature not in auras)
    inside = (Reach(aura, each, True) for aura in auras for each in use.targets if each != bearer.creature.id)
    return bearer.with_state(reach=(*kept, *inside))


def remove(use: Use, step: RemoveStep, target: Actor) -> None:
    if step.effects:
        over = [
            each
            for name in step.effects
            for each in target.state.conditions
            if is_named(each, name, target.edition)
        ]
        over = [each for each in over if not step.only_one or each.id == over[0].id]
    else:
        own = use.condition and (use.condition.id, use.condition.source_id)
        over = [each for each in target.state.conditions if (each.id, each.source_id) == own]
    target = durations.end_where(target, over.__contains__, use.work.roller)
    if "polymorph" in step.effects and target.state.form:
        target = durations.leave_form(target, use.work.roller)
    use.work.put(target)
    if step.effects and not over and len(use.feature.steps) == 1:
        use.work.roller.log("is-unaffected", who=target.name)


def dispel(use: Use, step: DispelStep, target: Actor) -> None:
    roller, caster = use.work.roller, use.owner
    spells = {
        (each.origin, each.source_id): each for each in target.state.conditions if each.slot is not None
    }
    if not spells:
        roller.log("is-unaffected", who=target.name)
    for spell, one in spells.items():
        if step.most_level:
            dc, bonus = 11 + one.caster_level, Term("caster_level", min(step.most_level, use.scale().level))
        else:
            dc, bonus = 10 + (one.slot or 0), caster.casting_ability()
        is_sure = not step.most_level and (one.slot or 0) <= use.slot
        if is_sure or roller.mark_result(
            roller.check("check", caster.creature, Breakdown.of(bonus), note=harm.against(dc)).total >= dc
        ):
            over = [each for each in target.state.conditions if (each.origin, each.source_id) == spell]
            target = durations.end_where(target, over.__contains__, roller)
        else:
            roller.log("spell-holds", attack=one.origin, dc=dc)
    use.work.put(target)


def decide_fate(use: Use, step: FateStep, target: Actor) -> None:
    work, rules, after = use.work, use.work.rules, target
    if step.fate == "zero" and target.health > 0:
        amount = target.health + target.state.temporary
        use.lost = attacks.settle_harm(
            work, target, rules.hurt(target, amount, work.roller), use.situation(use.owner_id)
        )
        return
    if step.fate == "dead" and not target.is_dead:
        after = target.with_state(
            damage=max(target.state.damage, target.max_health), fate=Fate.DEAD, conditions=()
        )
    elif step.fate == "banished" and not target.is_dead:
        work.roller.log("is-banished", who=target.name)
        gone = Condition(BANISHED, effect=_ELSEWHERE, link=Link.NONE, origin=use.feature.name)
        after = target.of(replace(target.add_condition(gone).creature, away=True))
    elif step.fate == "stable" and target.status is Status.DYING:
        after = rules.corrected(target, "state", Status.STABLE)
    elif step.fate == "one" and use.feature.trigger is Trigger.DROPPED:
        use.succeeds = True
        work.roller.log("stays-up", who=target.name)
    elif step.fate == "one" and (target.is_dead or target.health <= 0):
        after = rules.corrected(drain.fit_to_live(target), "health", 1)
    harm.log_status(target, after, work.roller)
    work.put(after)


def defect(use: Use, target: Actor) -> None:
    use.work.roller.log("changes-sides", who=target.name)
    use.work.update(replace(target.creature, side=FOES if target.creature.side == PARTY else PARTY))
