"""Puts a template on a creature: its new sheet, with printed totals worked out anew or moved."""

import json
from collections.abc import Iterable

import msgspec

from gm_screen.domain.creature import SIZES, Attack, Creature, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.domain.structs import replace
from gm_screen.rules.common import weapons
from gm_screen.rules.grim import tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.weapons import strength_share
from gm_screen.srd import afflictions
from gm_screen.srd.bestiary import challenge
from gm_screen.srd.templates import FeatureTable, NaturalWeapon, Template
from gm_screen.srd.well_known_35 import fast_healing

_WITH_HANDS = ("humanoid", "monstrous-humanoid", "giant", "fey")
_BODILY = ("str", "dex", "con")
_SECONDARY = -5


def _of(like: GrimActor, sheet: Sheet) -> GrimActor:
    return like.of(Creature(like.name, sheet=sheet))


def _scores(sheet: Sheet, template: Template, animal: GrimActor | None) -> dict[str, int | None]:
    changes = dict(template.scores)
    changes |= {each: 2 * animal.ability(each).value for each in _BODILY} if animal else {}
    scores = {name: score and max(1, score + changes.get(name, 0)) for name, score in sheet.abilities.items()}
    if template.animated:
        scores |= {"int": None, "wis": 10, "cha": 1}
    return scores | {"con": None} if template.undead else scores


def _animated(sheet: Sheet, template: Template) -> Sheet:
    """What is left of a creature in a mindless corpse: its body and its gear."""
    return Sheet(
        size=sheet.size,
        hit_dice=max(1, sheet.hit_dice) * template.animated,
        abilities=sheet.abilities,
        armour=sheet.armour,
        shield=sheet.shield,
        natural_armour=0 if template.loses_hide else sheet.natural_armour,
        speed=sheet.speed,
        attacks=tuple(replace(each, features=(), extras=()) for each in sheet.attacks),
        routine=sheet.routine,
    )


def _body(old: Sheet, template: Template, animal: GrimActor | None) -> Sheet:
    sheet = _animated(old, template) if template.animated else old
    if animal:
        sheet = replace(
            sheet,
            size=max(sheet.size, animal.sheet.size, key=SIZES.index),
            hit_dice=sheet.hit_dice + animal.level,
            natural_armour=max(sheet.natural_armour, animal.sheet.natural_armour),
        )
    if template.undead:
        sheet = replace(sheet, type="undead", hit_die=12)
    return replace(
        sheet,
        abilities=_scores(sheet, template, animal),
        natural_armour=sheet.natural_armour + template.natural_armour[SIZES.index(sheet.size)],
        damage_reduction=template.damage_reduction,
        resistances=tuple(dict.fromkeys((*sheet.resistances, *template.resistances))),
        immunities=tuple(dict.fromkeys((*sheet.immunities, *template.immunities))),
        traits=tuple(dict.fromkeys((*sheet.traits, *template.traits))),
        counters=(*sheet.counters, *template.counters),
    )


def _base_save(actor: GrimActor, save: str) -> int:
    """The part of a save that comes from levels and Hit Dice."""
    bare = _of(actor, replace(actor.sheet, overrides={}))
    return sum(each.value for each in bare.standing_save(save).terms if each.code == "base")


def _totals(old: GrimActor, sheet: Sheet, animal: GrimActor | None) -> dict[str, int]:
    """The typed totals, moved. Base attack and saves stay the old type's, plus the animal's."""
    before, after = (_of(old, replace(each, overrides={})) for each in (old.sheet, sheet))
    was, now = ({each.key: each.value for each in actor.stats()} for actor in (before, after))
    right = {name: now[name] for name in old.sheet.overrides.keys() & now.keys()}
    for save in tables.SAVES:
        base = _base_save(old, save) + (_base_save(animal, save) if animal else 0)
        right[save] = now[save] - _base_save(after, save) + base
    right["base_attack"] = was["base_attack"] + (animal.base_attack.total if animal else 0)
    typed = old.sheet.overrides
    return typed | {
        name: total + typed.get(name, was[name]) - was[name]
        for name, total in right.items()
        if name in typed or total != now[name]
    }


