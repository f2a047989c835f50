"""One attack, from the opposed roll to the last effect of a called shot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gm_screen.domain.creature import unsided
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import arms, counters, effects
from gm_screen.rules.grim import arithmetic, called_shots, harm, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.grim.called_shots import follow_through
from gm_screen.rules.grim.damage import Wounding, roll_damage, wounding
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.grim.strike import Strike
from gm_screen.rules.requests import Blow, Scene
from gm_screen.rules.views import ReadyAttack

SWITCHES = (
    "sneak", "flanking", "flat-footed", "invisible", "touch", "unarmoured", "nonlethal", "other-hand",
    "anyway", *arms.SHARED_SWITCHES, *arms.QUALITY_SWITCHES,
)  # fmt: skip
ROLLS = (
    "attack",
    "defence",
    "confirm",
    "confirm-defence",
    "damage",
    "extra",
    "save",
    "rounds",
    "opposed",
    "resist",
    "boon",
)


def switches(attacker: GrimBody, target: GrimBody, blow: Blow, scene: Scene) -> dict[str, bool]:
    attack = arms.wielded(attacker, blow)
    return {
        "flanking": False,
        "flat-footed": scene.target_unready or target.has("flat-footed") or target.has("surprised"),
        "touch": "touch" in attack.qualities or blow.manoeuvre == "trip",
        "nonlethal": "nonlethal" in attack.qualities,
        **(
            {"anyway": False}
            if blow.manoeuvre == "coup-de-grace" and not target.guard_lost_to("helpless")
            else {}
        ),
        **arms.common_switches(attacker, target, attack),
    }


def aim_penalties(target: GrimBody, blow: Blow) -> dict[str, int]:
    worn = 0 if blow.switches.get("unarmoured") else target.armour_bonus
    layers = [
        (worn, tables.PIERCE_PENALTY[target.armour.weight if target.armour else "light"]),
        (target.extra("magic_armour").value, tables.PIERCE_PENALTY["light"]),
        (target.sheet.natural_armour, tables.PIERCE_PENALTY["natural"]),
    ]
    thickest, pierce = max(layers, key=lambda layer: (layer[0], -layer[1]))
    nothing_to_pierce = thickest <= 0 and not target.sheet.overrides.get("protection")
    return {**tables.AIM_PENALTY, "pierce": 0 if nothing_to_pierce else pierce}


@dataclass(frozen=True, slots=True)
class Opposed:
    """The figures of the roll to hit."""

    bonus: Sum
    defence: Sum
    luck: tuple[tuple[str, Dice], ...]
    guard: tuple[tuple[str, Dice], ...]
    lowest_threat: int | None
    """None where the blow cannot be a critical."""
    confirms: bool

    def threatens(self, die: int | None) -> bool:
        return self.lowest_threat is not None and (die or 0) >= self.lowest_threat


@dataclass(frozen=True, slots=True)
class Plan:
    """The figures of an attack, worked out before its first roll."""

    swung: ReadyAttack
    on: frozenset[str]
    reminders: tuple[Phrase, ...]
    to_hit: Opposed
    to_harm: Wounding


def prepare(attacker: GrimBody, target: GrimBody, blow: Blow, scene: Scene) -> Strike:
    situation = {**switches(attacker, target, blow, scene), **blow.switches}
    swung = arms.as_swung(attacker, blow, situation)
    if blow.spell:
        # A critical multiplies the dice alone, and they are typed without their modifier.
        dice, flat = swung.dice.split()
        swung = replace(swung, dice=dice, modifier=Sum.of(Term("damage-modifier", flat)))
    if situation.get("smite"):
        swung = replace(swung, modifier=swung.modifier.plus(Term("smite", attacker.levels_in("paladin"))))
    return Strike(attacker, target, swung, blow, frozenset(name for name, on in situation.items() if on))


def plan_of(attacker: GrimBody, target: GrimBody, blow: Blow, scene: Scene) -> Plan:
    reminders = arms.admit(attacker, target, blow)
    strike = prepare(attacker, target, blow, scene)
    to_hit = opposed(strike, can_threaten=blow.manoeuvre != "trip")
    return Plan(strike.attack, strike.on, (*reminders, *_reminders(strike)), to_hit, wounding(strike))


def attack(
    attacker: GrimBody, target: GrimBody, blow: Blow, scene: Scene, play: Play
) -> tuple[GrimBody, GrimBody]:
    plan = attacker.against(target, plan_of, blow, scene)
    arms.remind(plan.reminders, play)
    strike = Strike(attacker, target, plan.swung, blow, plan.on)
    target = _MANOEUVRES.get(blow.manoeuvre, _strike)(strike, plan, play)
    if "smite" in strike.on:
        attacker = counters.spend_if_counted(attacker, play, "smite", "smite evil", "ugodzenie zła")
    return arms.after_blow(harm.strain(attacker, play), blow), target


def _land(strike: Strike, plan: Plan, play: Play, *, critical: bool) -> GrimBody:
    damage, types = roll_damage(strike, plan.to_harm, play, critical=critical)
    struck = harm.hurt(strike.target, damage, play, nonlethal="nonlethal" in strike.on)
    return follow_through(strike, effects.scorch(strike.target, struck, types), play, critical=critical)


def _strike(strike: Strike, plan: Plan, play: Play) -> GrimBody:
    outcome = _roll_to_hit(strike, plan.to_hit, play)
    arms.tell_attack(strike.attacker, strike.target, strike.blow, outcome, play)
    return (
        strike.target
        if outcome == "misses"
        else _land(strike, plan, play, critical=outcome == "hits-critically")
    )


def _trip(strike: Strike, plan: Plan, play: Play) -> GrimBody:
    play.tell("tries-to-trip", who=strike.attacker.name, target=strike.target.name)
    if _roll_to_hit(strike, plan.to_hit, play) == "misses":
        play.tell("keeps-footing", who=strike.target.name)
        return strike.target
    return called_shots.trip(strike.attacker, strike.target, play)


def _disarm(strike: Strike, plan: Plan, play: Play) -> GrimBody:
    play.tell("tries-to-disarm", who=strike.attacker.name, target=strike.target.name)
    return called_shots.disarm(
        strike, strike.target, "right" if arms.held_in(strike.target, "right") else "left", play
    )


def _coup_de_grace(strike: Strike, plan: Plan, play: Play) -> GrimBody:
    target = strike.target
    if not (target.guard_lost_to("helpless") or "anyway" in strike.on):
        raise Refusal("not-helpless", who=target.name)
    play.tell("deals-coup-de-grace", who=strike.attacker.name, target=target.name)
    struck = _land(strike, plan, play, critical=target.has_vitals)
    lost = target.health - struck.health
    if struck.is_dead or not (lost and target.has_vitals) or saving_throw(struck, "con", 10 + lost, play):
        return struck
    play.tell("now-dead", who=target.name)
    return struck.but(fate="dead", conditions=())


_MANOEUVRES = {"trip": _trip, "disarm": _disarm, "coup-de-grace": _coup_de_grace}


def _reminders(strike: Strike) -> Iterator[Phrase]:
    attacker = strike.attacker
    if strike.blow.aims:
        yield phrase("remind-only-attack" if strike.sneak_dice else "remind-provokes")
    if strike.blow.aims and "opportunity" in strike.on:
        yield phrase("remind-unaimed-opportunity")
    if strike.blow.manoeuvre:
        yield phrase("remind-manoeuvre-provokes")
    if len([aim for aim in strike.blow.aims if aim not in ("threat", "pierce")]) > 1:
        yield phrase("remind-one-aim")
    if "sneak" in strike.on and not strike.target.has_vitals:
        yield phrase("remind-no-vitals", who=strike.target.name)
    for name, affliction in attacker.afflictions():
        if not affliction.acts or name in ("pain", "staggered"):
            yield phrase("remind-condition", who=attacker.name, term=name)
    if attacker.has("charging"):
        wounds = tables.WOUND_NAMES.get(attacker.wound_penalty, "")
        for name in (*attacker.injuries, wounds):
            if unsided(name) in tables.NO_CHARGING:
                yield phrase("remind-condition", who=attacker.name, term=name)
    if "blinded" in attacker.conditions or strike.target.has("invisible"):
        yield phrase("remind-miss-chance")


def _attack_bonus(strike: Strike) -> Sum:
    penalties = aim_penalties(strike.target, strike.blow)
    sneak = arithmetic.sneak_bonus(strike.attacker.sneak_dice.total) if "sneak" in strike.on else 0
    against_its_nature = ("nonlethal" in strike.on) != ("nonlethal" in strike.attack.qualities)
    return strike.attacker.attack_bonus(strike.attack).plus(
        Term("sneak", sneak, "" if strike.sneak_dice else "immune-to-criticals"),
        Term("flanking", 2 * ("flanking" in strike.on), "ranged" if strike.attack.ranged else ""),
        Term("invisible-attacker", 2 * ("invisible" in strike.on)),
        Term("nonlethal" if "nonlethal" in strike.on else "lethal", -4 * against_its_nature),
        *(Term(aim, penalties[unsided(aim)]) for aim in strike.blow.aims),
        Term("smite", max(0, strike.attacker.ability("cha").value) * ("smite" in strike.on)),
        Term("iterative", strike.blow.iterative),
        Term("situation", strike.blow.bonus),
    )


def _defence(strike: Strike) -> Sum:
    target, ranged = strike.target, strike.attack.ranged
    working = target.defence(flat_footed="flat-footed" in strike.on, unseen_attacker="invisible" in strike.on)
    if "touch" in strike.on:
        working = working.without("touch", "shield")
    if target.guard_lost_to("helpless"):
        working = working.plus(Term("helpless-in-melee", 0 if ranged else -4))
    elif target.has("prone"):
        working = working.plus(Term("prone", 4 if ranged else -4))
    return working.plus(Term("cover", tables.COVER[strike.blow.cover]))


def opposed(strike: Strike, *, can_threaten: bool = True) -> Opposed:
    lowest = arithmetic.lowest_threat(
        strike.attack.threat,
        strike.attacker.base_attack.total,
        strike.sneak_dice,
        doubled=strike.aims_at("threat"),
    )
    return Opposed(
        _attack_bonus(strike),
        _defence(strike),
        strike.attacker.boon_dice("attack"),
        strike.target.boon_dice("guard"),
        lowest if can_threaten and strike.target.has_vitals else None,
        strike.attacker.rulings["confirm"] == "roll",
    )


def _roll_to_hit(strike: Strike, roll: Opposed, play: Play) -> str:
    attacker, target = strike.attacker.creature, strike.target.creature
    bonus, defence, luck, guard, lowest = roll.bonus, roll.defence, roll.luck, roll.guard, roll.lowest_threat
    note = None if lowest is None else phrase("threat-from" if lowest < 20 else "threat-twenty", n=lowest)
    swing = play.check("attack", attacker, bonus, note=note, also=luck)
    if swing.die == 1:
        play.verdict("miss")
        return "misses"
    parry = play.check("defence", target, defence, also=guard)
    hit = arithmetic.hits(swing.die, swing.total, parry.die, parry.total)
    play.verdict("hit" if hit else "miss")
    if not hit:
        return "misses"
    if not roll.threatens(swing.die):
        return "hits"

    if roll.confirms:
        swing = play.check("confirm", attacker, bonus.as_one("as-before"), also=luck)
        parry = play.check("confirm-defence", target, defence.as_one("as-before"), also=guard)
        if not arithmetic.hits(swing.die, swing.total, parry.die, parry.total):
            play.verdict("no-critical")
            return "hits"
    play.verdict("critical")
    return "hits-critically"
