"""Finding things by the names that a GM types."""

from collections.abc import Callable

from gm_screen.domain.conditions import OWN
from gm_screen.domain.creature import BODY_PARTS, PARTY, Creature, Power
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import key, nearest, pick
from gm_screen.domain.phrase import Refusal
from gm_screen.reference.edition import Spell
from gm_screen.reference.words import words
from gm_screen.services.campaign import Campaign
from gm_screen.services.portrait import Portrait


def creature_named(campaign: Campaign, text: str) -> Creature:
    """The retired answer only to their whole name, so that they do not spoil the prefixes of the others."""
    everyone = campaign.world.creatures.values()
    named = ((each.name, each) for each in everyone if not each.retired or key(each.name) == key(text))
    return pick(text, named, "unknown-creature")


def pattern_named(campaign: Campaign, text: str) -> Creature:
    """A monster of the bestiary or someone on the roster. What the GM made goes before what is built in."""
    own, monsters = campaign.own_monsters(), campaign.bestiary()
    roster = campaign.world.creatures.values()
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
    for search in searches:
        try:
            return search()
        except Refusal as refusal:
            if refusal.code == "ambiguous" and not refusals:
                raise
            refusals.append(refusal)
    closest = nearest(text, (each.nearest for each in refusals if each.nearest))
    unknown = Refusal("unknown-monster", text=text, nearest=closest)
    raise next((each for each in refusals if each.code == "ambiguous"), unknown)


def attack_named(attacker: Portrait, text: str) -> int:
    """By its own name, or by any name of its weapon."""
    attacks = attacker.body.attacks
    spellings = [(attack.name, place) for place, attack in enumerate(attacks)]
    for place, attack in enumerate(attacker.body.sheet.attacks):
        weapon = attacker.rules.edition.weapons.get(attack.weapon)
        spellings += [(name, place) for name in (weapon.names if weapon else ())]
    # Two attacks of one name would be ambiguous for ever, so the first has it.
    first = {key(name): (name, place) for name, place in reversed(spellings)}
    try:
        return pick(text, reversed(first.values()), "unknown-attack")
    except Refusal as refusal:
        if refusal.code == "ambiguous":
            raise
        choices = ", ".join(attack.name for attack in attacks)
        raise Refusal(
            "unknown-attack", nearest=refusal.nearest, who=attacker.name, text=text, choices=choices
        ) from None


def affliction_named(campaign: Campaign, text: str, bearer: Creature | None = None) -> str:
    """A bearer may still have a condition that the GM has since deleted."""
    listed = (*campaign.rules.conditions, *campaign.rules.edition.boons)
    borne = (
        each.id.removeprefix(OWN)
        for each in (bearer.state.conditions if bearer else ())
        if each.id.startswith(OWN)
    )
    own = [(name, OWN + name) for name in (*campaign.world.boons, *borne)]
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


def spell_named(caster: Portrait, text: str) -> Spell | Power:
    """A spell of the rules, or one of the creature's own powers."""
    known: list[tuple[str, Spell | Power]] = [(each.name, each) for each in caster.body.sheet.powers]
    known += [(name, spell) for spell in caster.rules.edition.spells.values() for name in spell.names]
    return pick(text, known, "unknown-spell")


def healing_dice(campaign: Campaign, text: str) -> Dice:
    """Dice, or the name of a potion."""
    if any(character.isdigit() for character in text):
        return Dice.parse(text)
    potions = campaign.rules.edition.potions.items()
    return Dice.parse(
        pick(text, ((name, each.dice) for id_, each in potions for name in (id_, *each.names)), "not-dice")
    )
