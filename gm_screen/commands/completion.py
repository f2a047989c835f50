"""Suggests the rest of the word being typed in the command bar."""

import re
from collections.abc import Iterable

from gm_screen.commands import COMMANDS
from gm_screen.commands.tokens import quoted, tokenize
from gm_screen.domain.creature import ABILITIES, BODY_PARTS
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.rules import templates
from gm_screen.rules.requests import COVERS, MANOEUVRES
from gm_screen.services import lookups, queries
from gm_screen.services.afflictions import by_hand
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import casting
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import bestiary
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import skills_of
from gm_screen.text.i18n import language
from gm_screen.text.terms import attack_name


def _names(campaign: Campaign) -> list[str]:
    """List the creatures' names, those in the fight first."""
    fighting = queries.combatants(campaign) if campaign.state.fight else []
    others = (each.name for each in campaign.state.creatures.values() if not each.retired)
    return [*(each.name for each in fighting), *others]


def _for_slot(campaign: Campaign, slot: str, before: list[str]) -> Iterable[str]:
    rules, state = campaign.rules, campaign.state

    def subject() -> CreatureView:
        return campaign.view(lookups.creature_named(campaign, before[1]).id)

    match slot:
        case "WHO" | "TARGET":
            return _names(campaign)
        case "ATTACK":
            weapons = (attack_name(attack.name, rules.edition) for attack in subject().actor.attacks)
            return [*weapons, *rules.all_switches, *rules.edition.switch_names, *MANOEUVRES]
        case "SPELL":
            spells = sorted((each.name(language()) for each in rules.edition.spells.values()), key=len)
            return [*(each.name for each in casting.usable(subject().actor)), *spells]
        case "NAME" if before[0].lower() == "afflict":
            return [attack_name(each.name, rules.edition) for each in by_hand.choices(campaign)]
        case "COUNTER":
            return [resource.name for resource, _left in subject().counters]
        case "MONSTER":
            lists = (bestiary.listed(campaign, each) for each in dict.fromkeys((language(), "en")))
            return [name for among in lists for name in sorted((each.name for each in among), key=len)]
    listed: dict[str, Iterable[str]] = {
        "NAME": (*rules.conditions, *state.boons, *BODY_PARTS),
        "ENCOUNTER": state.encounters,
        "ABILITY": ABILITIES,
        "SKILL": [each.name(language()) for each in skills_of(rules.edition).values()],
        "TYPE": words("damage").entries,
        "FLAG": (*rules.all_switches, *rules.edition.switch_names, *MANOEUVRES),
        "TEMPLATE": (each.name(language()) for each in templates.offered(rules).values()),
        "COMMAND": COMMANDS,
    }
    return listed.get(slot, ())


def _candidates(campaign: Campaign, before: list[str], option: str) -> Iterable[str]:
    if option == "with" and before[:1] == ["full"] and before[1:]:
        return _for_slot(campaign, "ATTACK", before)
    if option:
        values = {
            "aim": campaign.rules.aims,
            "by": _names(campaign),
            "on": _names(campaign),
            "group": queries.groups(campaign),
            "cover": COVERS,
        }
        return values.get(option, ())
    if not before:
        return COMMANDS
    command = COMMANDS.get(before[0].lower())
    # The slots of its usage that take a bare word; one with dots takes all that follow.
    slots = re.findall(r" \[?([A-Z]+)(?:\[?=[A-Z]+\]?)?(\.\.\.)?", command.usage) if command else []
    for place, (slot, repeats) in enumerate(slots, 1):
        if slot == "TARGET" and repeats and place < len(before):
            return [*_names(campaign), *campaign.rules.target_switch_names, *campaign.rules.all_switches]
        if place == len(before) or repeats:
            return _for_slot(campaign, slot, before)
    return ()


def completed(campaign: Campaign, line: str) -> str:
    """Return the line with its last word completed, or unchanged if nothing fits."""
    head, _, last = line.rpartition(" ")
    option, equals, start = last.rpartition("=")
    joined, plus, start = start.rpartition("+") if option == "aim" else ("", "", start)
    try:
        before = [token.text for token in tokenize(head) if token.equals_at is None]
        candidates = _candidates(campaign, before, option) if start else []
    except Refusal:
        return line
    fitting = [each for each in candidates if key(each).startswith(key(start))]
    if not fitting or key(start) in map(key, fitting):
        return line
    return f"{head} {option}{equals}{joined}{plus}{quoted(fitting[0])}".lstrip()
