"""The clauses that say when a feature comes into play, on what terms, and to whom."""

import re

from gm_screen.domain.features.model import Activation, Targets, Trigger
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.features.actions import named
from gm_screen.importers.statblock.features.drafts import Clauses, Reading
from gm_screen.importers.statblock.features.targets import (
    FREE_TO_HOLD,
    TYPE,
    read_area,
    read_limits,
    read_targets,
)
from gm_screen.importers.statblock.features.wording import CONDITION

clause = Clauses()
Match = re.Match[str]

IT = (
    r"(?:(?:the|that|a|this|each) (?:target|creature|victim|attacker)"
    r"|(?:the|that) (?:humanoid|foe|enemy)|target|creature|it)"
)
_STATES = {
    "grapple": "grappled", "poison": "poisoned", "curse": "cursed", "disease": "diseased", "charm": "charmed",
    "paralysis": "paralyzed", "fear": "frightened", "blindness": "blinded",
}  # fmt: skip
_UNNAMED = ("effect", "affected", "weakened", "slowed")
STATE = rf"(?:{CONDITION}|weakened|swallowed|engulfed|cursed|diseased|burning|slowed|affected|webbed)"
_KINDS = rf"{TYPE}s?(?:(?:,? (?:or|and) |, ){TYPE}s?){{0,6}}"
_VERB = rf"(?=:| (?:must|makes?|takes?|can't|is|are|has|{CONDITION} (?:for|until))\b)"
_NOT_FAR = r"(?: (?:while |when |and is |from )?within (?P<feet>\d+) feet(?: of (?:it|self|her|him))?)?"


def _has_no_trigger(reading: Reading) -> bool:
    """Whether a clause may set the trigger: that of an action or a rider is fixed."""
    first = reading.drafts[0]
    is_open = first.trigger not in (Trigger.USE, Trigger.HIT)
    return is_open or (first.fields.get("activation") is Activation.REACTION and not first.has_mechanics)


@clause(
    r"(?:when(?:ever)? |if )?(?P<who>(?:an?|any|each|every|all) [^,\[<]{1,90}?) (?:that |who )?"
    r"(?P<edge>start|begin|end)s? its turn (?P<where>[^,\[<]{1,140}?)(?:,|(?= (?:must|makes|takes|is)\b))"
)
def _aura(reading: Reading, match: Match) -> bool:
    if not _has_no_trigger(reading):
        return False
    reading.start(Trigger.AURA_END if match["edge"] == "end" else Trigger.AURA)
    read_targets(reading, f"{match['who']} {match['where']}")
    reading.is_self = False
    return True


@clause(
    r"(?:when(?:ever)? |if )?(?:an?|any|each) creature (?:self can see )?"
    r"(?:within \d+ feet(?: of (?:it|self))? )?"
    r"(?:that |who )?(?:touches (?:self|it) or )?"
    rf"(?:hits|strikes) (?:self|it|her|him) with a melee (?P<weapon>weapon )?attack{_NOT_FAR}",
    r"(?:when(?:ever)?|if) self is (?:hit|struck) (?:by|with) a melee (?P<weapon>weapon )?attack" + _NOT_FAR,
)
def _struck(reading: Reading, match: Match) -> bool:
    if not _has_no_trigger(reading):
        return False
    reading.start(Trigger.STRUCK, feet=int(match["feet"] or 0))
    reading.draft.when += ["melee", *["weapon"] * bool(match["weapon"])]
    reading.is_self = False
    return True


@clause(
    r"(?:when|if) self (?:dies|is (?:killed|slain|destroyed)|(?:is reduced|drops) to 0 hit points)"
    r"(?:, (?:it|its \w+) (?:explodes|bursts|erupts|shatters)[a-z' ]{0,60}(?:,|$))?",
    r"self explodes when it dies",
)
def _dies(reading: Reading, match: Match) -> bool:
    if not _has_no_trigger(reading) or ("0 hit" in match[0] and "," not in match[0]):
        return False
    reading.start(Trigger.DIES)
    reading.is_self = True
    return True


@clause(r"at the (?P<edge>start|end) of (?:each of )?(?P<whose>self's|its) turns?")
def _turn(reading: Reading, match: Match) -> bool:
    trigger = Trigger.TURN_START if match["edge"] == "start" else Trigger.TURN_END
    if condition := reading.condition():
        reading.within = reading.within or condition
        reading.moment = trigger, match["whose"] != "its"
    elif _has_no_trigger(reading) and match.start() == 0:
        reading.start(trigger)
    else:
        return False
    return True


