"""The facts about an attack that do not depend on the rule set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import GRAPPLED, Condition
from gm_screen.domain.creature import Attack, Creature, DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import NAMED, Feature, Link, Trigger
from gm_screen.domain.features.modifiers import Flag, Mode, Selector
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import resources
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import RIDERS, Situation, facts_of, holds, switch_facts
from gm_screen.rules.requests import AttackRequest, CombatContext
from gm_screen.rules.views import Outcome, ResolvedAttack
from gm_screen.srd.edition import Weapon
from gm_screen.srd.glossary import words

B = TypeVar("B", bound=Actor)

SHARED_SWITCHES = ("smite", "flaming", "opportunity")
WITHSTOOD = {"trip": "keeps-footing", "disarm": "keeps-hold", "grapple": "stays-free"}
"""The event of each manoeuvre that fails."""
PURPOSE = {"trip": "to-trip", "disarm": "to-disarm", "grapple": "to-grapple", "escape": "to-escape"}
QUALITY_SWITCHES = ("magic", "silver", "adamantine", "cold-iron", "good", "evil", "lawful", "chaotic", "epic")
_HANDS = {
    "right-handed": ("right",),
    "left-handed": ("left",),
    "two-handed": ("left", "right"),
    "no-hands": (),
}
_FLAMING = DamagePart(Dice.of(1, 6), "fire")
_NO_WEAPON = Weapon(names=("", ""), damage="0", tags=("unheld",))
_ATTACKING = (Trigger.HIT, Trigger.ATTACKS), (Selector.ATTACK, Selector.DAMAGE)
_DEFENDING = (Trigger.TARGETED, Trigger.ATTACKED, Trigger.STRUCK), (Selector.GUARD, Selector.ATTACKED)


def weapon_of(actor: Actor, attack: Attack) -> Weapon:
    return actor.edition.weapons.get(attack.weapon, _NO_WEAPON)


def is_ranged(attack: Attack, weapon: Weapon) -> bool:
    return "ranged" in weapon.tags if attack.ranged is None else attack.ranged


def grip_of(attack: Attack, weapon: Weapon) -> str:
    if attack.grip:
        return attack.grip
    if words("natural-weapons").find(attack.name.partition("(")[0]):
        return "no-hands"
    return "two-handed" if "two-handed" in weapon.tags else "right-handed"


def hands(attack: ResolvedAttack) -> tuple[str, ...]:
    return _HANDS[attack.grip]


def assemble(
    wielder: Actor, attack: Attack, weapon: Weapon, bonus: Breakdown, dice: Dice, modifier: Breakdown
) -> ResolvedAttack:
    """Join what a rule set worked out with the stated totals, which win."""
    if attack.bonus is not None:
        bonus = Breakdown.of(Term("attack-bonus", attack.bonus + wielder.moved(bonus)))
    if attack.damage is not None:
        dice, stated = attack.damage.split()
        modifier = Breakdown.of(Term("damage-modifier", stated + wielder.moved(modifier)))
    qualities = {*attack.qualities, *(tag for tag in weapon.tags if tag in ("touch", "nonlethal"))}
    return ResolvedAttack(
        name=attack.name,
        bonus=bonus,
        dice=dice,
        modifier=modifier,
        damage_type=attack.damage_type or weapon.type,
        ranged=is_ranged(attack, weapon),
        grip=grip_of(attack, weapon),
        qualities=frozenset(
            qualities
            | ({"magic"} if attack.enhancement > 0 or wielder.has_trait(Flag.MAGIC_WEAPONS) else set())
        ),
        tags=frozenset(weapon.tags),
        extras=attack.extras,
        features=attack.features,
    )


def wielded(attacker: Actor, request: AttackRequest) -> ResolvedAttack:
    return request.spell or attacker.attacks[request.attack]


def held_in(actor: Actor, side: str) -> ResolvedAttack | None:
    if actor.has("disarmed"):
        return None
    return next((each for each in actor.attacks if side in hands(each) and "unheld" not in each.tags), None)


def common_switches(attacker: Actor, target: Actor, attack: ResolvedAttack) -> dict[str, bool]:
    sheet = target.sheet
    wanted = {each for resistance in (*sheet.resistances, *sheet.immunities) for each in resistance.unless}
    wanted |= set(sheet.damage_reduction.bypass if sheet.damage_reduction else ())
    tests = (
        test.lstrip("!") for each in target.active.modifiers.get(Selector.TAKEN, ()) for test in each.when
    )
    wanted |= {each for test in tests for each in test.removeprefix("quality=").split("|")}
    qualities = attack.qualities | ({"magic"} if attacker.flag(Flag.MAGIC_WEAPONS) else set())
    switches = {quality: quality in qualities for quality in QUALITY_SWITCHES if quality in wanted}
    switches |= dict.fromkeys(switch_features(attacker, target, attack), False)
    if attacker.sneak_dice.total > 0:
        switches["sneak"] = False
    if attack.grip in ("right-handed", "left-handed") and attacker.state.injuries:
        switches["other-hand"] = False
    if attacker.incapacity:
        switches["anyway"] = False
    if attacker.levels_in("paladin") and not attack.ranged:
        switches["smite"] = False
    return {
        **switches,
        "invisible": attacker.is_unseen_by(target),
        "unarmoured": False,
        "flaming": False,
        "opportunity": False,
    }


def switch_features(attacker: Actor, target: Actor, attack: ResolvedAttack) -> dict[str, Feature]:
    """The optional features of either party that can bear on this attack, by id."""
    situation = Situation(facts_of(attack), target, lost=1)
    found = {}
    for owner, features, met in (
        (attacker, (*attack.features, *attacker.features), situation),
        (target, target.features, situation.facing(attacker)),
    ):
        triggers, selectors = _ATTACKING if owner is attacker else _DEFENDING
        for each in (each for each in features if each.optional):
            bears = each.trigger in triggers or (
                not each.trigger and any(m.on in selectors for m in each.modifiers)
            )
            when = tuple(test for test in each.when if "critical" not in test and "unready" not in test)
            if bears and resources.can_pay(owner, each) and holds(when, owner, met):
                found[each.id] = each
    return found


def as_swung(
    attacker: Actor,
    target: Actor,
    request: AttackRequest,
    switches: Mapping[str, bool],
    combat: CombatContext,
) -> tuple[ResolvedAttack, frozenset[str]]:
    """The attack as this request makes it (which hand, which qualities, what added), and its facts."""
    attack = wielded(attacker, request)
    qualities = {
        each
        for each in (*attack.qualities, *QUALITY_SWITCHES)
        if switches.get(each, each in attack.qualities)
    }
    swapped = (
        {"right-handed": "left-handed", "left-handed": "right-handed"} if switches.get("other-hand") else {}
    )
    attack = replace(
        attack,
        ranged=switches.get("thrown", attack.ranged),
        qualities=frozenset(qualities),
        grip=swapped.get(attack.grip, attack.grip),
    )
    given = {RIDERS: attacker.rulings["automation"] == "full", **request.switches}
    facts = facts_of(attack).union(switch_facts(given), ["unready"] * combat.target_unready)
    attack = modifiers.empowered(attacker, target, attack, Situation(facts, target, attack))
    attack = replace(
        attack, extras=(*attack.extras, *[_FLAMING] * switches.get("flaming", False), *request.extras)
    )
    return attack, facts | facts_of(attack)


def reactions(
    attacker: Actor, target: Actor, situation: Situation
) -> tuple[tuple[Feature, ...], tuple[Term, ...]]:
    """The features with which the target meets a hit, and what they add to its AC or Defence."""
    met = situation.facing(attacker)
    used = tuple(
        each.feature
        for each in target.triggered(Trigger.TARGETED)
        if met.is_on(each.feature)
        and resources.can_pay(target, each.feature)
        and holds(each.feature.when, target, met)
    )
    guards = ((each, held) for each in used for held in each.modifiers if held.on is Selector.GUARD)
    codes = {each: each.id if each.id in target.edition.features else NAMED + each.name for each in used}
    return used, tuple(
        Term(codes[each], dice_of(held.value, target.scale()).modifier) for each, held in guards
    )


def miss_chance(attacker: Actor, target: Actor, situation: Situation) -> int:
    """The miss chance of an attack, in percent. Miss chances do not add."""
    met = situation.facing(attacker)
    sources = (
        (attacker, Selector.ATTACK, situation),
        (target, Selector.ATTACKED, met),
        (target, Selector.TAKEN, met),
    )
    return max(modifiers.greatest(who, on, Mode.MISS, seen).value for who, on, seen in sources)


def is_foiled(who: Creature, target: Actor, chance: int, roller: Roller) -> bool:
    """Roll a miss chance, if there is one."""
    if not chance:
        return False
    misses = (
        roller.roll("miss", who, Dice.of(1, 100), note=message("misses-at-most", n=chance)).total <= chance
    )
    roller.verdict("miss" if misses else "still-hit")
    if misses:
        roller.log("miss-chance-foils", who=target.name, n=chance)
    return misses


def hindered(attacker: Actor, *flags: Flag) -> list[Message]:
    """Reminders of the conditions that should keep the attacker from attacking."""
    codes = dict.fromkeys(map(attacker.flag, (Flag.NO_ACTIONS, Flag.NO_ATTACKS, *flags)))
    return [message("remind-condition", who=attacker.name, term=code) for code in codes if code]


def grappled_by(attacker: Actor, escape: tuple[str, ...]) -> Condition:
    return Condition(GRAPPLED, source_id=attacker.creature.id, link=Link.HOLD, escape=escape)


def validate_attack(attacker: Actor, target: Actor, request: AttackRequest) -> list[Message]:
    """Refuse an attack that cannot be made, or give its reminders. `anyway` is the GM's last word."""
    if attacker.creature.id == target.creature.id:
        raise Refusal("attacks-itself", who=attacker.name)
    if target.is_dead:
        raise Refusal("is-dead", who=target.name)
    if request.cover == "total":
        raise Refusal("total-cover", who=target.name)
    if request.switches.get("sneak") and attacker.sneak_dice.total <= 0:
        raise Refusal("no-sneak-attack", who=attacker.name)
    if attacker.incapacity and not request.switches.get("anyway"):
        raise Refusal("cannot-attack", who=attacker.name, term=attacker.incapacity)
    if request.manoeuvre and request.aims:
        raise Refusal("manoeuvre-unaimed")
    if request.manoeuvre == "disarm" and not (held_in(target, "right") or held_in(target, "left")):
        raise Refusal("holds-nothing", who=target.name)
    reminders = []
    if attacker.has("disarmed") and "unheld" not in wielded(attacker, request).tags:
        reminders.append(message("remind-condition", who=attacker.name, term="disarmed"))
    if request.switches.get("opportunity") and attacker.state.reacted:
        reminders.append(message("remind-reacted", who=attacker.name))
    return reminders


def remind(reminders: Iterable[Message], roller: Roller) -> None:
    for each in reminders:
        roller.remind(each.code, **each.values)


def after_attack(attacker: B, request: AttackRequest) -> B:
    return attacker.with_state(reacted=True) if request.switches.get("opportunity") else attacker


def log_attack(
    attacker: Actor, target: Actor, request: AttackRequest, outcome: Outcome, roller: Roller
) -> None:
    attack = wielded(attacker, request).name
    means = {"aims": "+".join(request.aims)} if request.aims else {}
    roller.log_first(
        f"{outcome}-aimed" if means else outcome,
        who=attacker.name,
        target=target.name,
        attack=attack,
        **means,
    )
    if request.switches.get("opportunity"):
        roller.log("was-opportunity")
