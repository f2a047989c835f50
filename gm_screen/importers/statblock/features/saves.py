"""The clauses of a saving throw: what failure and success bring, and when it is repeated."""

import copy
import re
from typing import cast

from gm_screen.domain.features.model import Ability, DamageStep, Trigger
from gm_screen.importers.statblock.features.drafts import Clauses, ConditionDraft, Reading, SaveDraft
from gm_screen.importers.statblock.features.openings import IT, STATE
from gm_screen.importers.statblock.features.targets import read_limits
from gm_screen.importers.statblock.features.wording import ABILITY, CONDITION, SAVE

clause = Clauses()
Match = re.Match[str]

_THE_SAVE = rf"(?:(?:the|this|that|its|a) )?(?:(?:initial|first|{ABILITY}) )?save"
_AGAINST = (
    r"(?P<choice> by choice(?: \([^()]{0,30}\))?)?"
    r"(?: against (?P<against>(?:this |the )?(?:magic|disease|poison|fear|curse|effect)|being \w+)\b(?!'))?"
)
_REPEAT = (
    rf"(?:(?:can|may|must) )?(?:(?:repeat|reattempt|reroll|retry)(?:s|ing)? {_THE_SAVE}s?"
    rf"|(?:make|attempt|roll|try)s? {_THE_SAVE} again"
    r"|(?:makes?|attempts?) (?:(?:another|a new) save|(?:another |a new )?\[... \d+\]))"
)
_EDGE = r"(?P<edge>(?:dis)?advantage)"
_IF_IT_IS = rf"(?: if {IT} is (?P<terms>[a-z ]{{1,50}}?))?"
_IN_SIGHT = (
    "The repeated save has disadvantage while it is in sight.",
    "Ponowny rzut ma utrudnienie, dopóki ją widać.",
)


@clause(
    r"(?:(?:must|has to|needs? to|(?:is|are) forced to) (?:each )?)?"
    r"(?:make|succeed|pass|attempt|roll)(?:e?s)?(?: on| at| in)?"
    r"(?: a successful)? " + SAVE + _AGAINST,
    rf"(?:self can force|forces|forcing) (?:{IT}|them) to (?:make|succeed on) {SAVE}{_AGAINST}",
    rf"^unless {IT} (?:succeeds on|makes(?: a successful)?|passes) {SAVE}{_AGAINST}(?=, )",
    rf"(?P<failed>(?:if {IT} |that |who )?fail(?:s|ing)?) {SAVE}{_AGAINST}",
    rf"(?:must )?{SAVE}{_AGAINST}(?=:| or )",
)
def _save(reading: Reading, match: Match) -> bool:
    if (reading.is_self and "forc" not in match[0]) or reading.within or reading.moment:
        return False
    if re.match(r" (?:at the (?:start|end)|on each|each|every|when)", match.string[match.end() :]):
        return False
    if reading.branch is None and not reading.save:
        reading.branch = reading.draft.steps
    save = SaveDraft(cast(Ability, match["ability"]), int(match["dc"]))
    if not reading.add(save):
        return False
    reading.save, reading.is_repeat, reading.is_self = save, False, False
    reading.branch, reading.next_branch, reading.when = save.failure, None, []
    if match["choice"]:
        reading.remind(("The target may save with another ability.", "Cel może użyć innej cechy w rzucie."))
    if match["against"] == "disease":
        reading.draft.fields["tags"] = ("disease",)
    return True


