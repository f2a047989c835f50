"""Reads sentences clause by clause. Whatever no clause accounts for leaves a reminder."""

import re

from gm_screen.domain.features.model import Activation, Targets, Trigger
from gm_screen.importers.statblock.features import (
    actions,
    asides,
    durations,
    grapples,
    lasting_harm,
    openings,
    outcomes,
    saves,
)
from gm_screen.importers.statblock.features.drafts import Handler, Reading, SaveDraft
from gm_screen.importers.statblock.features.targets import read_area, read_limits, read_targets
from gm_screen.importers.statblock.features.unread_openings import LATER, skip_to_condition, skip_to_save
from gm_screen.importers.statblock.features.wording import ABILITY, CONDITION

_CLAUSES: list[tuple[re.Pattern[str], Handler]] = [
    *lasting_harm.clause,
    *asides.clause,
    *actions.clause,
    *saves.clause,
    *durations.clause,
    *openings.clause,
    *grapples.clause,
    *outcomes.clause,
]
_MOST_SENTENCES = 30
_FAILURE_AFTER = re.compile(r"^[^\[]{9,} on a failure(?:,? or |$)")
_ANOTHER_SAVE = re.compile(
    rf"\[|\bdc \d+ {ABILITY}(?![a-z ()]{{0,30}} check)\b|\b(?:an?|on) (?:\w+ ){{0,3}}save\b"
)
_NO_SUBJECT = re.compile(r"(?:makes|uses|casts|teleports|moves|flies|regains|gains|becomes|turns) ")
_MAIN_CLAUSE = re.compile(r", | (?=(?:it|the target|that creature) (?:must|makes|is grappled))")
_JOINT = re.compile(r"[,;:]? ?(?:and )?")
_NEXT_JOINT = re.compile(
    r"[,;] (?:and )?| and | (?=for \d+ (?:round|minute|hour)|until the (?:start|end) of)"
)
_PROVISO = re.compile(
    r"(?:but )?(?:only )?(?:if|unless|provided|when(?:ever)?|while|once|each time|the first time)\b"
)
_OCCASION = re.compile(r"(?:on|in|at|after|during|against|for every) [^,\[]{1,80}, [^\[]{0,80}\[")
_BEFORE_OR = re.compile(
    r"(?!at the |on each |each |every |to |or )[^\[<]{1,100}?,? (?=or (?:be|become|fall|take)s? )"
)
_NOT_SKIPPED = re.compile(
    r"\b(?:if|unless|when\w*|while|each|another|other|any|instead|not|isn't|no|immune|against|though)\b|\["
)
_AIM = re.compile(r"\b(?:one|an?) (?:\w+ or smaller )?(?:creature|humanoid|target)\b[^,]*")
_SUBJECT = re.compile(r"(?:(?:an?|each|any|all|one|every|the) )?(?:\w+ )?(?:creature|target)")
_MECHANICS = re.compile(
    rf"[<\[]|\dd\d|\b(?:{CONDITION}|dc|saves?|checks?|damage|hit points?|(?:dis)?advantage|speed|ac"
    rf"|attacks?|bonus"
    r"|rounds?|minutes?|hours?|turns?|until|if|unless|while|when|provided|can't|must|obscured|terrain"
    r"|teleports?"
    r"|moves?|jumps?|flies|casts?|spells?|pushed|pulled|summons?|immune|resistance|lasts?|following|dies)\b"
    r"|\b(?:porusz|atak|szybkos|efekt|punkt|tur[aey]\b|rzut|ulatwien|utrudnien|moze|czar|dopoki|gdy|obrazen)"
)
_BEST_TRIGGERS = (
    (r"(?:when|if) self (?:dies|is (?:killed|slain|destroyed))", Trigger.DIES),
    (r"(?:when|if) (?:self|it) (?:drops|is reduced) to 0|if damage reduces self to 0", Trigger.DROPPED),
    (
        r"(?:when\w*|if) self starts its turn|at the start of (?:each of )?(?:its|self's) turn",
        Trigger.TURN_START,
    ),
    (r"at the end of (?:each of )?(?:its|self's) turn", Trigger.TURN_END),
    (r"[^,]{0,90}creature[^,]{0,60} starts its turn", Trigger.AURA),
    (r"(?:\w+ )?(?:an?|any|each) \w+[^,]{0,60} hits (?:self|it)\b", Trigger.STRUCK),
    (r"(?:when\w*|if) self (?:hits|scores a critical)", Trigger.HIT),
    (r"(?:when\w*|if) self (?:takes|is subjected to) [a-z ]{0,30}damage", Trigger.DAMAGED),
    (r"as a bonus action|self can (?:use|take) (?:its|an?) (?:bonus )?action", Trigger.USE),
)


