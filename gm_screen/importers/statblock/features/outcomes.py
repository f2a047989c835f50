"""The clauses that do something to a creature: damage, healing, conditions, penalties and movement."""

import re
from typing import Literal

from msgspec.structs import replace

from gm_screen.domain.features.model import (
    DamageStep,
    FateStep,
    Feature,
    HealStep,
    Link,
    MoveStep,
    RemoveStep,
    Targets,
    Trigger,
)
from gm_screen.domain.features.modifiers import Flag, Mode, Modifier, Selector
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.features import known_traits
from gm_screen.importers.statblock.features.drafts import Clauses, ConditionDraft, Reading
from gm_screen.importers.statblock.features.openings import IT
from gm_screen.importers.statblock.features.wording import ABILITY, AMOUNT, AND, CONDITION, DAMAGE

clause = Clauses()
Match = re.Match[str]

IS = r"(?:(?:is|are|be|being|becomes?|becoming|falls?|falling|turns?|gets?|remains?|goes|go) )?(?:instead )?"
_EACH_TURN = r"(?: at the (?P<edge>start|end) of (?:each of )?(?P<whose>self's|its(?P<next> next)?) turns?)?"
_ROLL = (
    rf"(?:all )?(?:(?:melee |weapon )?attacks?(?: rolls)?|ability checks|saves|{ABILITY}"
    rf"(?:-?based attack rolls"
    r"| checks| saves| ability checks))"
)
_CURES = {
    "curse": "curse",
    "disease": "disease",
    "poison": "poisoned",
    "blindness": "blinded",
    "deafness": "deafened",
}


def _to(reading: Reading) -> Literal["target", "self"]:
    return "self" if reading.is_self else "target"


def damage_steps(reading: Reading, text: str) -> list[DamageStep]:
    found = re.findall(r"<(\S+) ([a-z]*)>", text)
    if any(kind and not damage_type(kind) for _, kind in found):
        reading.remind()
    return [DamageStep(amount=dice, type=damage_type(kind), to=_to(reading)) for dice, kind in found]


def give(reading: Reading, name: str, *, is_standard: bool = True) -> ConditionDraft | None:
    condition = ConditionDraft(name, is_standard)
    if reading.duration is not None and name != "prone":
        condition.fields |= reading.duration
        condition.is_timed = True
    if reading.is_self:
        condition.fields["to"] = "self"
        if "until" in condition.fields:
            condition.fields["until"] = condition.fields["until"].replace("target", "self")
    return condition if reading.add(condition) else None


def _effect(reading: Reading) -> ConditionDraft | None:
    """Finds or makes the condition that a penalty or a bonus belongs to."""
    if reading.within:
        return None if reading.is_self or reading.when else reading.within
    latest = reading.condition()
    is_open = latest and not latest.is_standard and (not latest.is_timed or reading.duration is not None)
    if latest and is_open and latest in (reading.branch or ()) and latest.when == tuple(reading.when):
        return latest
    return give(reading, "", is_standard=False)


@clause(
    rf"(?:takes?|taking|suffers?|the attack deals) (?:an? )?(?:extra|additional) (?P<harm>{DAMAGE})"
    rf"(?: from the attack)?"
)
def _extra_damage(reading: Reading, match: Match) -> bool:
    draft = reading.draft
    if draft.trigger is not Trigger.HIT or reading.branch is not draft.steps or reading.is_self:
        return False
    for each in damage_steps(reading, match["harm"]):
        when = tuple(reading.when)
        draft.modifiers.append(Modifier(on=Selector.DAMAGE, value=each.amount, type=each.type, when=when))
    return True


