"""The clauses that say how a condition ends."""

import re
from typing import Any

from gm_screen.domain.features.model import Link, Trigger
from gm_screen.importers.statblock.features.drafts import Clauses, ConditionDraft, Reading
from gm_screen.importers.statblock.features.openings import IT
from gm_screen.importers.statblock.features.wording import ABILITY, AMOUNT

clause = Clauses()
Match = re.Match[str]

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14400}
_SPAN = rf"(?P<count>{AMOUNT}) (?P<unit>round|minute|hour|day)s?"
_LASTING = r"effects?|conditions?|charm|blindness|poison|curse|petrification|paralysis"
_LASTS = rf"(?P<all>(?:the|this|these) (?:{_LASTING}) lasts? )?"
_SKILL = r"(?: \([a-z ]{1,20}\))?"
_CHECK = (
    rf"(?:an? )?(?:successful )?dc (?P<dc>\d\d?) (?P<first>{ABILITY}){_SKILL}"
    rf"(?: or (?P<second>{ABILITY}){_SKILL})? check"
)
_WAKE = (
    r"(?:if |until )?(?:someone|another creature|a creature(?: within 5 feet of it)?) (?:can )?"
    r"(?:uses?|takes?) an action "
    r"to (?:wake|shake|rouse|awaken)(?: or slap)? (?:it|the target|the sleeper|them)(?: awake| up)?"
)
_WOKEN = ("An action wakes it.", "Można obudzić cel akcją.")


def _end(reading: Reading, fields: dict[str, Any], *, is_sentence: bool = False) -> bool:
    """Gives an ending to the conditions just named, or keeps it for those still to come."""
    among = [each for each in reading.conditions if each.name != "prone"]
    fresh = [each for each in among if (is_sentence or each in reading.added) and not each.is_timed]
    # The owner's condition and its target's do not share an ending.
    fresh = [each for each in fresh if each.fields.get("to") == fresh[-1].fields.get("to")]
    if not fresh and (is_sentence or (among and (reading.added or reading.within))):
        # A second ending, as in "for 1 minute or until it takes damage".
        fresh = [each for each in among[-1:] if not fields.keys() & each.fields.keys()]
        if not fresh or (reading.within and not is_sentence):
            return False
    if not fresh:
        reading.duration = reading.unclaimed = fields
    for each in fresh:
        each.fields |= fields
        each.is_timed = True
    return True


@clause(
    rf"{_LASTS}for (?:up to |the next )?{_SPAN}",
    rf"(?P<all>the effect lasts |after ){_SPAN}(?:, it succeeds automatically)?",
)
def _span(reading: Reading, match: Match) -> bool:
    if match["all"] == "after " and "succeeds" not in match[0]:
        return False
    is_rolled, each = not match["count"].isdecimal(), _ROUNDS[match["unit"]]
    if is_rolled and each > 1:
        # Minutes are not rolled as ten times the dice, which would be another spread.
        reading.remind(("Roll how long it lasts.", "Rzuć na czas trwania."))
        return _end(reading, {}, is_sentence=bool(match["all"]))
    rounds = match["count"] if is_rolled else int(match["count"]) * each
    is_long = isinstance(rounds, int) and rounds >= _ROUNDS["day"]
    fields: dict[str, Any] = (
        {"rounds": rounds} if not is_long else {"until": "rest"} if rounds == _ROUNDS["day"] else {}
    )
    return _end(reading, fields, is_sentence=bool(match["all"]))


@clause(rf"{_LASTS}until the (?P<edge>start|end) of (?P<whose>self's|its) (?P<next>next )?turn")
def _until_turn(reading: Reading, match: Match) -> bool:
    whose = "target" if match["whose"] == "its" and not reading.is_self else "self"
    if not match["next"] and reading.draft.trigger is Trigger.HIT:
        reading.remind()
    return _end(reading, {"until": f"{whose}-{match['edge']}"}, is_sentence=bool(match["all"]))


@clause(r"until (?P<whose>self's|its) next turn")
def _until_next_turn(reading: Reading, match: Match) -> bool:
    whose = "target" if match["whose"] == "its" and not reading.is_self else "self"
    if whose == "target":
        # Whether that turn is lost too is not said.
        reading.remind()
    return _end(reading, {"until": f"{whose}-start"})


@clause(rf"{_LASTS}until {IT} (?:finishes|completes|takes) a long rest")
def _until_rest(reading: Reading, match: Match) -> bool:
    return _end(reading, {"until": "rest"}, is_sentence=bool(match["all"]))


@clause(r"(?:or )?until self (?:dies|is destroyed)(?: or (?:until it )?is on a different plane[a-z ]{0,40})?")
def _until_death(reading: Reading, match: Match) -> bool:
    return _end(reading, {"link": Link.LIFE})