def read(reading: Reading, sentences: list[str]) -> None:
    """Reads an entry's sentences into its drafts."""
    reading.names_condition = bool(re.search(CONDITION, ". ".join(sentences).partition("[")[2]))
    for sentence in sentences[:_MOST_SENTENCES]:
        if not _read_sentence(reading, sentence):
            break
    else:
        if len(sentences) > _MOST_SENTENCES:
            reading.remind()
    _review(reading)
    first = reading.drafts[0]
    if first.trigger is Trigger.ALWAYS and (first.steps or not first.modifiers):
        _guess_trigger(reading, sentences[0] if sentences else "")


def _guess_trigger(reading: Reading, opening: str) -> None:
    """Makes a reminder of a trait whose moment was not read, but keeps a save against a condition."""
    first, save = reading.drafts[0], reading.save
    first.trigger = next((each for text, each in _BEST_TRIGGERS if re.match(text, opening)), Trigger.ALWAYS)
    is_plain = save and first.steps == [save] and not first.modifiers
    if save and is_plain and any(each.is_standard and each in save.failure for each in reading.conditions):
        reading.remind()
        if first.trigger in (Trigger.HIT, Trigger.STRUCK):
            first.fields["optional"] = True
        elif first.trigger is Trigger.AURA:
            first.fields.pop("targets", None)
        elif first.trigger is not Trigger.USE and first.fields.get("targets") is not Targets.SEVERAL:
            first.trigger = Trigger.ALWAYS
        if first.trigger is Trigger.ALWAYS:
            # The GM uses it when its moment comes.
            first.trigger, first.fields["activation"] = Trigger.USE, Activation.FREE
    else:
        first.steps, first.modifiers, first.fields, first.when, first.reminders = [], [], {}, [], []
    if first.trigger is Trigger.USE and "bonus action" in opening:
        first.fields["activation"] = Activation.BONUS


def _read_sentence(reading: Reading, text: str) -> bool:
    """Reads one sentence, and says whether those after it can still be understood."""
    reading.begin_sentence()
    is_first, place = not reading.draft.has_outcome, 0
    reading.is_self = is_first and reading.draft.trigger is Trigger.USE and bool(_NO_SUBJECT.match(text))
    if reading.save and not reading.is_repeat and _FAILURE_AFTER.search(text):
        reading.branch = reading.save.failure
    while place < len(text):
        end = _read_clause(reading, text, place)
        if end is None:
            end = _pass_over(reading, text, place, is_first=is_first)
        if end is None:
            end = skip_to_save(reading, text, place)
        if end is None:
            end = skip_to_condition(reading, text, place)
        if end is None:
            # What follows a save that was not read speaks of that save.
            is_lost = bool(_ANOTHER_SAVE.search(text, place))
            reading.is_save_unread |= is_lost
            reading.is_repeat |= "repeat" in text[place:]
            return not is_lost
        joint = _JOINT.match(text, end)
        place = joint.end() if joint else end
    is_idle = reading.when and not (reading.added or reading.draft.modifiers or reading.within)
    if is_idle or (
        reading.duration is not None and not any(each in reading.added for each in reading.conditions)
    ):
        reading.remind()
    return True


def _read_clause(reading: Reading, text: str, place: int) -> int | None:
    for pattern, handle in _CLAUSES:
        if (
            (match := pattern.match(text, place))
            and match.end() > place
            and handle(reading, match) is not False
        ):
            return match.end()
    return None


