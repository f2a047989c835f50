"""One attack: the roll, the defence dice, the pool, and the called shots that we add to these rules."""

from dataclasses import dataclass, replace
from functools import partial

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import Until
from gm_screen.domain.creature import DamagePart, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.common import attacks, damage_parts, harm, modifiers, resources
from gm_screen.rules.levels import arithmetic, damage, defence, defence_ai, saves, tables, wounds
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import AttackRequest, CombatContext, TargetOptions
from gm_screen.rules.views import AttackResult, Outcome, ResolvedAttack

SWITCHES = (
    "advantage", "disadvantage", "sneak", "invisible", "unarmoured", "unsoaked", "past-shield",
    "sure-critical", "thrown", "other-hand", "anyway", "nonlethal", "shield-spell",
    *attacks.SHARED_SWITCHES, *attacks.QUALITY_SWITCHES,
)  # fmt: skip
ROLLS = (
    "attack",
    "spend",
    "defence",
    "damage",
    "extra",
    "armour",
    "soak",
    "save",
    "save-spend",
    "save-defence",
    "boon",
    "concentration",
    "concentration-spend",
    "concentration-defence",
    "opposed",
    "resist",
)
_SHIELD = "shield-spell"
_MOST_SMITE = 5
_MUCH_LARGER = 2
_ON_INJURY = {"leg": ("prone", None), "head": ("stunned", 1)}


def switches(
    attacker: LevelsActor, target: LevelsActor, request: AttackRequest, combat: CombatContext
) -> dict[str, bool]:
    attack = attacks.wielded(attacker, request)
    offered = {"advantage": False, "disadvantage": False, **attacks.common_switches(attacker, target, attack)}
    offered["unsoaked"] = False
    if "thrown" in attack.tags:
        offered["thrown"] = attack.ranged or "hurled" in attack.tags
    is_ranged = request.switches.get("thrown", offered.get("thrown", attack.ranged))
    if target.shield and target.shield.flimsy:
        offered["past-shield"] = attacker.size_rank - target.size_rank >= _MUCH_LARGER
    if _is_helpless(target):
        offered["sure-critical"] = not is_ranged
    elif request.manoeuvre == "coup-de-grace":
        offered["anyway"] = False
    if _can_cast_shield(target):
        offered[_SHIELD] = False
    if not is_ranged:
        offered["nonlethal"] = False
    return offered


def aim_penalties(target: LevelsActor, request: AttackRequest) -> dict[str, int]:
    return tables.AIM_PENALTY


@dataclass(frozen=True, slots=True)
class AttackPlan:
    """All that is known of an attack before its first roll."""

    swung: ResolvedAttack
    on: frozenset[str]
    """The switches that are on."""
    reminders: tuple[Message, ...]
    bonus: Breakdown
    edge: Advantage
    luck: tuple[tuple[str, Dice], ...]
    ac: Breakdown
    """Before any dice add to it."""
    offers: tuple[str, ...]
    """What the target may do besides spending dice."""


def plan_of(
    attacker: LevelsActor, target: LevelsActor, request: AttackRequest, combat: CombatContext
) -> AttackPlan:
    reminders = attacks.validate_attack(attacker, target, request)
    if len(request.aims) > 1:
        raise Refusal("one-aim-only")
    for name, affliction in attacker.afflictions():
        if not affliction.acts or name == "surprised":
            reminders.append(message("remind-condition", who=attacker.name, term=name))
    situation = {**switches(attacker, target, request, combat), **request.switches}
    on = frozenset(name for name, is_on in situation.items() if is_on)
    swung = _as_swung(attacker, target, request, situation)
    bonus, edge, ac = to_hit(attacker, target, swung, request, on)
    offers = (_SHIELD,) * _can_cast_shield(target)
    return AttackPlan(swung, on, tuple(reminders), bonus, edge, attacker.boon_dice("attack"), ac, offers)


def attack(
    attacker: LevelsActor, target: LevelsActor, request: AttackRequest, combat: CombatContext, roller: Roller
) -> AttackResult[LevelsActor]:
    plan = attacker.memoized_pair(target, plan_of, request, combat)
    swung, on = plan.swung, plan.on
    attacks.remind(plan.reminders, roller)
    attacker = attacks.after_attack(attacker, request)
    if request.manoeuvre in ("trip", "disarm"):
        return AttackResult(attacker, _contest(attacker, target, swung, request, on, roller), Outcome.MISS)

    if request.manoeuvre:
        if not (_is_helpless(target) or "anyway" in on):
            raise Refusal("not-helpless", who=target.name)
        roller.log("deals-coup-de-grace", who=attacker.name, target=target.name)
        margin, outcome = 0, Outcome.CRITICAL
    else:
        target, margin, outcome = _roll_to_hit(attacker, target, plan, request, combat, roller)
    if outcome is Outcome.MISS:
        return AttackResult(attacker, target, outcome)
    if "smite" in on:
        attacker = resources.spend_slot(attacker, request.slot, roller)
    critical = outcome is Outcome.CRITICAL
    parts = damage.parts_to_roll(attacker, target, swung, margin, critical)
    if not parts and (swung.dice.highest > 0 or swung.extras):
        roller.log("is-immune", who=target.name)
    else:
        target = _land(attacker, target, parts, request, on, combat, roller, critical=critical)
    return AttackResult(attacker, target, outcome)


