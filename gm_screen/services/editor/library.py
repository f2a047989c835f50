"""Features that others have, to copy: those of this campaign, and those of the built-in monsters."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import msgspec
from msgspec import Struct

from gm_screen.domain.creature import Creature, Resource
from gm_screen.domain.features.model import AttackStep, Feature, Trigger, UseStep, parts_of
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.services.campaign import Campaign
from gm_screen.srd.afflictions import catalogue
from gm_screen.srd.bestiary import built_in, built_in_polish
from gm_screen.srd.edition import Edition

_WELL_KNOWN = 4
"""A trait that so many monsters share is listed before anything is typed."""


class Example(Struct, frozen=True):
    feature: Feature
    counter: Resource | None
    owner: str
    attack: str
    """The name of the attack that it rides on, if any."""
    is_common: bool = True


def _stands_alone(feature: Feature) -> bool:
    """Whether it needs no attack and no other feature of its owner's."""
    return not any(
        (isinstance(each, AttackStep) and each.attack) or (isinstance(each, UseStep) and each.feature)
        for each in parts_of(feature)
    )


def _examples(creatures: Iterable[Creature]) -> Iterator[Example]:
    for creature in creatures:
        sheet = creature.sheet
        counters = {key(each.name): each for each in sheet.counters}
        for attack, features in (
            ("", sheet.features),
            *((each.name, each.features) for each in sheet.attacks),
        ):
            for each in filter(_stands_alone, features):
                yield Example(each, counters.get(key(each.uses)), creature.name, attack)


@cache
def of_bestiary(edition: str, language: str) -> list[Example]:
    """List the built-in monsters' features, each once."""
    examples = list(_examples((built_in_polish if language == "pl" else built_in)(edition)))
    counts = Counter(each.feature for each in examples)
    firsts = {each.feature: each for each in reversed(examples)}
    return [
        replace(firsts[feature], is_common=count >= _WELL_KNOWN and not firsts[feature].attack)
        for feature, count in counts.most_common()
    ]


def of_campaign(campaign: Campaign, language: str) -> list[Example]:
    """List the features that were made or imported here, each once."""
    edition = campaign.rules.edition.name
    known = {each.feature for each in (*of_bestiary(edition, "en"), *of_bestiary(edition, language))}
    examples = _examples((*campaign.own_monsters(), *campaign.state.creatures.values()))
    return list({each.feature: each for each in examples if each.feature not in known}.values())


def afflictions(edition: Edition) -> list[Feature]:
    """List the edition's poisons and diseases as riders, which need a wound."""
    return [
        msgspec.structs.replace(each, trigger=Trigger.HIT, when=("wounded", *each.when))
        for each in catalogue(edition).values()
    ]
