"""Makes the features of one entry of a stat block."""

import re

from msgspec.structs import replace

from gm_screen.domain.features.model import (
    LEGENDARY_ACTIONS,
    Activation,
    AttackStep,
    ChooseStep,
    Feature,
    RemindStep,
    Targets,
    Trigger,
    UseStep,
)
from gm_screen.domain.messages import Refusal
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.importers.statblock.features import grammar, known_traits, wording
from gm_screen.importers.statblock.features.drafts import SEE_TEXT, FeatureDraft, Owner, Reading, built
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd import stock_features, validation

_ACTIVATIONS = {
    "actions": Activation.ACTION,
    "bonus_actions": Activation.BONUS,
    "reactions": Activation.REACTION,
    "legendary_actions": Activation.LEGENDARY,
    "lair_actions": Activation.LAIR,
}
_MAGIC = re.compile(r"(?<!non)magical(?!ly returns| healing| means)|this magic|(?<!nie)magiczn")
_INCLUDED = re.compile(r"\((?:already )?included (?:in|below)[a-z' ]{0,30}\)$")
_RIDER = re.compile(
    rf"(?<=\. )(?:If|When) [^.]{{0,300}}(?:DC ?\d|\dd\d|(?:is|be) (?:knocked )?{wording.CONDITION}).*",
    re.DOTALL,
)
_REGAINS = re.compile(r"(?:regains|odzyskuje) ([1-9]\d{0,2}) ?(?:\([^()]*\) )?(?:hit point|hp|punkt|pw)")
_REGENERATION = re.compile(
    r"(?:self )?regains \d+ hit points at the start of (?:each of )?its turns?(?: if it has at least 1 hit\.?"
    r"(?: points?)?|,? unless it takes \w+(?: or \w+)? damage)?|point"
    r"|if (?:self|it) takes (?:\w+(?:, | or |, or )){0,4}\w+ damage, (?:this trait|its regeneration) "
    r"doesn't function "
    r"(?:at the start of|on) (?:self's|its) next turn"
    r"|self dies only if it starts its turn with 0 hit points and doesn't regenerate"
)
_LONGEST = 3000


def finished(draft: FeatureDraft, text: str) -> Feature:
    """Builds a draft, with its source. One that could not be played becomes a reminder."""
    if len(text) > _LONGEST and SEE_TEXT not in draft.reminders:
        draft.reminders.append(SEE_TEXT)
    feature = built(draft)
    if feature.steps and _MAGIC.search(simple(text)):
        feature = replace(feature, tags=(*feature.tags, "magic"))
    is_own = all(each.to == "self" or isinstance(each, RemindStep) for each in feature.steps)
    if feature.trigger is Trigger.USE and draft.steps and is_own:
        feature = replace(feature, targets=Targets.SELF)
    try:
        validation.check(feature, feature.name, wording.CONDITIONS)
    except Refusal:
        feature = Feature(name=feature.name, trigger=feature.trigger, activation=feature.activation)
    return replace(feature, source=text)


def read_entry(entry: BlockEntry, name: str, uses: str, owner: Owner) -> list[tuple[str, Feature]]:
    """Reads anything but an attack. Gives each feature with the attack that it goes with, if any."""
    sentences = wording.sentences(entry.text, owner.pattern)
    activation = _ACTIVATIONS.get(entry.section)
    if not activation and (regeneration := _regeneration(entry, sentences)):
        return [("", regeneration)]
    fields = {"activation": activation} if activation else {}
    reading = Reading(FeatureDraft(name, Trigger.USE if activation else Trigger.ALWAYS, fields), owner)
    grammar.read(reading, sentences)
    found = [(each.attack, finished(each, entry.text)) for each in reading.drafts]
    first = found[0][1]
    known = known_traits.find(name, ". ".join(sentences))
    if known and not first.is_played and (known.has_mechanics or not first.has_mechanics):
        if not activation:
            found = [("", replace(known, source=entry.text, uses=""))]
        elif known.trigger is not Trigger.ALWAYS:
            own = activation if activation is not Activation.ACTION else None
            found = [("", replace(known, source=entry.text, uses="", activation=own))]
    elif not activation and _INCLUDED.search(whole := ". ".join(sentences)) and "[" not in whole:
        found = [("", Feature(name=name, minor=True, source=entry.text))]
    attack, first = found[0]
    return [(attack, _with_cost(first, entry, uses)), *found[1:]]


def after_multiattack(entry: BlockEntry, owner: Owner) -> list[Feature]:
    """Reads what comes of several hits, such as a grapple, as a feature for the GM to use when they land."""
    rider = _RIDER.search(entry.text[:_LONGEST])
    if not rider:
        return []
    reading = Reading(
        FeatureDraft(bare_name(entry.name), Trigger.USE, {"activation": Activation.FREE}), owner
    )
    grammar.read(reading, wording.sentences(rider[0], owner.pattern))
    return [finished(each, rider[0]) for each in reading.drafts]


def legendary_attack(entry: BlockEntry, name: str, attack: str) -> Feature:
    """Makes the legendary action that an attack of that section is."""
    steps = (AttackStep(attack=attack),)
    feature = Feature(
        name=name, trigger=Trigger.USE, activation=Activation.LEGENDARY, steps=steps, source=entry.text
    )
    return _with_cost(feature, entry, "")


def _with_cost(feature: Feature, entry: BlockEntry, uses: str) -> Feature:
    if entry.section != "legendary_actions":
        return replace(feature, uses=uses)
    cost = re.search(
        r"\((?:costs? |koszt\w*:? )?([1-9])(?: (?:legendary )?(?:action|akcj)|\))", simple(entry.name)
    )
    if uses and feature.steps:
        feature = replace(feature, steps=(*feature.steps, RemindStep(text=SEE_TEXT)))
    return replace(feature, uses=LEGENDARY_ACTIONS, cost=int(cost[1]) if cost else 1)


def with_references(feature: Feature, others: list[Feature]) -> Feature:
    """Gives a feature that only uses another one the targets of that one."""
    steps = [
        each
        for step in feature.steps
        for each in (step.options[0].steps if isinstance(step, ChooseStep) else (step,))
    ]
    if len(feature.steps) != 1 or not isinstance(steps[0], UseStep):
        return feature
    used = next((each for each in others if each.name == steps[0].feature and each is not feature), None)
    if not used or isinstance(feature.steps[0], ChooseStep):
        return feature
    if used.name == feature.name:
        # By name it would find itself.
        return replace(used, activation=feature.activation, uses=feature.uses, cost=feature.cost)
    return replace(feature, targets=used.targets, most_targets=used.most_targets)


def _regeneration(entry: BlockEntry, sentences: list[str]) -> Feature | None:
    text = simple(entry.text)
    amount = _REGAINS.search(text)
    if not amount or not simple(entry.name).startswith("regenera"):
        return None
    stoppers = re.search(r"(?:takes|taken|otrzyma\w*) ([a-z, ]{1,80})", text)
    kinds = map(damage_type, re.findall("[a-z]+", stoppers[1].partition("damage")[0]) if stoppers else ())
    revives = bool(re.search("dies only if|(?:umiera|ginie) tylko", text))
    feature = stock_features.regeneration(
        int(amount[1]), tuple(dict.fromkeys(filter(None, kinds))), revives=revives
    )
    if not all(map(_REGENERATION.fullmatch, sentences)):
        feature = replace(feature, steps=(*feature.steps, RemindStep(text=SEE_TEXT)))
    return replace(feature, source=entry.text)