def _is_helpless(actor: LevelsActor) -> bool:
    return any(each.helpless for _, each in actor.afflictions())


def _as_swung(
    attacker: LevelsActor, target: LevelsActor, request: AttackRequest, situation: dict[str, bool]
) -> ResolvedAttack:
    swung = attacks.as_swung(attacker, request, situation)
    sneak = [DamagePart(Dice.of(attacker.sneak_dice.total, 6))] if situation.get("sneak") else []
    radiance = min(_MOST_SMITE, 1 + request.slot) + (target.sheet.type in ("fiend", "undead"))
    smite = [DamagePart(Dice.of(radiance, 8), "radiant")] if situation.get("smite") else []
    return replace(swung, extras=(*sneak, *swung.extras, *smite))


def _attack_bonus(attacker: LevelsActor, swung: ResolvedAttack, request: AttackRequest) -> Breakdown:
    aims = (Term(aim, tables.AIM_PENALTY[unsided(aim)]) for aim in request.aims)
    return attacker.attack_bonus(swung).plus(*aims, Term("situation", request.bonus))


def to_hit(
    attacker: LevelsActor,
    target: LevelsActor,
    swung: ResolvedAttack,
    request: AttackRequest,
    on: frozenset[str],
) -> tuple[Breakdown, Advantage, Breakdown]:
    """The roll's bonus and edge, and the AC before any dice add to it."""
    ac = defence.ac_against(target, request.cover, ranged=swung.ranged, past_shield="past-shield" in on)
    return _attack_bonus(attacker, swung, request), _edge(attacker, target, swung, on), ac


def is_critical(die: int | None, on: frozenset[str]) -> bool:
    return die == 20 or "sure-critical" in on


def shielded(
    target: LevelsActor, on: frozenset[str], combat: CombatContext, roller: Roller
) -> tuple[LevelsActor, list[Term]]:
    """The target once it has met a hit with Shield, if it does, and what that adds to its AC."""
    if _SHIELD not in on or not target.acts or target.has(_SHIELD):
        return target, []
    target = _cast_shield(target, combat, roller)
    return target, [term for term in target.boon_terms("guard") if term.code == _SHIELD]


def _roll_to_hit(
    attacker: LevelsActor,
    target: LevelsActor,
    plan: AttackPlan,
    request: AttackRequest,
    combat: CombatContext,
    roller: Roller,
) -> tuple[LevelsActor, int, Outcome]:
    """Return the target after defending, the margin dice, and the outcome."""
    breakdown = plan.ac.plus(*modifiers.rolled(target, "guard", roller))
    ac, on = breakdown.total, plan.on
    roll = roller.check(
        "attack", attacker.creature, plan.bonus, plan.edge, message("against-ac", n=ac), plan.luck
    )
    roller.explain(breakdown)
    critical = is_critical(roll.die, on)
    hit = arithmetic.hits(roll.die, roll.total, ac)
    roller.verdict(("critical" if critical else "hit") if hit else "miss")
    if hit:
        target, shield = shielded(target, on, combat, roller)
        guard = Breakdown.of(Term("ac", ac), *shield)
        raised = guard.total
        if arithmetic.hits(roll.die, roll.total, raised):
            advise = partial(_advice, attacker, target, plan, roll.total - raised, roll.die)
            rolls = ("spend", "defence")
            target, raised = defence.spend_defence_dice(
                target, guard, advise, rolls, combat, roller, plan.offers
            )
        hit = arithmetic.hits(roll.die, roll.total, raised)
        if raised != ac:
            roller.verdict("still-hit" if hit else "miss")
        ac = raised
    outcome = (Outcome.CRITICAL if critical else Outcome.HIT) if hit else Outcome.MISS
    attacks.log_attack(attacker, target, request, outcome, roller)
    return target, arithmetic.margin_dice(roll.total, ac), outcome


def _advice(
    attacker: LevelsActor,
    target: LevelsActor,
    plan: AttackPlan,
    over: int,
    die: int | None,
    sides: int,
    most: int,
) -> int:
    parts = damage.parts_to_roll(attacker, target, plan.swung, 0, is_critical(die, plan.on))
    if not (parts and most):
        return 0
    threat = defence_ai.Threat(
        over,
        die == 20,
        sum(part.pool.total for part in parts),
        0 if "unarmoured" in plan.on else target.armour_dice.total,
        0 if "unsoaked" in plan.on else target.soak_dice.total,
        parts[0].resistant,
        parts[0].vulnerable,
        target.health + target.state.temporary,
        target.is_hurt,
    )
    return defence_ai.dice_for_hit(threat, sides, most)