@clause(
    rf"unless {IT} (?:succeeds on|makes(?: a successful)?|passes) {SAVE}{_AGAINST}",
    rf"or half(?: as much| that| the)?(?: damage)? (?:with|on|if it makes|if it succeeds on) "
    rf"(?:a successful )?{SAVE}",
    rf"\({SAVE},? (?:for )?(?:half|negates|not)[a-z' ,/]{{0,70}}\)",
    rf"or (?:takes? )?half(?: as much)?(?: damage)? and (?:aren't|isn't) [a-z ]{{1,30}}? (?:with|on) "
    rf"(?:a successful )?{SAVE}",
    rf"a successful {SAVE} (?:halves|negates|reduces|prevents|avoids) (?:the|this) (?:\w+ )?"
    rf"(?:damage|effect|condition)"
    r"(?: by half| to half)?(?: and (?:negates|prevents|avoids) the \w+(?: condition)?)?",
)
def _save_after(reading: Reading, match: Match) -> bool:
    """Reads a save that is named after what it avoids."""
    steps, half = reading.draft.steps, "hal" in match[0]
    moved = [each for each in steps if any(each is other for other in reading.added)]
    moved = moved or ([] if match.start() else reading.previous)
    if reading.save or not (moved or reading.draft.trigger is Trigger.HIT) or len(reading.drafts) > 1:
        return False
    # Unless the brackets say more, a save for half bears on the damage alone.
    if half and not re.search(r"not|n't|negates|prevents|avoids|no ", match[0]):
        moved = [each for each in moved if isinstance(each, DamageStep)]
    elif match[0].startswith("unless"):
        moved = [each for each in moved if not isinstance(each, DamageStep)] or moved
    save = SaveDraft(cast(Ability, match["ability"]), int(match["dc"]), half=half, failure=moved)
    steps[:] = [*(each for each in steps if not any(each is other for other in moved)), save]
    reading.save, reading.branch, reading.next_branch = save, save.failure, None
    return True


@clause(
    rf"\(?(?:made |making {_THE_SAVE} )?(?:with|at) {_EDGE}{_IF_IT_IS}\)?(?=$|,| or )",
    rf"(?:if {IT} is (?P<terms>[a-z ]{{1,50}}), it|(?P<who>[a-z ,-]{{1,70}}?)) "
    rf"(?:(?:has|have) {_EDGE} on {_THE_SAVE}|makes? {_THE_SAVE} (?:with|at) (?P<also>(?:dis)?advantage))$",
    rf"{IT} (?:has {_EDGE} on {_THE_SAVE}|makes {_THE_SAVE} with (?P<also>(?:dis)?advantage)){_IF_IT_IS}$",
)
def _edge(reading: Reading, match: Match) -> bool:
    """Reads who has advantage or disadvantage on the save."""
    save, found = reading.save, match.groupdict()
    edge = found["edge"] or found["also"]
    if not save or reading.is_repeat or reading.within or edge in save.edges:
        return False
    terms = found["terms"] or found.get("who") or ""
    tests, is_whole = read_limits(reading, terms)
    # "Undead and prone creatures" names two groups, where the tests would ask for both at once.
    if is_whole and (len(tests) == 1 or (not tests and re.fullmatch(rf"{IT}|", terms))):
        save.edges[edge] = tuple(tests)
    else:
        reading.remind()
    return True


@clause(r"or(?: else)?")
def _or(reading: Reading, match: Match) -> bool:
    return bool(reading.save and reading.branch is reading.save.failure and not reading.branch)


@clause(
    rf"if {_THE_SAVE} fails by (?P<by>\d+) or more",
    rf"(?:if {IT}|{IT} that|if it) fails(?: {_THE_SAVE})? by (?P<by>\d+) or more",
    r"on a failure (?:by|of) (?P<by>\d+) or more",
    rf"if {_THE_SAVE} result is (?P<most>\d+) or lower",
)
def _bad_failure(reading: Reading, match: Match) -> bool:
    save = reading.save
    if not save or reading.is_repeat or save.bad_failure:
        return False
    found = match.groupdict()
    save.fails_by = int(found["by"]) if "by" in found else max(1, save.dc - int(found["most"]))
    # It stands in place of the plain failure, so it begins as a copy of that.
    save.bad_failure += copy.deepcopy(save.failure)
    copies = [each for each in save.bad_failure if isinstance(each, ConditionDraft)]
    if re.search(r"\binstead\b", match.string) or "petrified" in match.string:
        save.bad_failure[:] = [each for each in save.bad_failure if not isinstance(each, ConditionDraft)]
    else:
        reading.conditions += copies
    reading.branch, reading.next_branch, reading.is_self = save.bad_failure, None, False
    if match.string.startswith(", instead", match.end()):
        reading.next_branch = save.bad_failure
    return True


