"""What a hit does beside its damage."""

import re

from gm_screen.domain.creature import Attack
from gm_screen.domain.features.model import DamageStep, Trigger
from gm_screen.domain.features.modifiers import Mode, Modifier, Selector
from gm_screen.domain.structs import replace
from gm_screen.importers.statblock.features import grammar
from gm_screen.importers.statblock.features.drafts import (
    ConditionDraft,
    FeatureDraft,
    Owner,
    Reading,
    SaveDraft,
)
from gm_screen.importers.statblock.features.targets import read_limits
from gm_screen.importers.statblock.features.wording import DAMAGE

_HIT = re.compile(r"(?<!to )(?<!or )\bhit ?:[ ,]*|\bon a hit,? ")
_PARTS = re.compile(
    rf"(?:,? ?(?:plus |and |\+ )?(?:an extra |an additional )?{DAMAGE}(?! (?:if|when|at|per|for)\b))*"
)
_OTHER_DICE = re.compile(
    rf",? \(?(?:or )?<(?P<dice>\S+) [a-z]*>(?P<more>(?: plus {DAMAGE})?) "
    rf"(?:(?P<hands>(?:if|when) (?:used|wielded) "
    r"(?:(?:with|in) (?:two|both) hands|twohanded)(?: to make a melee attack)?)"
    r"|(?P<swarm>if self (?:has half (?:of )?its hit points or (?:fewer|less)|is bloodied))"
    r"|(?P<range>at range)|(?P<large>while enlarged)|(?P<form>in (?:\w+ or )?\w+ form))\)?"
)
_GRAPPLE = re.compile(r"\bgrappl[^.\[]{0,120}\bescape dc (\d\d?)")
_SWITCHES = {"hands": "Two hands", "range": "At range", "large": "Enlarged", "form": "Other form"}
_EXTRA_IF = re.compile(r",? plus <(?P<dice>\S+) (?P<type>[a-z]*)> if the attack roll had advantage")


def read_riders(
    attack: Attack, name: str, sentences: list[str], owner: Owner
) -> tuple[Attack, list[FeatureDraft]]:
    """Reads what follows the damage. Gives the attack too, less any damage that a rider now deals."""
    reading = Reading(FeatureDraft(name, Trigger.HIT), owner)
    text = ". ".join(sentences)
    hit = _HIT.search(text) or re.search(rf"(?={DAMAGE})|\b(?:target|creature)\. |$", text)
    start = hit.end() if hit else 0
    if aim := re.search(r"\bone ([^.]{1,120})", text[:start]):
        tests, is_whole = read_limits(reading, aim[1])
        reading.draft.when += [each for each in tests if "size" in each and is_whole]
    rest, switches = _after_damage(text[start:])
    grammar.read(reading, [each for part in rest.split(". ") if (each := part.strip(" ,.;"))])
    rider = reading.drafts[0]
    attack = _share_damage(attack, rider)
    if not rider.has_mechanics and (held := _GRAPPLE.search(rest)):
        # On what terms is not clear, so the GM switches it on.
        rider.steps.append(ConditionDraft("grappled", fields={"escape": ("str", "dex"), "dc": int(held[1])}))
        rider.fields["optional"] = True
    if any(isinstance(each, SaveDraft) and _lacks_outcome(each) for each in rider.steps):
        reading.remind()
    if _needs_wound(reading) and attack.damage and attack.damage.average > 0:
        rider.when.append("wounded")
    drafts = [each for each in reading.drafts if each.has_mechanics or each.reminders]
    return attack, [*switches, *drafts]


def _after_damage(text: str) -> tuple[str, list[FeatureDraft]]:
    """Passes the damage that every hit deals, and makes switches of other dice in its place."""
    switches = []
    text = re.sub(rf"^(?:the target takes )?({DAMAGE})(?: in melee)?", r"\1", text)
    text = _PARTS.sub("", text, count=1)
    if other := _OTHER_DICE.match(text):
        when = ("self-bloodied",) * bool(other["swarm"])
        name = next((name for group, name in _SWITCHES.items() if other[group]), "Weakened swarm")
        dice = Modifier(on=Selector.DAMAGE, mode=Mode.SET, value=other["dice"], when=when)
        switches.append(FeatureDraft(name, Trigger.ALWAYS, {"optional": not when}, modifiers=[dice]))
        text = _PARTS.sub("", text[other.end() :], count=1)
    if extra := _EXTRA_IF.match(text):
        dice = Modifier(on=Selector.DAMAGE, value=extra["dice"], type=extra["type"])
        switches.append(FeatureDraft("Had advantage", Trigger.HIT, {"optional": True}, modifiers=[dice]))
        text = text[extra.end() :]
    return re.sub(r"^[ ,.;]*(?:and,? |plus )?", "", text), switches


def _share_damage(attack: Attack, rider: FeatureDraft) -> Attack:
    """Keeps each part of the damage in one place: the attack if that says it all, or else the rider."""
    extras = list(attack.extras)
    for step in list(rider.steps):
        if isinstance(step, DamageStep) and not step.when:
            if any(not each.save and str(each.dice) == step.amount for each in extras):
                rider.steps.remove(step)
        elif isinstance(step, SaveDraft):
            same = [each for each in extras if each.save and each.save.dc == step.dc]
            harms = [each for each in step.failure if isinstance(each, DamageStep)]
            is_plain = not (step.when or step.success or step.bad_failure or rider.fields.get("optional"))
            if same and is_plain and len(step.failure) == len(harms) <= 1:
                rider.steps.remove(step)
            elif same and step.half and not harms:
                step.failure.insert(0, DamageStep(amount=str(same[0].dice), type=same[0].type))
                extras.remove(same[0])
            elif same and (
                harms or any(isinstance(each, ConditionDraft) and each.features for each in step.failure)
            ):
                extras.remove(same[0])
    return replace(attack, extras=tuple(extras))


def _lacks_outcome(save: SaveDraft) -> bool:
    return not save.failure or (save.half and not any(isinstance(each, DamageStep) for each in save.failure))


def _needs_wound(reading: Reading) -> bool:
    """Whether the rider is only a poison, a disease or a drain, which armour can keep out."""

    def is_venom(step: object) -> bool:
        if isinstance(step, SaveDraft):
            return any(map(is_venom, step.failure))
        if isinstance(step, ConditionDraft):
            return step.name in ("poisoned", "diseased")
        return getattr(step, "type", "") == "poison" or getattr(step, "of", "") == "maximum"

    steps = reading.drafts[0].steps
    return bool(steps) and is_venom(steps[0]) and not reading.condition("grappled")
