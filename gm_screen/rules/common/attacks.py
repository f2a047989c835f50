"""The facts about an attack that do not depend on the rule set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Attack, DamagePart, Resistance
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import modifiers
from gm_screen.rules.requests import AttackRequest
from gm_screen.rules.views import Outcome, ResolvedAttack
from gm_screen.srd.edition import Weapon
from gm_screen.srd.glossary import words

B = TypeVar("B", bound=Actor)

SHARED_SWITCHES = ("smite", "flaming", "opportunity")
QUALITY_SWITCHES = ("magic", "silver", "adamantine", "cold-iron", "good", "evil", "lawful", "chaotic", "epic")
_HANDS = {
    "right-handed": ("right",),
    "left-handed": ("left",),
    "two-handed": ("left", "right"),
    "no-hands": (),
}
_FLAMING = DamagePart(Dice.of(1, 6), "fire")
_NO_WEAPON = Weapon(names=("", ""), damage="0", tags=("unheld",))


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
    attack: Attack, weapon: Weapon, bonus: Breakdown, dice: Dice, modifier: Breakdown
) -> ResolvedAttack:
    """Join what a rule set worked out with the stated totals, which win."""
    if attack.bonus is not None:
        bonus = Breakdown.of(Term("attack-bonus", attack.bonus))
    if attack.damage is not None:
        dice, stated = attack.damage.split()
        modifier = Breakdown.of(Term("damage-modifier", stated))
    qualities = {*attack.qualities, *(tag for tag in weapon.tags if tag in ("touch", "nonlethal"))}
    return ResolvedAttack(
        name=attack.name,
        bonus=bonus,
        dice=dice,
        modifier=modifier,
        damage_type=attack.damage_type or weapon.type,
        ranged=is_ranged(attack, weapon),
        grip=grip_of(attack, weapon),
        qualities=frozenset(qualities | ({"magic"} if attack.enhancement > 0 else set())),
        tags=frozenset(weapon.tags),
        extras=attack.extras,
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
    switches = {quality: quality in attack.qualities for quality in QUALITY_SWITCHES if quality in wanted}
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
        "invisible": attacker.has("invisible"),
        "unarmoured": False,
        "flaming": False,
        "opportunity": False,
    }


def as_swung(attacker: Actor, request: AttackRequest, switches: Mapping[str, bool]) -> ResolvedAttack:
    """The attack as this blow uses it: in which hand, with which qualities, and with what added."""
    attack = wielded(attacker, request)
    attack = replace(attack, ranged=switches.get("thrown", attack.ranged))
    attack = request.spell or modifiers.empowered(attacker, attack)
    flames = [_FLAMING] if switches.get("flaming") else []
    qualities = {
        each
        for each in (*attack.qualities, *QUALITY_SWITCHES)
        if switches.get(each, each in attack.qualities)
    }
    swapped = (
        {"right-handed": "left-handed", "left-handed": "right-handed"} if switches.get("other-hand") else {}
    )
    grip = swapped.get(attack.grip, attack.grip)
    return replace(
        attack, qualities=frozenset(qualities), grip=grip, extras=(*attack.extras, *flames, *request.extras)
    )


def resisted(
    resistances: tuple[Resistance, ...], damage_type: str, attack: ResolvedAttack
) -> Resistance | None:
    """The best that applies. One that some weapons get past holds only against attacks."""
    fitting = (
        each
        for each in resistances
        if each.type == damage_type
        and (not each.unless or attack.qualities.isdisjoint((*each.unless, "area")))
    )
    return max(fitting, key=lambda each: each.amount, default=None)


def validate_attack(attacker: Actor, target: Actor, request: AttackRequest) -> list[Message]:
    """Refuse a blow that cannot be struck, or give its reminders. `anyway` is the GM's last word."""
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