@clause(
    rf"(?:on a failure|if {_THE_SAVE} (?:fails|is failed)|(?:if {IT}|{IT} (?:that|who)"
    rf"|(?:those|creatures|targets) (?:that|who)) fails?(?: {_THE_SAVE})?+)"
    r"(?! (?:\[|by\b|\w+ times|twice|again|both|to\b|while|an?\b))",
    rf"otherwise, {IT} that fails {_THE_SAVE}",
)
def _failure(reading: Reading, match: Match) -> bool:
    save = reading.save
    if not save or reading.is_repeat:
        return False
    is_after = reading.branch is save.failure and any(each in save.failure for each in reading.added)
    reading.branch, reading.is_self = save.failure, False
    # After "taking 7 damage on a failure", the next sentence holds for either outcome.
    reading.next_branch = reading.draft.steps if is_after else save.failure
    return True


@clause(rf"(?:an?|any|each) (?P<terms>[a-z -]{{1,40}}?) that fails {_THE_SAVE}(?! by)")
def _failure_of_some(reading: Reading, match: Match) -> bool:
    tests, is_whole = read_limits(reading, match["terms"])
    if (
        not tests
        or not is_whole
        or re.search(r"within|\bin\b", match["terms"])
        or not _failure(reading, match)
    ):
        return False
    reading.when, reading.next_branch = tests, None
    return True


@clause(
    r"(?:or |and )?(?:takes? |taking )?(?:only )?half(?: as much| of)?(?: the| that| this)?"
    r"(?: [a-z]+(?= damage))?"
    r"(?: damage| amount)?(?: only)?(?: on a success| if it succeeds| if successful|(?=,| and | but |$))"
)
def _half(reading: Reading, match: Match) -> bool:
    if not reading.save:
        return False
    reading.save.half = True
    reading.branch = reading.save.success
    return True


@clause(
    rf"(?:if|when|once|on a|{IT} (?:that|who))\b[a-z' ]{{0,30}}?\b(?:success\w*|succeeds?|saves|makes "
    rf"(?:its|the) save)\b"
    r"[a-z' ,]{0,100}? immune to [^,\[<]{1,90}? for (?:the next )?(?:24 hours|1 day)",
    r"is immune to [^,\[<]{1,60}? for (?:the next )?24 hours(?P<after> after succeeding on the save)?",
)
def _safe_after(reading: Reading, match: Match) -> bool:
    save = reading.save
    if not save or (match[0].startswith("is") and reading.branch is not save.success and not match["after"]):
        return False
    if re.search(r"\b(?:takes?|half)\b", match[0]):
        return False
    save.safe_after = True
    return True


@clause(
    rf"on a success|if {_THE_SAVE} (?:is successful|succeeds)|if {IT}'s save is successful",
    rf"(?:if {IT}|{IT} that) (?:succeeds|saves)(?: on {_THE_SAVE})?",
)
def _success(reading: Reading, match: Match) -> bool:
    if not reading.save:
        return bool(reading.conditions) and not reading.added and _nowhere(reading)
    reading.branch, reading.next_branch = (None if reading.is_repeat else reading.save.success), None
    reading.is_self = False
    return True


def _nowhere(reading: Reading) -> bool:
    reading.branch = reading.next_branch = None
    return True


@clause("either way")
def _either_way(reading: Reading, match: Match) -> None:
    reading.branch = reading.next_branch = reading.draft.steps


@clause(
    r"(?:but )?(?:it )?(?:isn't|aren't|doesn't (?:fall|become)|not|avoids being) "
    r"(?:knocked |pushed|flung|pulled)?"
    rf"(?: ?(?:{STATE}|away|back|pushed|or|knocked|and|,))*",
    r"(?:suffers|takes|has) no (?:other|additional|further) effects?",
)
def _spared(reading: Reading, match: Match) -> bool:
    return bool(reading.save and (reading.branch is reading.save.success or reading.is_repeat))