def _can_cast_shield(actor: LevelsActor) -> bool:
    knows = _SHIELD in actor.sheet.traits or actor.levels_in("wizard") or actor.levels_in("sorcerer")
    busy = actor.state.reacted or actor.state.form or actor.has(_SHIELD) or actor.has("surprised")
    return bool(knows and actor.acts and not busy)


def _cast_shield(actor: LevelsActor, combat: CombatContext, roller: Roller) -> LevelsActor:
    """Outside a fight there is no next turn to end it, so there it ends with the attack."""
    shield = replace(
        modifiers.ready_made(actor.edition, _SHIELD),
        until=Until.START,
        until_id=actor.creature.id,
        until_name=actor.name,
    )
    roller.log("casts-shield", who=actor.name)
    return resources.spend_slot(actor, 1, roller).add_condition(shield).with_state(reacted=combat.in_fight)


def _contest(
    attacker: LevelsActor,
    target: LevelsActor,
    swung: ResolvedAttack,
    request: AttackRequest,
    on: frozenset[str],
    roller: Roller,
) -> LevelsActor:
    """Str, or to disarm the attack roll, against the better of Str and Dex. A tie changes nothing."""
    tripping = request.manoeuvre == "trip"
    roller.log("tries-to-trip" if tripping else "tries-to-disarm", who=attacker.name, target=target.name)
    if target.acts:
        if tripping:
            options = TargetOptions(switches=dict.fromkeys(on, True), bonus=request.bonus)
            bonus, edge = saves.ability_check(attacker, "str", options)
        else:
            bonus, edge = _attack_bonus(attacker, swung, request), _edge(attacker, target, swung, on)
        attempt = roller.check(
            "opposed", attacker.creature, bonus, edge, message("to-trip" if tripping else "to-disarm")
        )
        footing = target.best_ability("str", "dex")
        answer = roller.check(
            "resist", target.creature, Breakdown.of(footing), target.check_advantage(footing.code)
        )
        if roller.mark_result(answer.total >= attempt.total):
            roller.log("keeps-footing" if tripping else "keeps-hold", who=target.name)
            return target
    return harm.inflict(target, "prone" if tripping else "disarmed", None, roller)


def _edge(
    attacker: LevelsActor, target: LevelsActor, attack: ResolvedAttack, on: frozenset[str]
) -> Advantage:
    better: list[str] = [name for name in ("advantage", "invisible") if name in on]
    worse = [*attacker.attack_hindrances(attack), *(["disadvantage"] if "disadvantage" in on else [])]
    if any(each.exposed for _, each in target.afflictions()):
        better.append("target-exposed")
    if "prone" in target.conditions or not target.is_conscious:
        (worse if attack.ranged else better).append("target-prone")
    if target.has("invisible"):
        worse.append("target-unseen")
    return Advantage(tuple(better), tuple(worse))


def _land(
    attacker: LevelsActor,
    target: LevelsActor,
    parts: list[damage.Part],
    request: AttackRequest,
    on: frozenset[str],
    combat: CombatContext,
    roller: Roller,
    *,
    critical: bool,
) -> LevelsActor:
    amounts: list[int] = []
    for part in parts:
        amount = damage.roll_part(attacker, part, roller, first=not amounts)
        if part.save and amount:
            target, share = saves.share_of_hit(target, part.save, request.cover, combat, roller)
            left = share.of([amount])[0]
            damage.log_lessened(amount, left, roller, evaded=share.is_evasion)
            amount = left
        amounts.append(amount)
    if at_a_limb(request) and any(amounts):
        amounts = damage_parts.halve(amounts)
        roller.result("halved-to", n=sum(amounts))

    lost = damage.levels_lost(target, parts, amounts, on, roller)
    struck = wounds.wound(target, lost, roller, critical=critical, nonlethal="nonlethal" in on)
    struck = harm.suppress_regeneration(
        target, struck, (part.type for part, amount in zip(parts, amounts, strict=True) if amount)
    )
    if request.aims and injures(target, struck, critical=critical):
        return _injure(struck, request.aims[0], roller)
    return struck


def at_a_limb(request: AttackRequest) -> bool:
    return any(unsided(aim) in tables.LIMBS for aim in request.aims)


def injures(before: LevelsActor, after: LevelsActor, *, critical: bool) -> bool:
    """Whether an aimed blow that did this much leaves its mark on the part."""
    wounded = after.state.form == before.state.form and after.health < before.health
    return wounded and (critical or after.row_at(after.health) is not None) and not after.is_dead


def _injure(target: LevelsActor, aim: str, roller: Roller) -> LevelsActor:
    target = harm.injure(target, aim, roller)
    if unsided(aim) in _ON_INJURY:
        return harm.inflict(target, *_ON_INJURY[unsided(aim)], roller)
    if unsided(aim) == "hand" and attacks.held_in(target, aim.partition("-")[0]):
        return harm.inflict(target, "disarmed", None, roller)
    return target