@clause(
    r"(?:(?:takes?|taking|suffers?|suffering) )?(?:(?:an? )?(?:extra|additional) |another )?"
    rf"(?P<harm>{DAMAGE}(?:,? (?:plus|and) {DAMAGE}){{0,3}}){_EACH_TURN}",
    rf"loses? (?P<lost>{AMOUNT}) hit points{_EACH_TURN}(?: (?:due to|from) [a-z ]{{1,20}}$)?",
)
def _damage(reading: Reading, match: Match) -> bool:
    lost = match.groupdict().get("lost")
    steps = [DamageStep(amount=lost, past_armour=True)] if lost else damage_steps(reading, match["harm"])
    moment = reading.moment
    if match["next"]:
        return _delayed(reading, match["edge"], steps)
    if match["edge"]:
        moment = Trigger.TURN_START if match["edge"] == "start" else Trigger.TURN_END, match["whose"] != "its"
    if not moment:
        is_plain = not reading.within and not re.match(
            r" (?:for e|per|each|every|at the|when|on each)", match.string[match.end() :]
        )
        return is_plain and all(reading.add(each) for each in steps)
    given = [each for each in reading.conditions if each in reading.added and each.name != "prone"]
    condition = reading.within or (given[-1] if given else None)
    if reading.is_self or (moment[1] and not (condition and _is_hold(condition))):
        return False
    if not (condition := condition or _effect(reading)):
        return False
    # Armour stops a squeeze, but not poison in the blood, flames or a stomach's acid.
    steps = [
        replace(each, past_armour=each.type not in ("bludgeoning", "piercing", "slashing")) for each in steps
    ]
    if moment[1]:
        reading.harm_held(condition, moment[0], steps)
    else:
        condition.features.append(Feature(name=reading.draft.name, trigger=moment[0], steps=tuple(steps)))
    return True


def _delayed(reading: Reading, edge: str, steps: list[DamageStep]) -> bool:
    """Gives a condition that deals damage once, as it ends."""
    if condition := not (reading.is_self or reading.within) and give(reading, "", is_standard=False):
        condition.fields["until"], condition.is_timed = f"target-{edge}", True
        harm = tuple(replace(each, past_armour=True) for each in steps)
        condition.features.append(Feature(name=reading.draft.name, trigger=Trigger.ENDS, steps=harm))
    return bool(condition)


def _is_hold(condition: ConditionDraft) -> bool:
    return condition.name == "grappled" or condition.fields.get("link") is Link.HOLD


@clause(
    rf"{IS}(?:either )?(?P<id>{CONDITION})(?P<others>(?:, {CONDITION}){{0,5}},? or {CONDITION})"
    r"(?:(?P<choice> \((?:self's|its|self) choice\))|(?=$| for | until | \())"
)
def _either_condition(reading: Reading, match: Match) -> bool:
    has_failed = reading.save and reading.branch is reading.save.failure and not reading.within
    if condition := has_failed and give(reading, match["id"]):
        condition.others = tuple(re.findall(CONDITION, match["others"]))
    if reading.draft.trigger is not Trigger.USE or not match["choice"]:
        # Only a feature that is used asks for its option.
        reading.remind()
    return bool(condition)


@clause(
    rf"{IS}(?:knocked |rendered |struck |treated as |considered |left )?(?P<id>{CONDITION})"
    rf"(?: (?:by|of|with|in|into) (?:self|it|her|him|fear|pain"
    r"|(?:the |its |a |sticky |thick )?(?:web(?:bing|s)?|vines|net|ice|roots|slime|tar|mud|chains)))?",
    r"(?:falls?|is put to|drops?) (?P<id>asleep|sleep|prone)",
    r"knock(?:s|ing) (?:it|the target) (?P<id>prone)",
)
def _condition(reading: Reading, match: Match) -> bool:
    if re.match(rf"(?:, {CONDITION})*,? or (?:be )?{CONDITION}", match.string[match.end() :]):
        return False
    name = "unconscious" if "sleep" in match["id"] else match["id"]
    if match[0].startswith("knock"):
        reading.is_self = False
    if reading.within and name != "prone":
        if reading.is_self or reading.when:
            return False
        reading.within.also.append(name)
        return True
    said = reading.condition(name)
    is_repeated = said and said in reading.added and said in (reading.branch or ()) and not reading.when
    condition = said if is_repeated else give(reading, name)
    if condition and "sleep" in match["id"]:
        condition.tags = ("sleep",)
    if condition and name == "grappled":
        condition.fields["escape"] = ("str", "dex")
    return bool(condition)


