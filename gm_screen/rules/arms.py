"""The facts about an attack that do not depend on the rule set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from gm_screen.domain.creature import Attack, Extra, Ward
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.reference.edition import Weapon
from gm_screen.reference.words import words
from gm_screen.rules import boons
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Blow
from gm_screen.rules.views import ReadyAttack

B = TypeVar("B", bound=Body)

SHARED_SWITCHES = ("smite", "flaming", "opportunity")
QUALITY_SWITCHES = ("magic", "silver", "adamantine", "cold-iron", "good", "evil", "lawful", "chaotic", "epic")
_HANDS = {
    "right-handed": ("right",),
    "left-handed": ("left",),
    "two-handed": ("left", "right"),
    "no-hands": (),
}
_FLAMING = Extra(Dice.of(1, 6), "fire")
_NO_WEAPON = Weapon(names=("", ""), damage="0", tags=("unheld",))


def weapon_of(body: Body, attack: Attack) -> Weapon:
    return body.edition.weapons.get(attack.weapon, _NO_WEAPON)


def is_ranged(attack: Attack, weapon: Weapon) -> bool:
    return "ranged" in weapon.tags if attack.ranged is None else attack.ranged


def grip_of(attack: Attack, weapon: Weapon) -> str:
    if attack.grip:
        return attack.grip
    if words("natural-weapons").find(attack.name.partition("(")[0]):
        return "no-hands"
    return "two-handed" if "two-handed" in weapon.tags else "right-handed"


def hands(attack: ReadyAttack) -> tuple[str, ...]:
    return _HANDS[attack.grip]


def assemble(attack: Attack, weapon: Weapon, bonus: Sum, dice: Dice, modifier: Sum) -> ReadyAttack:
    """Join what a rule set worked out with the stated totals, which win."""
    if attack.bonus is not None:
        bonus = Sum.of(Term("attack-bonus", attack.bonus))
    if attack.damage is not None:
        dice, stated = attack.damage.split()
        modifier = Sum.of(Term("damage-modifier", stated))
    qualities = {*attack.qualities, *(tag for tag in weapon.tags if tag in ("touch", "nonlethal"))}
    return ReadyAttack(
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


def wielded(attacker: Body, blow: Blow) -> ReadyAttack:
    return blow.spell or attacker.attacks[blow.attack]


def held_in(body: Body, side: str) -> ReadyAttack | None:
    if body.has("disarmed"):
        return None
    return next((each for each in body.attacks if side in hands(each) and "unheld" not in each.tags), None)


def common_switches(attacker: Body, target: Body, attack: ReadyAttack) -> dict[str, bool]:
    sheet = target.sheet
    wanted = {each for ward in (*sheet.resistances, *sheet.immunities) for each in ward.unless}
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


def as_swung(attacker: Body, blow: Blow, switches: Mapping[str, bool]) -> ReadyAttack:
    """The attack as this blow uses it: in which hand, with which qualities, and with what added."""
    attack = blow.spell or boons.empowered(attacker, attacker.attacks[blow.attack])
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
        attack, qualities=frozenset(qualities), grip=grip, extras=(*attack.extras, *flames, *blow.extras)
    )


def warded(wards: tuple[Ward, ...], damage_type: str, attack: ReadyAttack) -> Ward | None:
    fitting = (
        each for each in wards if each.type == damage_type and attack.qualities.isdisjoint(each.unless)
    )
    return max(fitting, key=lambda ward: ward.amount, default=None)


def admit(attacker: Body, target: Body, blow: Blow) -> list[Phrase]:
    """Refuse a blow that cannot be struck, or give its reminders. `anyway` is the GM's last word."""
    if attacker.creature.id == target.creature.id:
        raise Refusal("attacks-itself", who=attacker.name)
    if target.is_dead:
        raise Refusal("is-dead", who=target.name)
    if blow.cover == "total":
        raise Refusal("total-cover", who=target.name)
    if blow.switches.get("sneak") and attacker.sneak_dice.total <= 0:
        raise Refusal("no-sneak-attack", who=attacker.name)
    if attacker.incapacity and not blow.switches.get("anyway"):
        raise Refusal("cannot-attack", who=attacker.name, term=attacker.incapacity)
    if blow.manoeuvre and blow.aims:
        raise Refusal("manoeuvre-unaimed")
    if blow.manoeuvre == "disarm" and not (held_in(target, "right") or held_in(target, "left")):
        raise Refusal("holds-nothing", who=target.name)
    reminders = []
    if attacker.has("disarmed") and "unheld" not in wielded(attacker, blow).tags:
        reminders.append(phrase("remind-condition", who=attacker.name, term="disarmed"))
    if blow.switches.get("opportunity") and attacker.state.reacted:
        reminders.append(phrase("remind-reacted", who=attacker.name))
    return reminders


def remind(reminders: Iterable[Phrase], play: Play) -> None:
    for each in reminders:
        play.remind(each.code, **each.values)


def after_blow(attacker: B, blow: Blow) -> B:
    return attacker.but(reacted=True) if blow.switches.get("opportunity") else attacker


def tell_attack(attacker: Body, target: Body, blow: Blow, outcome: str, play: Play) -> None:
    """`outcome` is `misses`, `hits` or `hits-critically`."""
    attack = wielded(attacker, blow).name
    means = {"aims": "+".join(blow.aims)} if blow.aims else {}
    play.headline(
        f"{outcome}-aimed" if means else outcome,
        who=attacker.name,
        target=target.name,
        attack=attack,
        **means,
    )
    if blow.switches.get("opportunity"):
        play.tell("was-opportunity")
