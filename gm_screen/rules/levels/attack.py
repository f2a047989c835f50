"""One attack: the roll, the defence dice, the pool, and the called shots that we add to these rules."""

from dataclasses import dataclass, replace

from gm_screen.domain.creature import Extra, Save, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.rolls import Edge
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, boons, counters, effects, portions
from gm_screen.rules.levels import arithmetic, damage, defence, harm, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Blow, Scene, Stance
from gm_screen.rules.views import ReadyAttack

SWITCHES = (
    "advantage", "disadvantage", "sneak", "invisible", "unarmoured", "unsoaked", "past-shield",
    "sure-critical", "other-hand", "anyway", "nonlethal", "shield-spell", *arms.SHARED_SWITCHES,
    *arms.QUALITY_SWITCHES,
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


def switches(attacker: LevelsBody, target: LevelsBody, blow: Blow, scene: Scene) -> dict[str, bool]:
    attack = arms.wielded(attacker, blow)
    offered = {"advantage": False, "disadvantage": False, **arms.common_switches(attacker, target, attack)}
    offered["unsoaked"] = False
    if target.shield and target.shield.flimsy:
        offered["past-shield"] = attacker.size_rank - target.size_rank >= _MUCH_LARGER
    if _is_helpless(target):
        offered["sure-critical"] = not attack.ranged
    elif blow.manoeuvre == "coup-de-grace":
        offered["anyway"] = False
    if _can_cast_shield(target):
        offered[_SHIELD] = False
    if not attack.ranged:
        offered["nonlethal"] = False
    return offered


def aim_penalties(target: LevelsBody, blow: Blow) -> dict[str, int]:
    return tables.AIM_PENALTY


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is known of an attack before its first roll."""

    swung: ReadyAttack
    on: frozenset[str]
    """The switches that are on."""
    reminders: tuple[Phrase, ...]
    bonus: Sum
    edge: Edge
    luck: tuple[tuple[str, Dice], ...]
    ac: Sum
    """Before any dice add to it."""
    offers: tuple[str, ...]
    """What the target may do besides spending dice."""


def plan_of(attacker: LevelsBody, target: LevelsBody, blow: Blow, scene: Scene) -> Plan:
    reminders = arms.admit(attacker, target, blow)
    if len(blow.aims) > 1:
        raise Refusal("one-aim-only")
    for name, affliction in attacker.afflictions():
        if not affliction.acts or name == "surprised":
            reminders.append(phrase("remind-condition", who=attacker.name, term=name))
    situation = {**switches(attacker, target, blow, scene), **blow.switches}
    on = frozenset(name for name, is_on in situation.items() if is_on)
    swung = _as_swung(attacker, target, blow, situation)
    bonus, edge, ac = to_hit(attacker, target, swung, blow, on)
    offers = (_SHIELD,) * _can_cast_shield(target)
    return Plan(swung, on, tuple(reminders), bonus, edge, attacker.boon_dice("attack"), ac, offers)


def attack(
    attacker: LevelsBody, target: LevelsBody, blow: Blow, scene: Scene, play: Play
) -> tuple[LevelsBody, LevelsBody]:
    plan = attacker.against(target, plan_of, blow, scene)
    swung, on = plan.swung, plan.on
    arms.remind(plan.reminders, play)
    attacker = arms.after_blow(attacker, blow)
    if blow.manoeuvre in ("trip", "disarm"):
        return attacker, _contest(attacker, target, swung, blow, on, play)

    margin: int | None
    if blow.manoeuvre:
        if not (_is_helpless(target) or "anyway" in on):
            raise Refusal("not-helpless", who=target.name)
        play.tell("deals-coup-de-grace", who=attacker.name, target=target.name)
        margin, critical = 0, True
    else:
        target, margin, critical = _roll_to_hit(attacker, target, plan, blow, scene, play)
    if margin is None:
        return attacker, target
    if "smite" in on:
        attacker = counters.spend_slot(attacker, blow.slot, play)
    parts = damage.damage_parts(attacker, target, swung, margin, critical)
    if not parts and (swung.dice.highest > 0 or swung.extras):
        play.tell("is-immune", who=target.name)
        return attacker, target
    return attacker, _land(attacker, target, parts, blow, on, scene, play, critical=critical)


def _is_helpless(body: LevelsBody) -> bool:
    return any(each.helpless for _, each in body.afflictions())


def _as_swung(
    attacker: LevelsBody, target: LevelsBody, blow: Blow, situation: dict[str, bool]
) -> ReadyAttack:
    swung = arms.as_swung(attacker, blow, situation)
    sneak = [Extra(Dice.of(attacker.sneak_dice.total, 6))] if situation.get("sneak") else []
    radiance = min(_MOST_SMITE, 1 + blow.slot) + (target.sheet.type in ("fiend", "undead"))
    smite = [Extra(Dice.of(radiance, 8), "radiant")] if situation.get("smite") else []
    return replace(swung, extras=(*sneak, *swung.extras, *smite))


def _attack_bonus(attacker: LevelsBody, swung: ReadyAttack, blow: Blow) -> Sum:
    aims = (Term(aim, tables.AIM_PENALTY[unsided(aim)]) for aim in blow.aims)
    return attacker.attack_bonus(swung).plus(*aims, Term("situation", blow.bonus))


def to_hit(
    attacker: LevelsBody, target: LevelsBody, swung: ReadyAttack, blow: Blow, on: frozenset[str]
) -> tuple[Sum, Edge, Sum]:
    """The roll's bonus and edge, and the AC before any dice add to it."""
    ac = defence.ac_against(target, blow.cover, ranged=swung.ranged, past_shield="past-shield" in on)
    return _attack_bonus(attacker, swung, blow), _edge(attacker, target, swung, on), ac


def is_critical(die: int | None, on: frozenset[str]) -> bool:
    return die == 20 or "sure-critical" in on


def shielded(
    target: LevelsBody, on: frozenset[str], scene: Scene, play: Play
) -> tuple[LevelsBody, list[Term]]:
    """The target once it has met a hit with Shield, if it does, and what that adds to its AC."""
    if _SHIELD not in on or not target.acts or target.has(_SHIELD):
        return target, []
    target = _cast_shield(target, scene, play)
    return target, [term for term in target.boon_terms("guard") if term.code == _SHIELD]


def _roll_to_hit(
    attacker: LevelsBody, target: LevelsBody, plan: Plan, blow: Blow, scene: Scene, play: Play
) -> tuple[LevelsBody, int | None, bool]:
    """The target after defending, the margin dice (None for a miss), and whether it is a critical."""
    working = plan.ac.plus(*boons.rolled(target, "guard", play))
    ac, on = working.total, plan.on
    roll = play.check(
        "attack", attacker.creature, plan.bonus, plan.edge, phrase("against-ac", n=ac), plan.luck
    )
    play.explain(working)
    critical = is_critical(roll.die, on)
    hit = arithmetic.hits(roll.die, roll.total, ac)
    play.verdict(("critical" if critical else "hit") if hit else "miss")
    if hit:
        target, shield = shielded(target, on, scene, play)
        figure = Sum.of(Term("ac", ac), *shield)
        needed = None if roll.die == 20 else roll.total + 1
        target, raised = defence.spend_defence_dice(
            target, figure, needed, ("spend", "defence"), scene, play, plan.offers
        )
        hit = arithmetic.hits(roll.die, roll.total, raised)
        if raised != ac:
            play.verdict("still-hit" if hit else "miss")
        ac = raised
    arms.tell_attack(
        attacker, target, blow, ("hits-critically" if critical else "hits") if hit else "misses", play
    )
    return target, arithmetic.margin_dice(roll.total, ac) if hit else None, critical


def _can_cast_shield(body: LevelsBody) -> bool:
    knows = _SHIELD in body.sheet.traits or body.levels_in("wizard") or body.levels_in("sorcerer")
    busy = body.state.reacted or body.state.form or body.has(_SHIELD) or body.has("surprised")
    return bool(knows and body.acts and not busy)


def _cast_shield(body: LevelsBody, scene: Scene, play: Play) -> LevelsBody:
    """Outside a fight there is no next turn to end it, so there it ends with the attack."""
    shield = replace(
        boons.ready_made(body.edition, _SHIELD),
        until="start",
        until_id=body.creature.id,
        until_name=body.name,
    )
    play.tell("casts-shield", who=body.name)
    return counters.spend_slot(body, 1, play).bearing(shield).but(reacted=scene.in_fight)


def _contest(
    attacker: LevelsBody, target: LevelsBody, swung: ReadyAttack, blow: Blow, on: frozenset[str], play: Play
) -> LevelsBody:
    """Str, or to disarm the attack roll, against the better of Str and Dex. A tie changes nothing."""
    tripping = blow.manoeuvre == "trip"
    play.tell("tries-to-trip" if tripping else "tries-to-disarm", who=attacker.name, target=target.name)
    if target.acts:
        shove = Sum.of(attacker.ability("str"), Term("situation", blow.bonus))
        bonus = shove if tripping else _attack_bonus(attacker, swung, blow)
        switched = Stance(switches=dict.fromkeys(on, True))
        edge = (
            defence.with_switches(attacker.check_edge("str"), switched)
            if tripping
            else _edge(attacker, target, swung, on)
        )
        attempt = play.check(
            "opposed", attacker.creature, bonus, edge, phrase("to-trip" if tripping else "to-disarm")
        )
        footing = target.best_ability("str", "dex")
        answer = play.check("resist", target.creature, Sum.of(footing), target.check_edge(footing.code))
        if play.judge(answer.total >= attempt.total):
            play.tell("keeps-footing" if tripping else "keeps-hold", who=target.name)
            return target
    return effects.inflict(target, "prone" if tripping else "disarmed", None, play)


def _edge(attacker: LevelsBody, target: LevelsBody, attack: ReadyAttack, on: frozenset[str]) -> Edge:
    better: list[str] = [name for name in ("advantage", "invisible") if name in on]
    worse = [*attacker.attack_hindrances(attack), *(["disadvantage"] if "disadvantage" in on else [])]
    if any(each.exposed for _, each in target.afflictions()):
        better.append("target-exposed")
    if "prone" in target.conditions or not target.is_conscious:
        (worse if attack.ranged else better).append("target-prone")
    if target.has("invisible"):
        worse.append("target-unseen")
    return Edge(tuple(better), tuple(worse))


def _land(
    attacker: LevelsBody,
    target: LevelsBody,
    parts: list[damage.Part],
    blow: Blow,
    on: frozenset[str],
    scene: Scene,
    play: Play,
    *,
    critical: bool,
) -> LevelsBody:
    amounts: list[int] = []
    for part in parts:
        amount = damage.roll_part(attacker, part, play, first=not amounts)
        if part.save and amount:
            target, saved = save_against(target, part.save, blow, scene, play)
            left = portions.after_save(amount, half=part.save.half) if saved else amount
            damage.tell_lessened(amount, left, play)
            amount = left
        amounts.append(amount)
    if at_a_limb(blow) and any(amounts):
        amounts = portions.halve(amounts)
        play.result("halved-to", n=sum(amounts))

    lost = damage.levels_lost(target, parts, amounts, on, play)
    struck = harm.wound(target, lost, play, critical=critical, nonlethal="nonlethal" in on)
    struck = effects.scorch(
        target, struck, (part.type for part, amount in zip(parts, amounts, strict=True) if amount)
    )
    if blow.aims and injures(target, struck, critical=critical):
        return _injure(struck, blow.aims[0], play)
    return struck


def save_against(
    target: LevelsBody, save: Save, blow: Blow, scene: Scene, play: Play
) -> tuple[LevelsBody, bool]:
    rolls = ("save", "save-spend", "save-defence")
    return defence.saving_throw(target, save.ability, save.dc, Stance(blow.cover), scene, play, rolls)


def at_a_limb(blow: Blow) -> bool:
    return any(unsided(aim) in tables.LIMBS for aim in blow.aims)


def injures(before: LevelsBody, after: LevelsBody, *, critical: bool) -> bool:
    """Whether an aimed blow that did this much leaves its mark on the part."""
    wounded = after.state.form == before.state.form and after.health < before.health
    return wounded and (critical or after.row_at(after.health) is not None) and not after.is_dead


def _injure(target: LevelsBody, aim: str, play: Play) -> LevelsBody:
    target = effects.injure(target, aim, play)
    if unsided(aim) in _ON_INJURY:
        return effects.inflict(target, *_ON_INJURY[unsided(aim)], play)
    if unsided(aim) == "hand" and arms.held_in(target, aim.partition("-")[0]):
        return effects.inflict(target, "disarmed", None, play)
    return target
