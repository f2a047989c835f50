"""What is due in a fight and waits for the GM: auras, targets, legendary actions and escapes."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from gm_screen.domain.creature import Due, Reach
from gm_screen.domain.features.model import Activation, Feature, Trigger
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations, resources
from gm_screen.rules.features.situation import Situation
from gm_screen.services.campaign import Campaign
from gm_screen.services.features import triggers
from gm_screen.services.features.triggers import in_reach
from gm_screen.services.working_copy import WorkingCopy

__all__ = ["Prompt", "PromptKind", "answer_aura", "dismiss", "in_reach", "prompts", "set_reach"]


class PromptKind(StrEnum):
    AURA = "aura"
    """A question: is `target_id` in reach?"""
    TARGETS = "targets"
    """A question: whom does the feature catch?"""
    REMINDER = "reminder"
    ESCAPE = "escape"
    LAIR = "lair"
    LEGENDARY = "legendary"


class Prompt(Struct, frozen=True):
    kind: PromptKind
    owner_id: int
    feature: Feature | None = None
    """The feature that is due; None for an escape.

    Each legendary or lair action that can be paid for has its own prompt.
    """
    target_id: int | None = None


def _due(actor: Actor) -> Iterator[Prompt]:
    for due in actor.state.due:
        named = (each for each in actor.features if each.id == due.feature)
        if feature := min(named, key=lambda each: each.trigger is Trigger.USE, default=None):
            kind = PromptKind.TARGETS if due.target_id is None else PromptKind.AURA
            yield Prompt(kind, actor.creature.id, feature, due.target_id)


def _of_turn(actor: Actor) -> Iterator[Prompt]:
    for held in actor.triggered(Trigger.TURN_START):
        if not held.feature.has_mechanics:
            yield Prompt(PromptKind.REMINDER, actor.creature.id, held.feature)
    if actor.acts and any(each.escape for each in actor.state.conditions):
        yield Prompt(PromptKind.ESCAPE, actor.creature.id)


def prompts(campaign: Campaign) -> list[Prompt]:
    """List what is due, the most urgent first.

    Lair actions come at the first turn of a round at initiative 20 or less.
    """
    fight, creatures = campaign.state.fight, campaign.state.creatures
    if fight is None or fight.active_id is None:
        return []
    found = list(_of_turn(campaign.view(fight.active_id).actor))
    below = [
        each
        for each in fight.order
        if each.initiative < 20 and not campaign.view(each.creature_id).actor.is_dead
    ]
    is_lairs_turn = fight.active_id == (below[0] if below else fight.order[0]).creature_id
    for creature in (creatures[each] for each in fight.ids):
        if not (creature.state.due or any(each.activation for each in creature.sheet.features)):
            continue
        actor = campaign.view(creature.id).actor
        found += (each for each in _due(actor) if each.target_id in (None, *creatures))
        for feature in actor.features if actor.acts and not actor.has("surprised") else ():
            if feature.activation is Activation.LAIR and is_lairs_turn:
                found.append(Prompt(PromptKind.LAIR, creature.id, feature))
            elif (
                feature.activation is Activation.LEGENDARY
                and creature.id != fight.active_id
                and resources.can_pay(actor, feature)
            ):
                found.append(Prompt(PromptKind.LEGENDARY, creature.id, feature))
    return sorted(found, key=lambda each: list(PromptKind).index(each.kind))


def dismiss(work: WorkingCopy, prompt: Prompt) -> None:
    """Take a prompt of the kinds `aura` and `targets` off the list."""
    work.begin("reach")
    owner, due = (
        work.actor(prompt.owner_id),
        Due(prompt.feature.id if prompt.feature else "", prompt.target_id),
    )
    work.put(owner.with_state(due=tuple(each for each in owner.state.due if each != due)))


def set_reach(work: WorkingCopy, owner_id: int, feature: Feature, target_id: int, inside: bool) -> None:
    """Say whether a creature is in reach of a feature until the fight ends, and play it if it was due."""
    work.begin("reach")
    owner, asked = work.actor(owner_id), Due(feature.id, target_id)
    others = (
        each for each in owner.state.reach if (each.feature, each.creature_id) != (feature.id, target_id)
    )
    work.put(owner.with_state(reach=(*others, Reach(feature.id, target_id, inside))))
    work.roller.log(
        "in-reach" if inside else "out-of-reach",
        who=work.actor(target_id).name,
        by=owner.name,
        attack=feature.name,
    )
    work.end_entry(target_id, owner_id)
    is_boon = "target-is-ally" in feature.when
    if is_boon and not inside:
        given = (feature.name, owner_id)
        target = work.actor(target_id)
        work.put(
            durations.end_where(target, lambda each: (each.origin, each.source_id) == given, work.roller)
        )
        work.end_entry(target_id)
    if is_boon or asked in owner.state.due:
        dismiss(work, Prompt(PromptKind.AURA, owner_id, feature, target_id))
        for held in (each for each in owner.active.features if inside and each.feature == feature):
            triggers.play(work, owner_id, held, Situation(other=work.actor(target_id)), asked=True)


def answer_aura(work: WorkingCopy, prompt: Prompt, inside: bool) -> None:
    assert prompt.feature is not None
    assert prompt.target_id is not None
    set_reach(work, prompt.owner_id, prompt.feature, prompt.target_id, inside)