@clause(
    r"if (?:self|it) moves (?:at least )?(?P<feet>\d+) feet (?:straight |directly |in a straight "
    r"line )?to(?:wards?)? "
    r"(?:a |the |its )?(?:target|creature),? and hits (?:it |that target |the target )?with (?:an? |its )?"
    r"(?P<attack>[a-z' ]{1,40}?)(?: attack)? (?:on|in|during) (?:the )?same turn"
)
def _charge(reading: Reading, match: Match) -> bool:
    attack = named(match["attack"], reading.owner.attacks)
    if not _has_no_trigger(reading) or not (attack or match["attack"] in ("melee", "melee weapon")):
        return False
    reading.start(Trigger.HIT, optional=True, feet=int(match["feet"]))
    reading.draft.attack = attack
    reading.draft.when += ["melee"] * (not attack)
    return True


@clause(
    rf"if (?:{IT} is (?P<terms>[a-z ]{{1,40}}) and )?(?:self|it|the \w+) move[sd] (?:at least )?"
    rf"(?P<feet>\d+) feet "
    r"(?:straight |directly )?towards? (?:it|the target) (?:right |just )?before (?:the|this) (?:hit|attack)"
)
def _charge_in_attack(reading: Reading, match: Match) -> bool:
    tests, is_whole = read_limits(reading, match["terms"] or "")
    if reading.draft.trigger is not Trigger.HIT or not is_whole:
        return False
    reading.start(Trigger.HIT, optional=True, feet=int(match["feet"]))
    reading.draft.name, reading.when, reading.is_self = "Charge", tests, False
    return True


@clause(
    r"(?:when(?:ever)?|if) self hits (?:a (?:creature|target) )?with (?:an? |its )"
    r"(?P<attack>[a-z' ]{1,30}?) attack(?=,)"
)
def _hits(reading: Reading, match: Match) -> bool:
    attack, kinds = named(match["attack"], reading.owner.attacks), match["attack"].split()
    is_known = attack or {"melee", "ranged", "weapon"}.issuperset(kinds)
    if reading.draft.trigger is not Trigger.ALWAYS or not is_known:
        return False
    reading.start(Trigger.HIT)
    reading.draft.attack, reading.is_self = attack, True
    reading.draft.when += [] if attack else kinds
    return True


@clause(r"(?:when(?:ever)?|if) self takes (?P<types>[a-z]+(?: or [a-z]+)?) damage(?=,)")
def _damaged(reading: Reading, match: Match) -> bool:
    kinds = [damage_type(each) for each in match["types"].split(" or ")]
    if reading.draft.trigger is not Trigger.ALWAYS or not all(kinds):
        return False
    reading.start(Trigger.DAMAGED, targets=Targets.SELF)
    reading.draft.when.append(f"type={'|'.join(kinds)}")
    reading.is_self = True
    return True


@clause(r"as a bonus action(?: on its turn)?(?=,)", r"self can (?:use|take) a bonus action to")
def _bonus_action(reading: Reading, match: Match) -> bool:
    if reading.draft.trigger is not Trigger.ALWAYS or match.start():
        return False
    reading.start(Trigger.USE, activation=Activation.BONUS)
    reading.is_self = True
    return True


@clause(
    r"(?:if|unless|provided|while) self (?:isn't|is(?<=unless self is)) incapacitated"
    r"(?: and can see the \w+)?"
)
def _while_it_acts(reading: Reading, match: Match) -> None:
    reading.draft.when.append("self-acts")


@clause(rf"if {IT} can (?:see|hear)(?: or hear| and hear)? (?:self|it|her|him)(?=,)")
def _in_sight(reading: Reading, match: Match) -> None:
    reading.is_self = False


@clause(
    rf"(?:while|as long as) (?:{IT} (?:is|remains) |so )?(?P<state>{STATE})"
    r"(?: (?:in )?this (?:way|manner)| by (?:self|it|this \w+|the \w+))?",
    rf"until (?:this|the|that) (?P<state>{'|'.join(_STATES)}|effect) (?:ends|is (?:cured|lifted|removed))",
)
def _while(reading: Reading, match: Match) -> bool:
    state = _STATES.get(match["state"], match["state"])
    condition = reading.condition("" if state in _UNNAMED else state)
    if not condition:
        return False
    # After its clause, as in "restrained until the grapple ends", it takes in what was just given.
    last = reading.added[-1] if reading.added else None
    latest = reading.conditions[-1]
    is_new = latest is last and latest is not condition and not latest.is_timed
    if is_new and condition not in (reading.branch or ()):
        # It has a save of its own, so only the duration is shared.
        latest.fields |= {key: each for key, each in condition.fields.items() if key in ("rounds", "until")}
        if not latest.fields:
            reading.remind()
    elif is_new and reading.branch:
        condition.also += [latest.name] * latest.is_standard + latest.also
        condition.modifiers += latest.modifiers
        condition.flags += latest.flags
        reading.branch.remove(latest)
        reading.added.pop()
        reading.conditions.pop()
    reading.within, reading.is_self = condition, False
    return True


