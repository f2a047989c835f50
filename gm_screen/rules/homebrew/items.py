"""A campaign's own items as entries of its edition, and any entry as figures to start from."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from gm_screen.domain.dice import Dice
from gm_screen.domain.homebrew import ARMOUR, SHIELD, SPELL, WEAPON, Homebrew, Setting
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.rules.homebrew import spells
from gm_screen.rules.homebrew.fields import Field
from gm_screen.rules.homebrew.spells import Delivery, SpellFigures
from gm_screen.srd.edition import Armour, Edition, Shield, Weapon
from gm_screen.srd.glossary import Glossary
from gm_screen.srd.spells import Spell

Item = Weapon | Armour | Shield | Spell

TWO_HANDED_DIE = {"1d4": "1d6", "1d6": "1d8", "1d8": "1d10", "1d10": "1d12"}
_GEAR: dict[str, type[Weapon | Armour | Shield]] = {WEAPON: Weapon, ARMOUR: Armour, SHIELD: Shield}
_SECTIONS = {WEAPON: "weapons", ARMOUR: "armour", SHIELD: "shields", SPELL: "spells"}


def items_of(edition: Edition, kind: str) -> Mapping[str, Item]:
    items: Mapping[str, Item] = getattr(edition, _SECTIONS[kind])
    return items


def glossary(edition: Edition, kind: str) -> Glossary:
    names: Glossary = getattr(edition, f"{kind}_names")
    return names


def _spell_figures(own: Homebrew) -> SpellFigures:
    form = msgspec.convert(own.figures, SpellFigures)
    ability = "" if form.delivery is Delivery.CURE else form.ability
    return replace(form, ability=ability, half=form.half and bool(ability))


def built(own: Homebrew) -> Item:
    if own.kind == SPELL:
        return spells.built(own.name, _spell_figures(own))
    known = set(_GEAR[own.kind].__struct_fields__)
    given: dict[str, Any] = {key: value for key, value in own.figures.items() if key in known}
    if own.kind == WEAPON:
        given["tags"] = tuple(key for key, value in own.figures.items() if value is True)
    return _GEAR[own.kind](names=(own.name, own.name), **given)


def with_own(edition: Edition, items: Mapping[str, Homebrew]) -> Edition:
    """Add the campaign's items to an edition's.

    They stand first, to keep a name that a later release also uses.
    """
    if not items:
        return edition
    own: dict[str, Any] = {
        name: {id_: built(each) for id_, each in items.items() if each.kind == kind}
        for kind, name in _SECTIONS.items()
    }
    own_spells = own.pop("spells")
    return replace(
        edition, own_spells=own_spells, **{name: own[name] | getattr(edition, name) for name in own}
    )


def figures_of(item: Item, asked: Sequence[Field]) -> dict[str, Setting]:
    """As much of an entry as the form's fields can hold."""
    form = spells.figures_of(item) if isinstance(item, Spell) else item
    known: dict[str, Any] = {each: getattr(form, each) for each in form.__struct_fields__}
    if isinstance(item, Weapon):
        known |= dict.fromkeys(item.tags, True)
    found = {each.key: known.get(each.key, each.default) for each in asked}
    unoffered = (each for each in asked if each.choices and found[each.key] not in each.choices)
    return found | {each.key: each.default for each in unoffered}


def checked(own: Homebrew, asked: Sequence[Field]) -> Homebrew:
    """The item with every figure present and sound. A refusal names the field at fault."""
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
        _check_spell(_spell_figures(sound))
    return sound


def _at(refusal: Refusal, key: str) -> Refusal:
    return refusal.at(message("own-figure", field=key))


def _check_spell(spell: SpellFigures) -> None:
    """Refuse a spell with a figure that casting would ignore."""
    strikes = spell.delivery in (Delivery.RAY, Delivery.TOUCH, Delivery.CURE) or bool(spell.missiles)
    dice = spell.damage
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
