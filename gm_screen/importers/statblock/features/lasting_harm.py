"""The clauses of drains and exhaustion, and of what a disease or a curse does day by day."""

import re
from typing import cast

from msgspec.structs import replace

from gm_screen.domain.features.model import Ability, DrainStep, FateStep
from gm_screen.importers.statblock.features.drafts import Clauses, ConditionDraft, Reading
from gm_screen.importers.statblock.features.openings import IT
from gm_screen.importers.statblock.features.wording import ABILITY, AMOUNT

clause = Clauses()
Match = re.Match[str]

_DAILY = r"(?:for )?every 24 hours(?: that elapse)?"
_MAXIMUM = r"(?:its|the target's) hit point maximum"


def _affliction(reading: Reading) -> ConditionDraft | None:
    """The disease or the curse that the text has given, which may go by a condition's name."""
    given = reading.condition()
    if given and not given.tags and "disease" in reading.draft.fields.get("tags", ()):
        given.tags = ("disease",)
    return given if given and given.tags in (("disease",), ("curse",)) else None


@clause(
    rf"{_DAILY}, {IT} must (?P<saves>repeat the save), reducing {_MAXIMUM} by (?P<amount>{AMOUNT}) "
    r"on a failure",
    rf"{_MAXIMUM} (?:decreases|is reduced) by (?P<amount>{AMOUNT}) {_DAILY}(?P<saves>)",
)
def _wastes(reading: Reading, match: Match) -> bool:
    if affliction := _affliction(reading):
        affliction.course["on_failure"] = (DrainStep(of="maximum", amount=match["amount"], until="cured"),)
        affliction.course["save"] = reading.save.ability if match["saves"] and reading.save else ""
        affliction.is_timed = True
        affliction.title = affliction.title or affliction.tags[0] * (not affliction.is_standard)
    return bool(affliction)


@clause(r"the disease is cured on a success")
def _cured_by_a_save(reading: Reading, match: Match) -> bool:
    if affliction := _affliction(reading):
        affliction.course["cured_by"] = 1
    return bool(affliction)


@clause(
    rf"(?:{IT} )?dies if the (?:disease|curse) reduces {_MAXIMUM} to 0",
    rf"if (?:the (?:disease|curse) reduces {_MAXIMUM}|{_MAXIMUM} drops) to 0(?: as a result of this \w+)?, "
    rf"{IT} dies(?:, and its body turns to dust)?",
    rf"this reduction(?: to {_MAXIMUM})? lasts until the disease is cured",
)
def _wastes_to_death(reading: Reading, match: Match) -> bool:
    return any(each.course for each in reading.conditions)


@clause(
    r"(?:(?:has|have) )?its hit point maximum (?:is )?(?:reduced|decreases) by (?:an amount equal to )?"
    rf"(?:(?P<amount>{AMOUNT})(?! (?:for )?every)|the (?:amount of )?(?:\w+ )?damage"
    rf"(?: (?:taken|dealt|it takes|it took))?)(?P<of>)",
    rf"its (?P<of>{ABILITY}) score (?:is reduced|decreases) by (?P<amount>{AMOUNT})",
)
def _drain(reading: Reading, match: Match) -> bool:
    of = cast(Ability, match["of"][:3]) if match["of"] else "maximum"
    return not reading.within and reading.add(DrainStep(of=of, amount=match["amount"] or ""))


@clause(
    r"dies if this(?: effect| attack)? reduces its [a-z ]{1,20} to 0(?P<end>)",
    r"(?:otherwise, )?(?:this|the) reduction(?: to its hit point maximum)? lasts until (?P<end>[^,]{1,90})$",
)
def _drain_ends(reading: Reading, match: Match) -> bool:
    for branch in (reading.save.failure if reading.save else [], reading.draft.steps):
        for place, step in enumerate(branch):
            if not isinstance(step, DrainStep):
                continue
            if not match["end"] and step.of not in ("maximum", "str", "con"):
                # The rules kill at the others by themselves.
                branch.append(FateStep(fate="dead", when=(f"target-{step.of}<=0",)))
            elif re.search("restoration|magic", match["end"]):
                branch[place] = replace(step, permanent=True)
            elif "short" in match["end"]:
                branch[place] = replace(step, until="rest")
            elif "long rest" in match["end"] and step.of != "maximum":
                branch[place] = replace(step, until="night")
            return not match["end"] or bool(re.search("rest|magic", match["end"]))
    return False


@clause(r"(?:gains?|suffers?|takes?) (?:one|1|a) level of (?:exhaustion|fatigue)|gains? 1 exhaustion level")
def _exhaustion(reading: Reading, match: Match) -> bool:
    return reading.add(DrainStep(of="exhaustion"))