@clause(rf"{IS}(?P<id>[a-z]{{5,11}})")
def _other_condition(reading: Reading, match: Match) -> bool:
    return match["id"] in reading.owner.other_conditions and bool(_condition(reading, match))


@clause(
    rf"{IS}(?P<state>cursed|diseased)(?P<with> with [a-z' ]{{1,30}}?(?=$|,| for | until | and ))?",
    r"(?:contracts?|(?:is|be|becomes?) infected with) (?P<with>[a-z' ]{1,30}?(?=$|,| for | until | and | "
    r"\())(?P<state>)",
)
def _curse_or_disease(reading: Reading, match: Match) -> bool:
    state = match["state"] or "diseased"
    if condition := give(reading, state, is_standard=False):
        condition.tags = ("curse" if state == "cursed" else "disease",)
        title = re.sub(r"^ ?(?:with )?(?:an? |the )?(?:disease$)?", "", match["with"] or "")
        condition.title = "lycanthropy" if "lycanthropy" in title else "" if "self" in title else title
    return bool(condition)


@clause(
    rf"{IS}(?:polymorphed|(?:transformed|turned|changed)(?=.* polymorph)) into an? "
    r"(?P<form>[a-z ]{1,30}?)(?=$|,| for | until | as | \()"
    r"(?:,? \(?as (?:if by |per |with |by )?(?:the|a) polymorph spell\)?)?"
)
def _polymorphed(reading: Reading, match: Match) -> bool:
    form = reading.save and not reading.is_self and known_traits.monster_name(match["form"])
    if form and (condition := give(reading, "polymorphed", is_standard=False)):
        condition.form, condition.tags = form, ("polymorph",)
        return True
    return False


@clause(r"ignites|starts burning|catch(?:es)? (?:on )?fire|(?:is|be) set (?:on fire|ablaze|alight)")
def _ignites(reading: Reading, match: Match) -> bool:
    return not reading.is_self and bool(give(reading, "burning", is_standard=False))


_FLAGS = {
    r"can't (?:take|use) reactions": Flag.NO_REACTIONS,
    r"can't regain (?:any )?hit points": Flag.NO_HEALING,
    r"can't cast spells(?=$|,| and | until | for )": Flag.NO_SPELLS,
    r"can (?:take|use) (?:either )?an action or a bonus action(?: on its turn)?,? "
    r"(?:but )?not both": Flag.ONE_ACTION,
}


@clause(*_FLAGS)
def _flag(reading: Reading, match: Match) -> bool:
    if condition := _effect(reading):
        condition.flags += [flag for pattern, flag in _FLAGS.items() if re.fullmatch(pattern, match[0])]
    return bool(condition)


@clause(r"can't make more than one (?:melee or ranged )?attack (?:on|during) its turn")
def _one_attack(reading: Reading, match: Match) -> bool:
    if condition := _effect(reading):
        condition.gist = ("At most one attack a turn.", "Najwyżej jeden atak na turę.")
    return bool(condition)


def _modify(reading: Reading, *modifiers: Modifier) -> bool:
    if condition := _effect(reading):
        condition.modifiers += modifiers
    return bool(condition)


@clause(
    r"(?:(?:has|have) )?its (?:walking |movement )?speed (?:is |becomes |drops )?"
    r"(?:(?P<half>halved|reduced by half)|(?:reduced )?(?:to )?0(?: feet)?|(?:reduced|decreases) by "
    r"(?P<by>\d+)(?: feet)?)"
)
def _speed(reading: Reading, match: Match) -> bool:
    if match["by"]:
        return _modify(reading, Modifier(on=Selector.SPEED, value=-int(match["by"])))
    return _modify(reading, Modifier(on=Selector.SPEED, mode=Mode.TIMES, value="1/2" if match["half"] else 0))


