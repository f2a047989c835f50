"""Finds an entry's save against a condition behind opening words that no clause reads."""

import re

from gm_screen.domain.features.model import Trigger
from gm_screen.importers.statblock.features.drafts import Reading
from gm_screen.importers.statblock.features.targets import TYPE, read_area, read_targets
from gm_screen.importers.statblock.features.wording import CONDITION

_VERB = re.compile(
    r"\b(?:(?:must|has to|needs? to|(?:is|are) forced to) (?:each )?(?:make|succeed|pass|attempt|roll)"
    r"|makes?|(?:that|who) fails?)(?: on| at| in)?(?: a successful)? \["
)
_SUBJECT = re.compile(
    r"\b(?:(?:each|every|any|all|one|an?|the|that|those|both|up to \w+) "
    rf"(?:(?!(?:self|the|an?|of|and|is|with|in|to)\b)[\w-]+,? ){{0,4}}?)?"
    rf"(?:creature|target|victim|attacker|enem(?:y|ie)|foe|character|{TYPE})s?(?![\w'])"
    r"|\b(?:anyone|everyone|those|all)\b(?! (?:of )?(?:its|self))"
)
_CLAUSE_START = re.compile(r"[,;:] (?:and |but |then )?|(?<!self) and (?=each|every|any|all|the|that)")
_HAS_TERMS = re.compile(
    r"\b(?:if|unless|when\w*|while|once|after|before|during|until|first|second|that|who|can|may|on|at|in)\b"
)
_PREPOSITION = re.compile(r"\b(?:of|to|at|by|from|with|on|near|beside|behind|around|against) $")
LATER = re.compile(
    r"\b(?:at|on) the (?:start|end) of|\b(?:after|every|each) (?:\S+ )?(?:round|minute|hour|day)"
)
_BEFORE_ITS_SAVE = re.compile(
    rf"(?::| and) (?=(?:is )?(?:knocked )?{CONDITION}[a-z\d' ]{{0,50}} \(\[[^()]*(?:negates|not|n't))"
)
_BYSTANDER = re.compile(r"\b(?:within|adjacent|beside|near\w*|other|another|behind|line|area)\b")


def skip_to_save(reading: Reading, text: str, place: int) -> int | None:
    """Gives the place of the save's verb, if another creature than the owner plainly makes it."""
    draft, verb = reading.draft, _VERB.search(text, place)
    if verb and verb.start() == place:
        # The clauses have declined this very save.
        return None
    is_first = not (reading.save or reading.conditions or reading.within or reading.moment)
    if not verb or not is_first or not reading.names_condition or "[" in text[: verb.start()]:
        return None
    if not (subject := _subject(text[: verb.start()].rstrip(" ,"))):
        return None
    if draft.trigger is not Trigger.ALWAYS and LATER.search(text[: verb.start()].replace(subject, "")):
        return None
    if draft.trigger is Trigger.HIT:
        is_hit = re.match(r"(?:the|that|an?|target)\b", subject) and not _BYSTANDER.search(subject)
        if not is_hit and not re.match(r"(?:both )?the target and ", subject):
            return None
        # On what terms is not clear, so the GM switches it on.
        if _HAS_TERMS.search(text[place : verb.start()].replace(subject, "")):
            draft.fields["optional"] = True
    elif not draft.has_outcome:
        read_targets(reading, subject)
        read_area(reading, text)
    elif draft.trigger is not Trigger.USE or _BYSTANDER.search(subject):
        return None
    reading.remind()
    reading.is_self, reading.branch = False, draft.steps
    return verb.start()


def skip_to_condition(reading: Reading, text: str, place: int) -> int | None:
    """Gives the place of an action's condition whose save follows it in brackets."""
    found = _BEFORE_ITS_SAVE.search(text, place)
    if not found or reading.save or reading.conditions or reading.draft.trigger is not Trigger.USE:
        return None
    who, colon, _rest = text[: found.end()].partition(":")
    if not colon or not (subject := _subject(who)) or LATER.search(who):
        return None
    read_targets(reading, subject)
    reading.remind()
    reading.is_self, reading.branch, reading.when = False, reading.draft.steps, []
    return found.end()


def _subject(lead: str) -> str:
    """Finds who makes the save: the creature that opens the last clause with one, or that "it" stands for."""
    if re.search(r"(?:^|[,;:] |\b(?:and|then|if|when) )self$", lead):
        return ""
    if re.search(r"(?:^|[,;:] |\band |(?<!of)(?<!see)(?<!hear)(?<!from)(?<!to)(?<!by) )it$", lead):
        # After "if self is hit, it must", the save is the owner's own.
        actor = re.search(rf"\bself\b(?!')|\bit\b|{_SUBJECT.pattern}", lead)
        return "the target" if actor and actor[0] not in ("self", "it") else ""
    starts = [0, *(each.end() for each in _CLAUSE_START.finditer(lead))]
    if re.match(r"(?:both )?the target and ", lead[starts[-2] :] if len(starts) > 1 else ""):
        starts.pop()
    if openings := [each for each in starts if _SUBJECT.match(lead, each)]:
        return lead[openings[-1] :]
    # Some files have lost their commas.
    bare = [each for each in _SUBJECT.finditer(lead) if not _PREPOSITION.search(lead[: each.start()])]
    last = [each for each in bare if each.end() == len(lead) or re.match("each|every|any|all", each[0])]
    return lead[last[-1].start() :] if last else ""
