"""The GM gives a poison, a disease or a curse by its name, or ends one."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import Creature
from gm_screen.domain.features.model import (
    NAMED,
    AfflictStep,
    AnyStep,
    AttackStep,
    ChooseStep,
    Feature,
    SaveStep,
    Steps,
    Trigger,
    parts_of,
)
from gm_screen.domain.lasting_harm import EXHAUSTION
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key, pick
from gm_screen.domain.numbers import within
from gm_screen.rules.common import afflictions, drain
from gm_screen.services.afflictions import course
from gm_screen.services.campaign import Campaign
from gm_screen.services.features import interpreter
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd import afflictions as listed
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.polish import action_name, terms


class Known(Struct, frozen=True):
    """An affliction that can be given."""

    name: str
    kind: str
    feature: Feature
    """What a failed first save brings."""
    owner: str = ""
    """The monster that has it; empty for one of the edition's list, or a spell."""

    def owner_in(self, language: str) -> str:
        return terms("monsters").get(self.owner.lower(), self.owner) if language == "pl" else self.owner


def _failed(steps: Steps, dc: int | str) -> Iterator[AnyStep]:
    """The steps as they run once the attack has hit and the first save has failed."""
    for step in steps:
        if isinstance(step, SaveStep):
            yield from _failed_under(step, step.dc or dc)
        elif isinstance(step, AttackStep):
            yield from _failed(step.on_hit, dc)
        elif isinstance(step, AfflictStep):
            yield msgspec.structs.replace(step, dc=step.dc or dc, when=())
        elif step.to == "target":
            yield step


def _failed_under(save: SaveStep, dc: int | str) -> Iterator[AnyStep]:
    for step in save.on_failure:
        # Any further save is still to be rolled.
        is_first = isinstance(step, SaveStep) and any(isinstance(e, AfflictStep) for e in parts_of(step))
        yield from _failed((step,), dc) if is_first or not isinstance(step, SaveStep) else (step,)


def _known(feature: Feature, owner: str = "", dc: int | str = "") -> Iterator[Known]:
    for step in feature.steps:
        for option in step.options if isinstance(step, ChooseStep) else ():
            yield from _in(Feature(name=option.name[0], steps=option.steps), owner, dc)
    steps = tuple(each for each in _failed(feature.steps, dc) if not isinstance(each, ChooseStep))
    given = Feature(name=feature.name, trigger=Trigger.USE, tags=feature.tags, steps=steps, gist=feature.gist)
    if steps and (kind := listed.kind_of(given)):
        names = [each.name for each in steps if isinstance(each, AfflictStep) and each.name]
        yield Known(names[0] if names else feature.name, kind, given, owner)


def _in(feature: Feature, owner: str, dc: int | str) -> Iterator[Known]:
    return (each for each in _known(feature, owner, dc) if listed.steps_in(each.feature))


def of_creatures(campaign: Campaign, creatures: list[Creature]) -> Iterator[Known]:
    for creature in creatures:
        sheet = creature.sheet
        for feature in (*sheet.features, *(each for attack in sheet.attacks for each in attack.features)):
            if listed.steps_in(feature):
                dc = campaign.rules.casting(campaign.rules.actor(creature)).dc.total
                yield from _in(feature, creature.name, dc)


def choices(campaign: Campaign) -> list[Known]:
    """The edition's afflictions, then the campaign's own, then those of the built-in monsters."""
    edition = campaign.rules.edition
    found = [each for feature in listed.catalogue(edition).values() for each in _known(feature)]
    found += (
        each for spell in edition.own_spells.values() for each in _in(spell.feature, "", drain.USUAL_DC)
    )
    creatures = [*campaign.own_monsters(), *campaign.state.creatures.values(), *built_in(edition.name)]
    unlike: dict[object, Known] = {}
    for each in (*found, *of_creatures(campaign, creatures)):
        unlike.setdefault((key(each.name), each.feature.steps), each)
    return list(unlike.values())


def named(campaign: Campaign, text: str) -> Known:
    """Find an affliction by its name in either language, or by its monster's: `giant wasp poison`.

    Of those that share a name, the campaign's own is meant before the edition's.
    """
    edition, known = campaign.rules.edition, choices(campaign)
    stock = {each.name for each in built_in(edition.name)}
    own = {each.name for each in campaign.own_monsters()}
    by_name: dict[str, tuple[str, Known]] = {}
    for each in sorted(
        known, key=lambda each: (each.owner not in own, bool(each.owner), each.owner in stock)
    ):
        names = [each.name, action_name(each.name, edition, "pl")]
        # A bare "Poison" would be whichever monster's came first.
        plain = names if not each.owner or key(each.name) != each.kind or each.owner not in stock else []
        owners = [each.owner, each.owner_in("pl")] * bool(each.owner)
        owned = [*owners, *(f"{each.owner} {name}" for name in (*names, each.kind) if owners)]
        for name in (*plain, *owned):
            by_name.setdefault(key(name), (name, each))
    if key(text) in listed.KINDS and key(text) not in by_name:
        raise Refusal("affliction-unnamed")
    return pick(text, by_name.values(), "unknown-affliction")


def afflict(work: WorkingCopy, creature_id: int, known: Known, dc: int | None = None) -> None:
    """Give it as if the first save had failed. `dc` stands above that of its later saves."""
    work.begin("afflict")
    target = work.living(creature_id)
    if target.immunity([known.kind]):
        work.roller.remind("remind-immune", who=target.name, term=known.kind)
    stated = None if dc is None else within(dc, 1, limits.BONUS)
    use = Use(work, None, known.feature, {}, stated_dc=stated, is_triggered=True)
    work.roller.about_id = creature_id
    if not isinstance(known.feature.steps[0], AfflictStep):
        work.roller.log("feature-fires", who=target.name, attack=known.name)
    for step in known.feature.steps:
        if not isinstance(step, AfflictStep):
            interpreter.run_on(use, (step,), creature_id)
        elif not (target := work.actor(creature_id)).is_dead:
            course.contract(use, step, target, by_hand=True)
    work.end_entry(creature_id)


def borne_named(bearer: Creature, campaign: Campaign, text: str) -> str | None:
    """The id by which `clear` ends lasting harm or an affliction, if the text names one by its kind."""
    names = {key(course.step.type): each.id for each, course in afflictions.borne(bearer.state)}
    for each, _course in afflictions.borne(bearer.state):
        name = each.id.removeprefix(NAMED)
        names |= dict.fromkeys(map(key, (name, action_name(name, campaign.rules.edition, "pl"))), each.id)
    if count := bearer.state.lasting.exhaustion:
        names |= dict.fromkeys((EXHAUSTION, "wyczerpanie"), f"{EXHAUSTION}-{count}")
    return names.get(key(text))
