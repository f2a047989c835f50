"""Finds things by the names that a GM types."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from gm_screen.domain.conditions import OWN, SUMMONED
from gm_screen.domain.creature import BODY_PARTS, PARTY, Creature, Resource
from gm_screen.domain.features.model import NAMED, Feature, Trigger
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key, nearest, pick
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import casting
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.bestiary import built_in, built_in_polish, other_names
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.polish import action_name
from gm_screen.srd.spells import Spell, preferred_spells

T = TypeVar("T")


def creature_named(campaign: Campaign, text: str) -> Creature:
    """Find a creature by name or prefix. The retired need their whole name, so they spoil no prefix."""
    everyone = campaign.state.creatures.values()
    named = ((each.name, each) for each in everyone if not each.retired or key(each.name) == key(text))
    return pick(text, named, "unknown-creature")


def pattern_named(campaign: Campaign, text: str) -> Creature:
    """Find a monster of the bestiary or someone on the roster. The GM's own go before the built-in.

    English goes before Polish, whatever the language in use. A Polish name gives the monster in Polish.
    """
    own, monsters = campaign.own_monsters(), campaign.bestiary()
    roster = campaign.state.creatures.values()
    foes = (each for each in roster if each.side != PARTY and not each.retired)
    for each in (*own, *foes, *monsters, *roster):
        if key(each.name) == key(text):
            return each
    searches: list[Callable[[], Creature]] = [
        lambda: pick(text, ((each.name, each) for each in own), "unknown-monster"),
        lambda: pick(text, ((each.name, each) for each in monsters), "unknown-monster"),
        lambda: creature_named(campaign, text),
    ]
    refusals: list[Refusal] = []
    for place, search in enumerate(searches):
        try:
            return search()
        except Refusal as refusal:
            is_ambiguous = refusal.code == "ambiguous"
            # A whole Polish name yields only to a prefix that settles on a monster.
            if (is_ambiguous or place) and (polish := _by_whole_polish_name(campaign, text)):
                return polish
            if is_ambiguous and not refusals:
                raise
            refusals.append(refusal)
    if all(each.code != "ambiguous" for each in refusals):
        try:
            return pick(text, _by_polish_names(campaign), "unknown-monster")
        except Refusal as refusal:
            refusals.append(refusal)
    closest = nearest(text, (each.nearest for each in refusals if each.nearest))
    unknown = Refusal("unknown-monster", text=text, nearest=closest)
    raise next((each for each in refusals if each.code == "ambiguous"), unknown)


def _by_polish_names(campaign: Campaign) -> list[tuple[str, Creature]]:
    """List the built-in monsters in Polish, or the GM's own entries that stand in their place."""
    edition, own = campaign.rules.edition.name, {key(each.name): each for each in campaign.own_monsters()}
    return [
        (polish.name, own.get(key(english.name), polish))
        for english, polish in zip(built_in(edition), built_in_polish(edition), strict=True)
    ]


def _by_whole_polish_name(campaign: Campaign, text: str) -> Creature | None:
    if key(text) not in other_names(campaign.rules.edition.name):
        return None
    return next((each for name, each in _by_polish_names(campaign) if key(name) == key(text)), None)


def _pick_in_either(
    text: str, known: list[tuple[str, T]], own: Iterable[tuple[str, T]], edition: Edition, unknown: str
) -> T:
    """Pick from `known`, then from the translations of `own`, which thus never spoil a prefix."""
    try:
        return pick(text, known, unknown)
    except Refusal as refusal:
        others = [(action_name(name, edition, code), each) for name, each in own for code in ("en", "pl")]
        for name, each in others:
            if key(name) == key(text):
                return each
        if refusal.code == "ambiguous":
            raise
        # Of two things with one name, the first has it.
        return pick(text, [*known, *reversed(dict(reversed(others)).items())], unknown)


def resource_named(bearer: CreatureView, text: str) -> Resource:
    known = [(each.name, each) for each in bearer.actor.counters]
    return _pick_in_either(text, known, known, bearer.rules.edition, "unknown-counter")


