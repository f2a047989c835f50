"""A campaign's own items as entries of its edition, and any entry as figures to start from."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from gm_screen.domain.dice import Dice
from gm_screen.domain.homebrew import ARMOUR, SHIELD, SPELL, WEAPON, Homebrew, Setting
from gm_screen.domain.messages import Refusal, message
from gm_screen.rules.homebrew.fields import Field
from gm_screen.srd.edition import Armour, Delivery, Edition, Shield, Spell, Weapon
from gm_screen.srd.glossary import Glossary

Item = Weapon | Armour | Shield | Spell

TWO_HANDED_DIE = {"1d4": "1d6", "1d6": "1d8", "1d8": "1d10", "1d10": "1d12"}
_CANTRIP_STEPS = (5, 11, 17)
_TYPES: dict[str, type[Item]] = {WEAPON: Weapon, ARMOUR: Armour, SHIELD: Shield, SPELL: Spell}
_FIELD_OF_KIND = {WEAPON: "weapons", ARMOUR: "armour", SHIELD: "shields", SPELL: "spells"}


def items_of(edition: Edition, kind: str) -> Mapping[str, Item]:
    items: Mapping[str, Item] = getattr(edition, _FIELD_OF_KIND[kind])
    return items


def glossary(edition: Edition, kind: str) -> Glossary:
    names: Glossary = getattr(edition, f"{kind}_names")
    return names


def built(own: Homebrew) -> Item:
    known = {each.name for each in fields(_TYPES[own.kind])}
    given: dict[str, Any] = {key: value for key, value in own.figures.items() if key in known}
    if own.kind == WEAPON:
        given["tags"] = tuple(key for key, value in own.figures.items() if value is True)
    if own.kind == SPELL:
        given["delivery"] = Delivery(given["delivery"])
        dice, heals = own.figures.get("damage"), given["delivery"] is Delivery.CURE
        given["damage"] = ((dice, own.figures["type"]),) if dice and not heals else ()
        given["healing"] = dice if dice and heals else ""
        given["steps"] = _CANTRIP_STEPS if own.figures.get("grows") else ()
        given["ability"] = "" if heals else given["ability"]
        given["half"] = given["half"] and bool(given["ability"])
    return _TYPES[own.kind](names=(own.name, own.name), **given)


def with_own(edition: Edition, items: Mapping[str, Homebrew]) -> Edition:
    """The campaign's stand first, so that they keep a name that a later release gives to something else."""
    if not items:
        return edition
    merged: dict[str, Any] = {
        name: {id_: built(own) for id_, own in items.items() if own.kind == kind} | getattr(edition, name)
        for kind, name in _FIELD_OF_KIND.items()
    }
    return replace(edition, **merged)


def figures_of(item: Item, asked: Sequence[Field]) -> dict[str, Setting]:
    """As much of it as those fields can hold."""
    known: dict[str, Any] = {each.name: getattr(item, each.name) for each in fields(item)}
    if isinstance(item, Weapon):
        known |= dict.fromkeys(item.tags, True)
    if isinstance(item, Spell):
        known["damage"], known["type"] = item.damage[0] if item.damage else (item.healing or None, "")
        known["grows"] = item.steps == _CANTRIP_STEPS
    found = {each.key: known.get(each.key, each.default) for each in asked}
    unoffered = (each for each in asked if each.choices and found[each.key] not in each.choices)
    return found | {each.key: each.default for each in unoffered}


def checked(own: Homebrew, asked: Sequence[Field]) -> Homebrew:
    """With every figure present and sound. A refusal names the field at fault."""
    figures = {}
    for each in asked:
        try:
            figures[each.key] = each.checked(own.figures.get(each.key, each.default))
        except Refusal as refusal:
            raise _at(refusal, each.key) from None
    item = built(sound := replace(own, figures=figures))
    if isinstance(item, Weapon) and "versatile" in item.tags and item.damage not in TWO_HANDED_DIE:
        raise _at(Refusal("not-versatile"), "damage")
    if isinstance(item, Spell):
        _check_spell(item)
    return sound


def _at(refusal: Refusal, key: str) -> Refusal:
    return refusal.at(message("own-figure", field=key))


def _check_spell(spell: Spell) -> None:
    """No figure may be one that casting would pass over."""
    strikes = spell.delivery in (Delivery.RAY, Delivery.TOUCH, Delivery.CURE) or bool(spell.missiles)
    dice = spell.damage[0][0] if spell.damage else spell.healing
    if not dice and (strikes or not spell.condition):
        raise _at(Refusal("spell-does-nothing"), "damage")
    if spell.per_slot and not (spell.missiles or (dice and Dice.parse(dice).groups)):
        raise _at(Refusal("nothing-to-grow"), "per_slot")
    if spell.plus_ability and spell.delivery not in (Delivery.RAY, Delivery.TOUCH, Delivery.CURE):
        raise _at(Refusal("modifier-unused"), "plus_ability")
    if spell.delivery is Delivery.SAVE and not spell.ability:
        raise _at(Refusal("save-needed"), "ability")
    has_save = spell.delivery is Delivery.SAVE or (spell.delivery is Delivery.AUTO and spell.ability)
    if spell.missiles and (has_save or spell.delivery is Delivery.CURE):
        raise _at(Refusal("missiles-unsaved"), "missiles")
    if spell.condition and strikes:
        raise _at(Refusal("condition-needs-burst"), "condition")
    if spell.condition and not spell.rounds:
        raise _at(Refusal("rounds-needed"), "rounds")
    if spell.every and not spell.most:
        raise _at(Refusal("most-needed"), "most")