@clause(
    rf"(?:has|have|gains?|suffers?) (?P<mode>advantage|disadvantage) on "
    rf"(?P<rolls>{_ROLL}(?:{AND}(?:on )?{_ROLL}){{0,4}})"
    r"(?=$|,| and | for | until | while )"
)
def _advantage(reading: Reading, match: Match) -> bool:
    modifiers = []
    for roll in re.findall(_ROLL, match["rolls"]):
        on = Selector.ATTACK if "attack" in roll else Selector.SAVE if "save" in roll else Selector.CHECK
        when = tuple(re.findall("melee|weapon", roll))
        if ability := re.match(ABILITY, roll):
            when = ("melee", "weapon") if on is Selector.ATTACK else (f"ability={ability[0][:3]}",)
        if ability and on is Selector.ATTACK:
            reading.note(("Only attacks that use that ability.", "Tylko ataki oparte na tej cesze."))
        modifiers.append(Modifier(on=on, mode=Mode(match["mode"]), when=when))
    return _modify(reading, *modifiers)


@clause(r"(?:gains?|has|takes?|suffers?) an? (?P<n>[+-]\d) (?:bonus|penalty) to (?:its )?(?:ac|armor class)")
def _armour_class(reading: Reading, match: Match) -> bool:
    return _modify(reading, Modifier(on=Selector.GUARD, value=int(match["n"])))


@clause(
    rf"{IS}(?P<how>pushed|pulled|knocked|thrown|flung|shoved|dragged|hurled|blown)"
    rf"(?: back(?:wards?)?| away)?"
    r"(?: up to| up)? (?P<feet>\d{1,3}) feet(?: straight| directly)?(?: back(?:wards?)?| away| closer)?"
    r"(?: (?:from|towards?|to) (?:self|it|her|him))?(?: in a (?:straight line|random direction))?",
    rf"(?P<how>push|pull)(?:e?s|ing)? (?P<who>{IT}|each creature grappled by it) (?:up to )?"
    rf"(?P<feet>\d{{1,3}}) feet"
    r"(?: straight)?(?: away)?(?: (?:from|towards?) (?:self|it|itself))?",
)
def _moved(reading: Reading, match: Match) -> bool:
    if "grappled" in match[0]:
        reading.draft.fields["targets"] = Targets.HELD
    elif reading.is_self and not match.groupdict().get("who"):
        return False
    is_pull = match["how"].startswith(("pull", "drag")) or "toward" in match[0]
    return reading.add(MoveStep(how="pull" if is_pull else "push", feet=int(match["feet"])))


@clause(
    rf"regains? (?P<amount>{AMOUNT}) hit points",
    rf"gains? (?P<amount>{AMOUNT}) (?P<temporary>temporary) hit points",
    r"regains? (?:a number of )?hit points equal to (?P<half>half )?(?:that amount|the (?:amount of )?damage"
    r"(?: (?:dealt|taken|the \w+ takes))?)(?P<amount>)",
)
def _heal(reading: Reading, match: Match) -> bool:
    amount = match["amount"] or ("1/2lost" if match["half"] else "1/lost")
    if not match["amount"] and re.search(r"equal to the [a-z]+ damage", match.string):
        reading.note(("Only damage of the type named counts.", "Liczą się tylko obrażenia wskazanego typu."))
    how: Literal["temporary", "dice"] = "temporary" if "temporary" in match[0] else "dice"
    return (
        not reading.within
        and not reading.moment
        and reading.add(HealStep(amount=amount, how=how, to=_to(reading)))
    )


@clause(
    rf"is (?:freed from|cured of) (?:any|all) (?:(?:{'|'.join(_CURES)})s?(?:,? or |{AND})?){{1,5}}",
    r"the touch removes all diseases and neutralizes all poisons afflicting the target",
)
def _cure(reading: Reading, match: Match) -> bool:
    return reading.add(RemoveStep(effects=tuple(id_ for word, id_ in _CURES.items() if word in match[0])))


@clause(r"(?P<dead>dies?)(?=$)", r"(?:drops?|(?:is|be) reduced) to 0 hit points(?P<dead>)")
def _fate(reading: Reading, match: Match) -> bool:
    is_due = reading.save and reading.branch is reading.save.failure and not reading.is_self
    return bool(is_due) and reading.add(FateStep(fate="dead" if match["dead"] else "zero"))