def _worded(save: SaveDraft) -> str:
    return f"[{save.ability} {save.dc}]"


def _saved_against(reading: Reading) -> list[ConditionDraft]:
    """Lists the lasting conditions that the last save gave."""
    given = [*reading.save.failure, *reading.save.bad_failure] if reading.save else []
    return [each for each in reading.conditions if each in given and each.name not in ("prone", "grappled")]


@clause(
    rf"{_REPEAT} (?:at the (?P<edge>end|start) of|on) (?:each of its (?:subsequent )?turns|"
    rf"(?:its|each|every) turns?)"
    r"(?P<hurt>,? (?:and|or) (?:whenever|each time|when) it takes damage(?! from))?",
    rf"at the (?P<edge>end|start) of each of its turns, (?:{IT}|the \w+ (?:target|creature)) {_REPEAT}"
    rf"(?P<hurt>)",
    rf"(?:whenever|each time|if) (?:{IT}|the \w+ target) (?P<hurt>takes damage), {IT} {_REPEAT}(?P<edge>)",
    rf"{_REPEAT} (?:whenever|each time) it (?P<hurt>takes damage)(?P<edge>)",
    r"\((?:save ends(?: at end of turn)?)\)(?P<edge>)(?P<hurt>)",
)
def _repeat(reading: Reading, match: Match) -> bool:
    if (named := re.search(SAVE, match[0])) and (not reading.save or named[0] != _worded(reading.save)):
        return False
    if (ability := re.search(rf"({ABILITY}) save", match[0])) and not (
        reading.save and ability[1].startswith(reading.save.ability)
    ):
        return False
    moments = [Trigger.DAMAGED] * bool(match["hurt"])
    if match["hurt"] != "takes damage":
        moments.insert(0, Trigger.TURN_START if match["edge"] == "start" else Trigger.TURN_END)
    for each in (conditions := _saved_against(reading)):
        each.fields["save_ends"] = (*each.fields.get("save_ends", ()), *moments)
    if conditions:
        reading.is_repeat = _nowhere(reading)
    return bool(conditions)


@clause(
    rf"{_REPEAT} at the end of its next turn(?: if it is still \w+)?",
    rf"(?:at which point|when) it {_REPEAT}",
    rf"at the end of its next turn, {IT} {_REPEAT}",
)
def _second_save(reading: Reading, match: Match) -> bool:
    conditions = _saved_against(reading)
    if not reading.save or not conditions or "[" in match[0]:
        return False
    first = next((each for each in reversed(conditions) if each in reading.save.failure), conditions[-1])
    if first.fields.get("rounds"):
        return False
    first.fields["until"], first.is_timed = "target-end", True
    reading.save = first.second_save = SaveDraft(reading.save.ability, reading.save.dc)
    reading.branch, reading.next_branch, reading.within = reading.save.failure, None, None
    return True


@clause(
    rf"(?:or )?end(?:ing|s) (?:the|this|these|its|that) (?:{CONDITION} )?(?:effects?|conditions?|\w+)"
    rf"(?: early)?"
    r"(?: on (?:itself|it))?(?: early)?(?: on a success| if it succeeds)",
    r"(?:the|this) (?:effect|condition) ends(?: (?:on|for) (?:it|itself|the target))?"
    r"(?: on a success)?(?=$|,)",
    r"to end the (?:effect|condition)(?: on itself)?",
)
def _ends_on_success(reading: Reading, match: Match) -> bool:
    return reading.is_repeat or any(each.second_save for each in reading.conditions)


@clause(r"with disadvantage if self is within line of sight")
def _repeat_in_sight(reading: Reading, match: Match) -> bool:
    reading.remind(_IN_SIGHT)
    return reading.is_repeat
