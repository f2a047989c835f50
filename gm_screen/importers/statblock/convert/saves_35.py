"""Reads "must succeed on a DC 12 Will save or be shaken" in 3.5's prose, by the clauses that read 5e's."""

import re
from typing import cast

from msgspec.structs import replace

from gm_screen.domain.features.model import Ability, DrainStep, Targets, Trigger
from gm_screen.importers.statblock.convert.special_35 import LOSS, WHO, ReadSpecial, Special
from gm_screen.importers.statblock.features import grammar, wording
from gm_screen.importers.statblock.features.drafts import FeatureDraft, Owner, Reading, built

CONDITIONS = (
    "blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted", "fascinated",
    "fatigued", "frightened", "grappled", "helpless", "nauseated", "panicked", "paralyzed", "petrified",
    "pinned", "prone", "shaken", "sickened", "staggered", "stunned", "unconscious",
)  # fmt: skip
_ABILITIES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}
_SAVE = re.compile(
    r"(.*?)must (?:succeed on|make) a (?:successful )?dc (\d\d?) (fortitude|reflex|will) save(.*)"
)
_ON_A_HIT = re.compile(r"\b(?:hit|struck|bitten|stung|damaged|touched) (?:by|with)|\bhits with")
_SAFE = re.compile(
    rf"{WHO} that (?:successfully saves?|succeeds? on the save) "
    r"(?:cannot be affected|is immune|are immune)[a-z' ]+ for "
    r"(?:24 hours|one day)"
)
_MECHANICS = re.compile(
    r"\d|\b(?:per|once|twice|if|unless|immun\w+|damage|bonus|penalty|action|must|only|hd|humanoid|smaller)\b"
)
_TAGS = {"poison": "poison", "fear": "fear", "mind-affecting": "mind", "sonic": "sound", "gaze": "gaze"}
_NO_OWNER = Owner(re.compile(r"\bself\b"), (), (), {}, {}, lambda name: None, {}, CONDITIONS)


def trigger_of(special: Special) -> Trigger | None:
    """Tells from its name and its words whether it goes with a hit, or is an aura."""
    if special.carriers or (_ON_A_HIT.search(special.prose) and special.attacks_in(_hit(special))):
        return Trigger.HIT
    is_aura = (
        re.search("aura|gaze|stench|presence", special.name.lower())
        or "begins its turn with" in special.prose
    )
    return Trigger.AURA if is_aura else None


def _hit(special: Special) -> str:
    return next((each.partition(" must ")[0] for each in special.sentences if _ON_A_HIT.search(each)), "")


def carriers(special: Special) -> tuple[str, ...]:
    return special.carriers or special.attacks_in(_hit(special))


def read_save(special: Special) -> ReadSpecial | None:
    """Reads the one sentence with a save. Any other that has figures or provisos is left to the GM."""
    saves = list(filter(None, map(_SAVE.fullmatch, special.sentences)))
    if len(saves) != 1:
        return None
    who, dc, save, outcome = saves[0].groups()
    trigger = trigger_of(special) or Trigger.USE
    # The clauses would take ability damage for a loss of hit points.
    loss = re.fullmatch(rf" or take {LOSS} (damage|drain)", outcome)
    if not loss and re.search(LOSS, outcome):
        return None
    reading = Reading(FeatureDraft(special.name, Trigger.HIT), _NO_OWNER)
    text = f"the target must succeed on a dc {dc} {_ABILITIES[save]} save{'' if loss else outcome}"
    text = text.replace("turn to stone", "be petrified").replace("turned to stone", "petrified")
    grammar.read(reading, wording.sentences(text, _NO_OWNER.pattern))
    if loss and reading.save:
        lost = DrainStep(of=cast(Ability, loss[2]), amount=loss[1], permanent=loss[3] == "drain")
        reading.save.failure.append(lost)
        reading.draft.reminders.clear()
    if not reading.save or not reading.save.failure or len(reading.drafts) > 1:
        return None
    others = [each for each in special.sentences if each != saves[0][0]]
    reading.save.safe_after = any(map(_SAFE.fullmatch, others))
    reach = re.search(r"(\d{1,3})[ -](?:feet|foot)", who)
    is_area = reach or re.search(r"\b(?:cone|radius|spread|all creatures|anyone)\b", special.prose)
    unread = [
        who.replace(reach[0], "") if reach else who,
        *(each for each in others if not _SAFE.fullmatch(each)),
    ]
    kinds = " ".join([special.name.lower(), *re.findall(r"this is an? [^.]*", special.prose)])
    feature = replace(
        built(reading.draft),
        trigger=trigger,
        when=("!target-type=undead|construct",) * ("living" in who),
        targets=Targets.SEVERAL
        if trigger is Trigger.AURA or (trigger is Trigger.USE and is_area)
        else Targets.ONE,
        feet=int(reach[1]) if reach else 0,
        tags=tuple(tag for word, tag in _TAGS.items() if word in kinds),
    )
    is_whole = not any(map(_MECHANICS.search, unread)) and not re.search("except|other than", who)
    return ReadSpecial(feature, carriers(special) if trigger is Trigger.HIT else (), is_whole)