@clause(r"while (?:so )?[a-z]+(?:ed|ing)(?: in this way| this way| by self)?(?=,)")
def _while_unknown(reading: Reading, match: Match) -> bool:
    """Reads what an outcome of the book's own means, as after "or be enraptured for 1 minute"."""
    save = reading.save
    if not save or save.failure or reading.unclaimed is None:
        return False
    reading.branch, reading.duration = save.failure, reading.unclaimed
    return True


@clause(
    rf"(?:(?:the|an?|each|any) |^)(?P<state>{STATE}) (?:target|creature|victim)s?",
    r"a creature (?P<state>\w+) in this way",
)
def _bearer(reading: Reading, match: Match) -> bool:
    condition = reading.condition("" if match["state"] in _UNNAMED else match["state"])
    if condition:
        reading.within, reading.is_self = condition, False
    return bool(condition)


@clause(
    r"^(?:the|an?|each|any) (?P<word>[a-z]{3,20}) (?:target|creature)(?= is )",
    r"^(?:the|an?|each|any) (?:target|creature) (?:(?:in|inside|within) (?:the|self's) (?=\w+ is ))?"
    r"(?P<word>[a-z]{4,20})(?: (?:in|by|inside|with|to) [a-z' ]{1,30}?| this way)?(?= is )",
    r"^while (?:so )?(?P<word>[a-z]{3,20})(?: (?:in|by|inside) [a-z' ]{1,30}?)?(?=, )",
)
def _bearer_of_unknown(reading: Reading, match: Match) -> bool:
    """Reads what a failure of the book's own means: "or be mired. A mired creature is restrained"."""
    save, word = reading.save, match["word"]
    if not save or reading.condition() or word not in reading.unread_outcome.split():
        return False
    reading.branch, reading.duration, reading.is_self = save.failure, reading.unclaimed, False
    return True


@clause(
    rf"(?:(?:this|the) \w+|it) (?:has no effect on|doesn't affect) (?P<kinds>{_KINDS})$",
    rf"(?P<kinds>{_KINDS}) (?:are immune to|aren't affected by|are unaffected by) (?:this effect|it)$",
)
def _spared_types(reading: Reading, match: Match) -> bool:
    draft = reading.draft
    if len(draft.steps) > 1 or draft.modifiers or len(reading.conditions) > 1:
        return False
    draft.when += read_limits(reading, f"not {match['kinds']}")[0]
    return True


@clause(
    rf"if {IT} (?P<terms>(?:is|isn't|has) (?:[^,\[<]|, (?=(?:an? |or )?\w+(?:,| or ))){{1,120}}?)"
    rf"(?:,|$|(?= (?:it|the target) (?:must|is|makes|takes|falls)))"
)
def _if_target(reading: Reading, match: Match) -> bool:
    tests, is_whole = read_limits(reading, re.sub(" or a flammable object", "", match["terms"]))
    if not is_whole:
        return False
    if match.end() == len(match.string) and reading.added:
        return _limit_added(reading, tests)
    reading.when += tests
    reading.is_self = False
    return True


@clause(r"if (?:it|the target) is (?P<terms>(?:an? )?\w+ or smaller(?: creature)?|a creature)")
def _if_target_after(reading: Reading, match: Match) -> bool:
    return bool(reading.added) and _limit_added(reading, read_limits(reading, match["terms"])[0])


@clause(rf"unless {IT} is (?P<kinds>(?:an? )?\w+(?: or (?:an? )?\w+)?)$")
def _unless_target(reading: Reading, match: Match) -> bool:
    tests, is_whole = read_limits(reading, f"not {match['kinds']}")
    return is_whole and (_limit_added(reading, tests) if tests else bool(reading.added))