@clause(
    rf"{_LASTS}until (?:it is |the \w+ is )?(?:freed|removed|cured|lifted|ended)"
    rf"(?: (?:by|with) [a-z' ]{{1,70}})?$",
    rf"{_LASTS}until magic such as [a-z' ]{{1,70}}$",
    r"permanently(?P<all>)",
)
def _until_cured(reading: Reading, match: Match) -> bool:
    return _end(reading, {}, is_sentence=bool(match["all"]))


@clause(r"for the same duration|for (?:the|that) duration")
def _same_duration(reading: Reading, match: Match) -> bool:
    timed = next((each for each in reversed(reading.conditions) if each.is_timed), None)
    if timed and not reading.added:
        reading.within = timed
        return True
    return bool(timed and _end(reading, {k: v for k, v in timed.fields.items() if k in ("rounds", "until")}))


def _sleeper(reading: Reading) -> ConditionDraft | None:
    """Finds the condition that damage ends, parting it from a poison that outlasts it."""
    condition = reading.condition("unconscious") or reading.condition()
    if not condition or "unconscious" not in condition.also or not reading.save:
        return condition
    condition.also.remove("unconscious")
    own = ConditionDraft("unconscious", when=condition.when, fields=dict(condition.fields), is_timed=True)
    for branch in (reading.save.failure, reading.save.bad_failure):
        branch += [own] * (condition in branch)
    reading.conditions.append(own)
    return own


@clause(
    r"(?:(?:or )?until|(?:(?:this|the) (?:effect|condition)|which) ends(?: early)?"
    r"(?: for (?:a creature|the target|it))? if"
    rf"|(?:wakes|awakens)(?: up)? (?:if|when)) {IT} takes? (?:any )?damage"
    rf"(?P<woken>,? or (?:{_WAKE}|is shaken awake))?"
)
def _until_damaged(reading: Reading, match: Match) -> bool:
    if condition := _sleeper(reading):
        condition.fields["ends_on"], condition.is_timed = (Trigger.DAMAGED,), True
    if condition and match["woken"]:
        reading.note(_WOKEN)
    return bool(condition)


@clause(_WAKE)
def _woken(reading: Reading, match: Match) -> bool:
    reading.note(_WOKEN)
    return bool(reading.condition("unconscious"))


@clause(
    r"(?:the|this) (?:spell|invisibility|effect) ends if (?:self|it) attacks(?P<casts> or casts a spell)?$"
)
def _ends_if_it_attacks(reading: Reading, match: Match) -> bool:
    ends_on = (Trigger.ATTACKS, *[Trigger.CASTS] * bool(match["casts"]))
    is_own = any(each.fields.get("to") == "self" for each in reading.conditions[-1:])
    return is_own and _end(reading, {"ends_on": ends_on}, is_sentence=True)


@clause(
    r"until (?:a creature|someone|a target|it|the target)(?: or another creature)? (?:takes|uses) an "
    r"action to "
    r"(?:douse|extinguish|put out) the (?:fire|flames)"
)
def _until_doused(reading: Reading, match: Match) -> bool:
    if condition := reading.condition("burning"):
        reading.within, condition.is_timed = condition, True
        reading.note(("An action puts the fire out.", "Ogień można ugasić akcją."))
    return bool(condition)


@clause(
    r"until it (?P<what>attacks(?:(?:,? or |, )(?:casts a spell|uses [a-z ]{1,20}?(?=,| or|$))){0,3})"
    r",? or until (?:its|her|his) concentration (?:ends|is broken)(?:, up to 1 hour)?"
    r"(?: \(as if [a-z ]{1,30}\))?"
)
def _until_it_attacks(reading: Reading, match: Match) -> bool:
    reading.draft.fields["concentration"] = 600 if "1 hour" in match[0] else 4800
    if "uses" in match["what"]:
        reading.note(("Its other powers can end it too.", "Kończą to też niektóre inne jej moce."))
    ends_on = (Trigger.ATTACKS, *[Trigger.CASTS] * ("casts" in match["what"]))
    return _end(reading, {"ends_on": ends_on, "link": Link.CONCENTRATION})


@clause(
    rf"(?:as an action, )?[a-z' ,]{{0,90}}?(?:can|must) [a-z' ,]{{0,130}}?{_CHECK}"
    r"(?:[a-z' ,]{0,60}(?:success|free\w*|escap\w+|action|itself|webbing|effect))?(?:$|(?=,? or ))",
    rf"until [a-z' ,]{{0,90}}?{_CHECK}(?: as an action)?$",
)
def _breaks_free(reading: Reading, match: Match) -> bool:
    held = (reading.condition(name) for name in ("engulfed", "restrained", "grappled"))
    condition = next(filter(None, held), None)
    if not condition or "dc" in condition.fields or re.search(r"medicine|\bself", match[0]):
        return False
    abilities = tuple(each[:3] for each in (match["first"], match["second"]) if each)
    condition.fields |= {"escape": abilities, "dc": int(match["dc"])}
    condition.is_timed = True
    return True
