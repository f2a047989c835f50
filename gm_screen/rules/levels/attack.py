"""One attack: the roll, the defence dice, the pool, and the called shots that we add to these rules."""

from dataclasses import replace

from gm_screen.domain.creature import Extra, unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.rolls import Edge
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, effects, portions
from gm_screen.rules.levels import arithmetic, damage, defence, harm, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Blow, Scene
from gm_screen.rules.views import ReadyAttack

SWITCHES = (
    "advantage", "disadvantage", "sneak", "invisible", "unarmoured", "unsoaked", "past-shield",
    "sure-critical", "other-hand", "anyway", *arms.QUALITY_SWITCHES,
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
)
_MUCH_LARGER = 2
_ON_INJURY = {"leg": ("prone", None), "head": ("stunned", 1)}


def switches(attacker: LevelsBody, target: LevelsBody, blow: Blow, scene: Scene) -> dict[str, bool]:
    attack = attacker.attacks[blow.attack]
    offered = {"advantage": False, "disadvantage": False, **arms.common_switches(attacker, target, attack)}
    offered["unsoaked"] = False
    if target.shield and target.shield.flimsy:
        offered["past-shield"] = attacker.size_rank - target.size_rank >= _MUCH_LARGER
    if any(each.helpless for _, each in target.afflictions()):
        offered["sure-critical"] = not attack.ranged
    return offered


def aim_penalties(target: LevelsBody, blow: Blow) -> dict[str, int]:
    return tables.AIM_PENALTY


def attack(
    attacker: LevelsBody, target: LevelsBody, blow: Blow, scene: Scene, play: Play
) -> tuple[LevelsBody, LevelsBody]:
    arms.admit(attacker, target, blow, play)
    if len(blow.aims) > 1:
        raise Refusal("one-aim-only")
    for name, affliction in attacker.afflictions():
        if not affliction.acts:
            play.remind("remind-condition", who=attacker.name, term=name)
    situation = {**switches(attacker, target, blow, scene), **blow.switches}
    on = frozenset(name for name, is_on in situation.items() if is_on)
    swung = arms.as_swung(attacker.attacks[blow.attack], blow, situation)
    if "sneak" in on:
        swung = replace(swung, extras=(Extra(Dice.of(attacker.sneak_dice.total, 6)), *swung.extras))

    working = defence.ac_against(target, blow.cover, ranged=swung.ranged, past_shield="past-shield" in on)
    bonus = attacker.attack_bonus(swung).plus(
        *(Term(aim, tables.AIM_PENALTY[unsided(aim)]) for aim in blow.aims), Term("situation", blow.bonus)
    )
    ac = working.total
    roll = play.check(
        "attack", attacker.creature, bonus, _edge(attacker, target, swung, on), phrase("against-ac", n=ac)
    )
    play.explain(working)
    critical = roll.die == 20 or "sure-critical" in on
    hit = arithmetic.hits(roll.die, roll.total, ac)
    play.verdict(("critical" if critical else "hit") if hit else "miss")
    if hit:
        before = target
        target, ac = defence.spend_defence_dice(
            target, Sum.of(Term("ac", ac)), ("spend", "defence"), scene, play
        )
        hit = arithmetic.hits(roll.die, roll.total, ac)
        if target is not before:
            play.verdict("still-hit" if hit else "miss")
    arms.tell_attack(
        attacker, target, blow, ("hits-critically" if critical else "hits") if hit else "misses", play
    )
    if not hit:
        return attacker, target

    parts = damage.damage_parts(attacker, target, swung, arithmetic.margin_dice(roll.total, ac), critical)
    if not parts and (swung.dice.highest > 0 or swung.extras):
        play.tell("is-immune", who=target.name)
        return attacker, target
    return attacker, _land(attacker, target, parts, blow, on, scene, play, critical=critical)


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
            target, saved = defence.saving_throw(target, part.save, blow.cover, scene, play)
            amount = portions.after_save(amount, half=part.save.half) if saved else amount
        amounts.append(amount)
    aim = blow.aims[0] if blow.aims else ""
    if unsided(aim) in tables.LIMBS and any(amounts):
        amounts = portions.halve(amounts)
        play.result("halved-to", n=sum(amounts))

    struck = harm.wound(target, damage.levels_lost(target, parts, amounts, on, play), play, critical=critical)
    serious = struck.row_at(struck.health) is not None
    if aim and struck.health < target.health and (critical or serious) and not struck.is_dead:
        return _injure(struck, aim, play)
    return struck


def _injure(target: LevelsBody, aim: str, play: Play) -> LevelsBody:
    target = effects.injure(target, aim, play)
    if unsided(aim) in _ON_INJURY:
        return effects.inflict(target, *_ON_INJURY[unsided(aim)], play)
    if unsided(aim) == "hand" and arms.held_in(target, aim.partition("-")[0]):
        return effects.inflict(target, "disarmed", None, play)
    return target
