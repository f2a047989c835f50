"""The clauses of grapples, their escapes, and swallowing."""

import re

from gm_screen.domain.features.model import Link, RemoveStep
from gm_screen.domain.features.modifiers import Mode, Modifier, Selector
from gm_screen.importers.statblock.features.drafts import Clauses, Reading
from gm_screen.importers.statblock.features.openings import IT
from gm_screen.importers.statblock.features.outcomes import IS, give
from gm_screen.importers.statblock.features.targets import read_targets
from gm_screen.importers.statblock.features.wording import ABILITY

clause = Clauses()
Match = re.Match[str]

_ESCAPE = (
    r"\(?(?:(?:with an|the) )?(?:escape|to escape),?:? ?(?:dc )?(?:is |of |= ?)?"
    r"(?P<dc>\d\d?)(?:[^()]{0,30}\))?"
    rf"|\(dc (?P<to>\d\d?)(?: {ABILITY}(?: check)?)?(?: (?:to )?(?:escape|break free)|(?<=\d))\)"
)


@clause(
    rf"{IS}(?P<held>restrained and grappled|grappled and restrained|(?=grappled))(?:grappled)?"
    rf"(?: by (?:self|it|the \w+|its \w+))?,? ?(?:{_ESCAPE})",
    rf"(?:grapples|grabs) (?:{IT}) (?:{_ESCAPE})(?P<held>)",
)
def _grapple(reading: Reading, match: Match) -> bool:
    if reading.is_self != match[0].startswith(("grapples", "grabs")):
        return False
    reading.is_self = False
    if reading.branch is None and not reading.save:
        reading.branch = reading.draft.steps
    if condition := give(reading, "grappled"):
        condition.fields |= {"escape": ("str", "dex"), "dc": int(match["dc"] or match["to"])}
        condition.also += ["restrained"] * bool(match["held"])
        condition.is_timed = True
    return bool(condition)


@clause(
    rf"of dealing damage, self can grapple the target (?:{_ESCAPE})(?P<held>)",
    rf"give it the grappled condition (?:{_ESCAPE})(?P<held>) instead of dealing damage",
)
def _grapple_instead(reading: Reading, match: Match) -> bool:
    if reading.draft.has_mechanics:
        return False
    reading.draft.name, reading.draft.fields["optional"] = "Grab", True
    reading.draft.modifiers.append(Modifier(on=Selector.DAMAGE, mode=Mode.TIMES, value=0))
    reading.is_self = False
    return bool(_grapple(reading, match))


@clause(_ESCAPE)
def _escape(reading: Reading, match: Match) -> bool:
    if "escape" not in match[0] and not match.string[: match.start()].endswith("grappled "):
        return False
    if condition := reading.condition("grappled") or reading.condition("restrained"):
        condition.fields |= {"escape": ("str", "dex"), "dc": int(match["dc"] or match["to"])}
    return bool(condition)


@clause(r"(?P<how>swallow|engulf)s (?P<who>the target|it|(?:an?|one|all) [^,\[<]{1,80}?$)(?:, which)?")
def _swallows(reading: Reading, match: Match) -> bool:
    if not reading.is_self:
        return False
    read_targets(reading, match["who"])
    reading.is_self = False
    return bool(_swallowed(reading, match))


@clause(rf"{IS}(?P<how>swallow|engulf)ed(?: whole)?(?: by self)?")
def _swallowed(reading: Reading, match: Match) -> bool:
    if condition := not reading.is_self and give(reading, f"{match['how']}ed", is_standard=False):
        condition.fields["link"], condition.is_timed = Link.HOLD, True
    return bool(condition)


@clause(r"the (?:grapple|grappled condition) ends|is no longer grappled")
def _grapple_ends(reading: Reading, match: Match) -> bool:
    swallowed = reading.condition("swallowed") or reading.condition("engulfed")
    if not swallowed or not reading.branch or swallowed not in reading.branch:
        return False
    reading.branch.insert(
        reading.branch.index(swallowed), RemoveStep(effects=("grappled",), when=swallowed.when)
    )
    return True