def attack_named(attacker: CreatureView, text: str) -> int:
    """Find an attack's index by its name in either language, or by any name of its weapon."""
    attacks = attacker.actor.attacks
    own = [(attack.name, place) for place, attack in enumerate(attacks)]
    spellings = list(own)
    for place, attack in enumerate(attacker.actor.sheet.attacks):
        weapon = attacker.rules.edition.weapons.get(attack.weapon)
        spellings += [(name, place) for name in (weapon.names if weapon else ())]
    # Two attacks of one name would be ambiguous for ever, so the first has it.
    first = {key(name): (name, place) for name, place in reversed(spellings)}
    known = list(reversed(first.values()))
    try:
        return _pick_in_either(text, known, own, attacker.rules.edition, "unknown-attack")
    except Refusal as refusal:
        if refusal.code == "ambiguous":
            raise
        choices = ", ".join(attack.name for attack in attacks)
        raise Refusal(
            "unknown-attack", nearest=refusal.nearest, who=attacker.name, text=text, choices=choices
        ) from None


def condition_named(campaign: Campaign, text: str, bearer: Creature | None = None) -> str:
    """Find a condition's id. A bearer may still have a condition that the GM has since deleted."""
    listed = campaign.rules.conditions
    borne = (
        each.id.removeprefix(OWN)
        for each in (bearer.state.conditions if bearer else ())
        if each.id.startswith(OWN)
    )
    own = [(name, OWN + name) for name in (*campaign.state.boons, *borne)]
    named = (each.id for each in (bearer.state.conditions if bearer else ()) if each.id.startswith(NAMED))
    own += [
        (name, each)
        for each in named
        for name in (
            each.removeprefix(NAMED),
            action_name(each.removeprefix(NAMED), campaign.rules.edition, "pl"),
        )
    ]
    own += [(SUMMONED, SUMMONED)] * (bearer is not None)
    try:
        return pick(
            text,
            [*words("conditions").spellings(listed), *words("aims").spellings(BODY_PARTS), *own],
            "unknown-condition",
        )
    except Refusal as refusal:
        # An id goes before the other names, or `stun` would be torn between `stunned` and stunning pain.
        fitting = [each for each in listed if key(each).startswith(key(text))]
        if refusal.code == "ambiguous" and len(fitting) == 1 and len(text) > 2:
            return fitting[0]
        raise


def spell_named(caster: CreatureView, text: str) -> Spell | Feature:
    """Find one of the creature's own features, or else a spell of the rules."""
    edition = caster.rules.edition
    own: dict[str, Spell | Feature] = {each.name: each for each in reversed(casting.usable(caster.actor))}
    # A spell that is still going is used again, by any of its names, and not cast anew.
    going = {key(each.name): each for each in caster.actor.features if each.trigger is Trigger.USE}
    spells = [
        (name, going.get(key(spell.names[0]), spell))
        for spell in edition.spells.values()
        for name in spell.names
    ]
    powers = [each for each in own.items() if key(each[0]) in going or not edition.spell_names.find(each[0])]
    try:
        return _pick_in_either(text, [*powers, *spells], powers, edition, "unknown-spell")
    except Refusal as refusal:
        known = [each.spell for each in caster.actor.sheet.spells]
        for ids in ((*edition.own_spells, *preferred_spells(edition.spell_file)), known):
            names = {name for each in ids if each in edition.spells for name in edition.spells[each].names}
            with suppress(Refusal):
                return pick(text, [*powers, *(each for each in spells if each[0] in names)], "unknown-spell")
        raise refusal


def feature_named(owner: CreatureView, text: str) -> Feature:
    """Find one of the features that reach other creatures by themselves, such as an aura."""
    own = [
        (each.name, each)
        for each in owner.actor.features
        if each.trigger not in (Trigger.ALWAYS, Trigger.USE)
    ]
    return _pick_in_either(text, own, own, owner.rules.edition, "unknown-spell")
