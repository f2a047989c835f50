"""Questions about a campaign. They change nothing."""

from dataclasses import dataclass, replace

from gm_screen.domain.creature import BODY_PARTS, PARTY, Creature, State
from gm_screen.domain.names import key, pick
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Entry
from gm_screen.reference.words import words
from gm_screen.rules import Rules
from gm_screen.rules.requests import Blow
from gm_screen.rules.views import Suffering
from gm_screen.services import combat, medicine
from gm_screen.services.campaign import Campaign, Report
from gm_screen.services.portrait import Portrait

_HISTORY_DEPTH = 60


@dataclass(frozen=True, slots=True)
class Seat:
    """A row of a table of creatures, with its place in the fight if it has one."""

    portrait: Portrait
    initiative: int | None = None
    active: bool = False
    flat_footed: bool = False

    @property
    def id(self) -> int:
        return self.portrait.id


def creature_named(campaign: Campaign, text: str) -> Creature:
    """The retired answer only to their whole name, so that they do not spoil the prefixes of the others."""
    everyone = campaign.world.creatures.values()
    named = ((each.name, each) for each in everyone if not each.retired or key(each.name) == key(text))
    return pick(text, named, "unknown-creature")


def pattern_named(campaign: Campaign, text: str) -> Creature:
    """A monster of the bestiary or, failing that, someone on the roster."""
    monsters = campaign.bestiary()
    try:
        return pick(text, ((each.name, each) for each in monsters), "unknown-monster")
    except Refusal as refusal:
        if refusal.code == "ambiguous":
            raise
        try:
            return creature_named(campaign, text)
        except Refusal as on_roster:
            refusal.nearest = refusal.nearest or on_roster.nearest
            raise (on_roster if on_roster.code == "ambiguous" else refusal) from None


def attack_named(attacker: Portrait, text: str) -> int:
    """By its own name, or by any name of its weapon."""
    attacks = attacker.body.attacks
    spellings = [(attack.name, place) for place, attack in enumerate(attacks)]
    for place, attack in enumerate(attacker.creature.sheet.attacks):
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


def affliction_named(rules: Rules, text: str) -> str:
    spellings = [*words("conditions").spellings(rules.conditions), *words("aims").spellings(BODY_PARTS)]
    return pick(text, spellings, "unknown-condition")


def groups(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(each.group for each in campaign.world.creatures.values() if each.group))


def order(campaign: Campaign) -> list[Seat]:
    fight = campaign.world.fight
    if fight is None:
        return []
    matters = "flat-footed" in campaign.rules.all_switches
    return [
        Seat(
            campaign.portrait(each.creature_id),
            each.initiative,
            each.creature_id == fight.active_id,
            matters and not each.has_acted,
        )
        for each in fight.order
    ]


def present(campaign: Campaign) -> list[Portrait]:
    return [each for each in campaign.portraits() if each.creature.present and not each.body.is_dead]


def party(campaign: Campaign) -> list[Portrait]:
    """Those who get a card: the living of the party, away or not."""
    members = (each for each in campaign.portraits() if each.creature.side == PARTY)
    return [each for each in members if not each.creature.retired and not each.body.is_dead]


def patients(campaign: Campaign) -> list[Portrait]:
    """The party first, and the worst hurt first."""
    hurt = [each for each in present(campaign) if each.body.is_hurt or each.body.is_failing]
    return sorted(hurt, key=lambda each: (each.creature.side != PARTY, each.health.now / each.health.maximum))


def healers(campaign: Campaign, patient: Portrait) -> list[Portrait]:
    ranked = medicine.ranked_healers(patient.body, [each.body for each in present(campaign)])
    return [campaign.portrait(each.creature.id) for each in ranked]


def switches(campaign: Campaign, attacker: Portrait, target: Portrait, blow: Blow) -> dict[str, bool]:
    return campaign.rules.switches(
        attacker.body, target.body, blow, combat.scene(campaign.world.fight, target.id)
    )


def patterns(campaign: Campaign) -> list[Portrait]:
    """The bestiary, numbered so that a table can tell its rows apart."""
    monsters = enumerate(campaign.bestiary(), 1)
    return [Portrait(replace(monster, id=number), campaign.rules) for number, monster in monsters]


def afflictions(portrait: Portrait) -> list[Suffering]:
    """Every condition and injury of these rules, with what it would do."""
    rules = portrait.rules
    sound = rules.body(replace(portrait.creature, state=State()))
    afflicted = {name: sound.with_condition(name) for name in rules.conditions}
    afflicted |= {part: sound.with_injury(part) for part in BODY_PARTS}
    return [each for name, body in afflicted.items() for each in rules.sufferings(body) if each.id == name]


def changes(campaign: Campaign, report: Report) -> list[tuple[Portrait, Portrait]]:
    """Each creature that a previewed action changes, as it is and as it would be."""
    now, after = campaign.world.creatures, report.after.creatures if report.after else {}
    return [
        (campaign.portrait(creature_id), Portrait(creature, campaign.rules))
        for creature_id, creature in after.items()
        if creature_id in now and creature != now[creature_id]
    ]


def combatants(campaign: Campaign) -> list[Portrait]:
    """The living in the order of the fight, and then those who are present outside it."""
    seated = [seat.portrait for seat in order(campaign) if not seat.portrait.body.is_dead]
    ids = {each.id for each in seated}
    return [*seated, *(each for each in present(campaign) if each.id not in ids)]


def likely_opponent(campaign: Campaign, creature: Portrait) -> Portrait | None:
    others = [each for each in combatants(campaign) if each.id != creature.id]
    return min(
        others,
        key=lambda each: (each.creature.side == creature.creature.side, not each.body.is_conscious),
        default=None,
    )


def days_until_fit(campaign: Campaign) -> int:
    """Of full rest, for those of the party who are healing at all."""
    return max(
        (each.outlook.days or 0 for each in patients(campaign) if each.creature.side == PARTY), default=0
    )


def history(campaign: Campaign, patient: Portrait) -> list[Entry]:
    """What has lately befallen a creature, the latest first, less the blows that missed it."""
    entries = reversed(campaign.log(_HISTORY_DEPTH, patient.id))
    return [entry for entry in entries if not entry.events[0].code.startswith("misses")]