def _pass_over(reading: Reading, text: str, place: int, *, is_first: bool) -> int | None:
    """Accounts for words that no clause reads. Gives the place to go on from, if it is safe to."""
    draft, rest = reading.draft, text[place:]
    joint = _NEXT_JOINT.search(text, place)
    words = text[place : joint.start()] if joint else rest
    is_opening = not draft.has_outcome and draft.trigger is not Trigger.HIT
    if is_opening and not draft.has_mechanics and not _MECHANICS.search(rest):
        read_area(reading, text)
        if aim := _AIM.search(rest):
            draft.when += read_limits(reading, aim[0])[0]
        return len(text)
    if is_opening and joint and not _MECHANICS.search(words):
        read_area(reading, words)
        if _SUBJECT.match(words):
            read_targets(reading, words)
            reading.is_self = False
        return joint.end()
    reading.remind()
    is_bare = reading.save and reading.branch is reading.save.failure and not reading.branch
    if is_bare and text[:place].rstrip(", ").endswith("]") and (aside := _BEFORE_OR.match(text, place)):
        return aside.end()
    if _PROVISO.match(rest) or (draft.trigger is Trigger.HIT and is_first and _OCCASION.match(rest)):
        return _doubt(reading, text, place, is_first=is_first)
    if is_opening:
        read_area(reading, text)
    has_failed = reading.save and reading.branch is reading.save.failure and place > 0
    if has_failed and not _NOT_SKIPPED.search(words):
        reading.unread_outcome += f" {words}"
    is_within = reading.added or reading.within or has_failed or (draft.trigger is Trigger.HIT and is_first)
    if joint and is_within and not _NOT_SKIPPED.search(words) and not _SUBJECT.match(words):
        return joint.end()
    if draft.has_outcome:
        reading.next_branch = None
    return None


def _doubt(reading: Reading, text: str, place: int, *, is_first: bool) -> int | None:
    """Puts what hangs on a proviso that was not understood on a switch, or leaves it out."""
    draft = reading.draft
    comma = _MAIN_CLAUSE.search(text, place)
    if is_first and not (reading.added and comma and reading.save):
        is_idle = not reading.added and not re.search(r"\[|escape dc", text[place:])
        is_later = not reading.added and draft.trigger is Trigger.HIT and LATER.match(text, place)
        if is_idle or is_later or _is_own_save(reading, text[place:]):
            reading.next_branch = None if draft.trigger is Trigger.HIT else reading.next_branch
            return None
        if draft.trigger not in (Trigger.USE, Trigger.ALWAYS):
            draft.fields["optional"] = True
        reading.is_self = False
        # A save inside the proviso decides what follows.
        return comma.end() if comma and not reading.added and "[" not in text[place : comma.end()] else None
    if reading.added and reading.branch and not is_first and reading.branch[-1] is reading.added[-1]:
        reading.branch.pop()
    reading.next_branch = None
    return None


def _is_own_save(reading: Reading, text: str) -> bool:
    """Whether "it" is the owner, as in "if it misses, it must"."""
    found = re.match(r"\w+ (self|it) ([^,]*), it ", text)
    if not found or not (found[1] == "self" or reading.was_self):
        return False
    return not re.search("creature|target", found[2]) or bool(
        re.match("takes|starts|ends|sees|is hit", found[2])
    )


def _restrain_while_held(reading: Reading) -> None:
    """Ends with the grapple a restraint that is given beside it and has no end of its own."""
    held, bound = reading.condition("grappled"), reading.condition("restrained")
    if not held or not bound or bound is held or bound.is_timed or bound.fields:
        return
    for branch in (reading.draft.steps, reading.save.failure if reading.save else []):
        if held in branch and bound in branch and held.when == bound.when and not bound.features:
            held.also += ["restrained", *bound.also]
            held.modifiers += bound.modifiers
            held.flags += bound.flags
            branch.remove(bound)


def _review(reading: Reading) -> None:
    """Leaves a reminder where the steps read cannot be all that was meant."""
    if reading.is_save_unread and not reading.save:
        # The steps may be what that save avoids.
        held = reading.condition("grappled")
        reading.draft.steps[:] = [each for each in reading.draft.steps if each is held]
    _restrain_while_held(reading)
    for each in reading.conditions:
        does_nothing = (
            not (each.is_standard or each.title or each.also or each.modifiers or each.flags or each.features)
            and not each.form
        )
        is_endless = not each.name and not each.is_timed and "save_ends" not in each.fields
        if does_nothing or is_endless or (each.second_save and not each.second_save.failure):
            reading.remind()
    for draft in reading.drafts:
        for step in draft.steps:
            is_idle = isinstance(step, SaveDraft) and not step.failure
            if is_idle and draft.trigger is not Trigger.HIT:
                reading.remind()