def _moved(attack: Attack, old: GrimActor, new: GrimActor, *, keeps_training: bool) -> Attack:
    """An attack whose stated totals fit the new body. Without training, only being secondary is kept."""
    held = weapons.wielded(old, attack)
    before, after = old.derive(held), new.derive(weapons.wielded(new, attack))
    if attack.weapon and not keeps_training:
        return replace(attack, bonus=None, damage=None)
    if attack.bonus is not None:
        apart = attack.bonus - before.bonus.total
        is_secondary = not attack.ranged and strength_share(old, held) < 1 and apart < 0
        attack = replace(
            attack, bonus=after.bonus.total + (apart if keeps_training else _SECONDARY * is_secondary)
        )
    if attack.damage is None or not attack.damage.groups:
        return attack
    if attack.weapon:
        dice = attack.damage if before.dice == after.dice else after.dice.plus(attack.damage.modifier)
        return replace(attack, damage=dice.plus(after.modifier.total - before.modifier.total))
    share = strength_share(old, held)
    was, now = (
        int(each * share) if each > 0 else each
        for each in (old.ability("str").value, new.ability("str").value)
    )
    return replace(attack, damage=attack.damage.plus(now - was))


def _features(tables_: Iterable[FeatureTable], owner: GrimActor) -> tuple[Feature, ...]:
    dc = 10 + owner.level // 2 + owner.ability("cha").value
    return msgspec.json.decode(json.dumps(list(tables_)).replace('"$dc"', str(dc)), type=tuple[Feature, ...])


def _grown(weapon: NaturalWeapon, owner: GrimActor) -> Attack:
    dice = Dice.parse(weapon.dice.split()[SIZES.index(owner.sheet.size)])
    riders = _features(weapon.features, owner)
    if weapon.affliction:
        curse = afflictions.catalogue(owner.edition)[weapon.affliction]
        riders += (msgspec.structs.replace(curse, trigger=Trigger.HIT, when=(*curse.when, "wounded")),)
    attack = Attack(
        weapon.name,
        damage_type=weapon.type,
        ranged=False,
        qualities=weapon.qualities,
        features=riders,
        dice=dice,
    )
    if not weapon.is_secondary:
        return attack
    strength = owner.ability("str").value
    bonus = owner.ready(attack).bonus.total + _SECONDARY
    return replace(
        attack, dice=None, bonus=bonus, damage=dice.plus(strength // 2 if strength > 0 else strength)
    )


def _armed(sheet: Sheet, template: Template, owner: GrimActor, *, has_hands: bool) -> Sheet:
    """Add the template's natural weapons. One that the creature has already only gains their riders."""
    attacks, routine = list(sheet.attacks), []
    for weapon in (each for each in template.weapons if has_hands or not each.needs_hands):
        new, kind = _grown(weapon, owner), f"with={weapon.name.lower()}"
        place = next(
            (at for at, each in enumerate(attacks) if kind in weapons.wielded(owner, each).facts), None
        )
        if place is None:
            attacks.append(new)
        else:
            own = attacks[place]
            new = attacks[place] = replace(
                own, features=own.features + new.features, qualities=(*own.qualities, *new.qualities)
            )
        routine += [new.name] * weapon.blows
    return replace(
        sheet, attacks=tuple(attacks), routine=sheet.routine or (tuple(routine) if len(routine) > 1 else ())
    )


def _challenge(old: GrimActor, sheet: Sheet, template: Template, animal: GrimActor | None) -> dict[str, str]:
    if template.challenges:
        fitting = [rating for most, rating in template.challenges if sheet.hit_dice <= most]
        return {"challenge": fitting[0]} if fitting else {}
    rating = challenge(old.creature)
    more = next((each for most, each in template.harder_by if (animal.level if animal else 0) <= most), 0)
    return {} if rating is None else {"challenge": str(int(rating) + more)}


def templated(creature: GrimActor, template: Template, animal: GrimActor | None = None) -> Sheet:
    old = _of(creature, creature.creature.sheet)
    sheet = _body(old.sheet, template, animal)
    if not template.animated:
        sheet = replace(sheet, overrides=_totals(old, sheet, animal))
    new = _of(old, sheet)
    attacks = tuple(_moved(each, old, new, keeps_training=not template.animated) for each in sheet.attacks)
    healing = [fast_healing(template.fast_healing)] * bool(template.fast_healing)
    sheet = replace(
        sheet,
        attacks=attacks,
        features=(*sheet.features, *_features(template.features, new), *healing),
        original=_challenge(old, sheet, template, animal),
    )
    has_hands = old.sheet.type in _WITH_HANDS or any(each.weapon for each in attacks)
    return _armed(sheet, template, new, has_hands=has_hands)