@clause(rf"(?:if|provided|as long as) {FREE_TO_HOLD}")
def _if_free_to_hold(reading: Reading, match: Match) -> None:
    read_limits(reading, match[0])


def _limit_added(reading: Reading, tests: list[str]) -> bool:
    given = [each for each in reading.conditions if each in reading.added]
    for each in given:
        each.when += tuple(tests)
    return bool(given)


@clause(
    r"(?:self )?(?:targets|touches|chooses|kisses|fixes (?:its|her|his) gaze on) "
    r"(?P<who>(?:an?|one|up to|another) "
    r"[^\[<,]{1,160})(?:$|(?=, forcing))"
)
def _targets(reading: Reading, match: Match) -> bool:
    if reading.draft.has_outcome:
        return False
    read_targets(reading, re.sub(r" with (?:its|her|his) \w+$", "", match["who"]))
    return True


@clause(
    r"self (?:creates|hurls|fires|conjures) (?P<most>two|three|four) [a-z ]{1,30}, each of which can "
    r"(?:strike|target) "
    r"(?P<who>an? [^\[<,]{1,100})$"
)
def _several_bolts(reading: Reading, match: Match) -> None:
    read_targets(reading, f"up to {match['most']} creatures {match['who']}")


@clause(r"self(?! can force)(?: can(?! (?:automatically|have)))?")
def _owner(reading: Reading, match: Match) -> None:
    reading.is_self = True


@clause(
    r"(?P<who>(?:each|any|every|all|one|an?|up to|creatures|those|the creatures?|the "
    r"targets?)\b[^\[<]{0,220}?),?"
    r"(?= (?:must|makes?|has to|succeeds on|that fails?|fails)[a-z ]{0,24} \[)",
    rf"(?P<who>(?:each|any|every|all|one|creatures)\b[^\[<,]{{0,160}}?)"
    rf"(?:, including [a-z ]{{1,60}},)?{_VERB}",
)
def _who(reading: Reading, match: Match) -> bool:
    who = match["who"]
    if re.search(r"\b(?:takes|is \w+ed|must|when|if)\b", re.sub(r"that is \w+ed", "", who)):
        return False
    if re.search(r"\b(?:if|self (?:is|has|can't))\b", who) and "grappl" not in who:
        return False
    if re.fullmatch(IT, who) and who != "each creature" and who != "each target":
        reading.is_self = False
        return True
    # A second group of creatures cannot be told from the first.
    is_other = reading.draft.has_outcome or reading.draft.trigger in (Trigger.HIT, Trigger.STRUCK)
    if is_other and reading.draft.fields.get("targets") is not Targets.SEVERAL:
        return False
    if is_other and not re.fullmatch(r"each (?:of those )?(?:creature|target)s?", who):
        return False
    read_targets(reading, who)
    read_area(reading, who)
    reading.is_self = False
    return True


@clause(r"the [a-z]+ed (?:target|creature)(?= (?:must|takes|is)\b)")
def _described_target(reading: Reading, match: Match) -> bool:
    """Reads a first subject whose state, such as "the marked creature", only the GM can know."""
    if reading.draft.has_mechanics or reading.draft.trigger is not Trigger.USE:
        return False
    read_targets(reading, match[0])
    return True


@clause(
    rf"(?:an?|any|the) (?P<terms>(?:[a-z-]+ ){{0,3}}?(?:creature|target|{TYPE}))"
    r"(?: (?:that is )?(?:struck|hit|bitten|stung) (?:by|with) (?:the|this|self's) (?:\w+ )?\w+"
    r"| that takes (?:this |the )?(?:\w+ )?damage(?: from this attack)?)?(?= (?:must|makes|is)\b)"
)
def _one_hit(reading: Reading, match: Match) -> bool:
    tests, is_whole = read_limits(reading, match["terms"])
    if reading.draft.trigger is not Trigger.HIT or not is_whole or reading.draft.has_outcome:
        return False
    if re.search(r"other|nearby|adjacent|single", match["terms"]):
        return False
    reading.when += tests
    reading.is_self = False
    return True


@clause(r"on a critical hit|if (?:the|this) attack (?:is|scores) a critical hit")
def _critical(reading: Reading, match: Match) -> bool:
    if is_rider := reading.draft.trigger is Trigger.HIT and not reading.added:
        reading.when.append("critical")
    return is_rider


@clause(IT, r"(?:which|who)(?= must)")
def _target(reading: Reading, match: Match) -> None:
    reading.is_self = match[0] == "it" and (reading.is_self if match.start() else reading.was_self)
