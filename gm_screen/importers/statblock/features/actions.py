"""The clauses of what a creature does itself: it attacks, uses another feature, moves, parries or endures."""

import re
from collections.abc import Iterable

from gm_screen.domain.features.model import (
    Activation,
    AnyStep,
    AttackStep,
    CheckStep,
    ChooseStep,
    FateStep,
    MoveStep,
    Option,
    SucceedStep,
    Trigger,
    UseStep,
)
from gm_screen.domain.features.modifiers import Mode, Modifier, Selector
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.importers.statblock.features import known_traits
from gm_screen.importers.statblock.features.drafts import Branch, Clauses, Reading
from gm_screen.importers.statblock.features.wording import ABILITY

clause = Clauses()
Match = re.Match[str]

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_EXTRA = r"(?:an )?(?:extra|additional) <(?P<dice>\S+) (?P<type>[a-z]*)>"
_DEED = re.compile(
    r"(?:makes? )?(?:(?P<count>an?|one|two|three) )?(?:(?:melee |ranged )?attacks? with its "
    r"(?P<with>[a-z' ]+)"
    r"|(?P<attack>[a-z' ]+?)(?: attacks?)?)"
)


def named(said: str, names: Iterable[str]) -> str:
    """Finds the name that some words stand for, a plural or a form in brackets aside."""

    def stem(text: str) -> str:
        return re.sub(r"(?:ves|f|s)\b|[ '-]", "", simple(text).partition("(")[0])

    return next((each for each in names if stem(each) == stem(said)), "")


def _deed(reading: Reading, text: str) -> tuple[str, AnyStep] | None:
    owner = reading.owner
    if cast := re.fullmatch(
        r"(?:uses? spellcasting to )?casts? (?:the )?([a-z'/ ]+?)(?: spell)?(?: \(level (\d) version\))?"
        r"(?: on itself)?",
        text,
    ):
        spell = owner.find_spell(cast[1])
        if cast[2] and owner.spell_slots.get(spell or "") != int(cast[2]):
            return None
        return (cast[1].capitalize(), UseStep(spell=spell)) if spell else None
    if used := re.fullmatch(
        r"(?:uses?|attacks? with) (?:its |her |his )?([a-z' ]+?)(?: action| attack)?", text
    ):
        if attack := named(used[1], owner.attacks):
            return attack, AttackStep(attack=attack)
        action = named(used[1], owner.actions)
        return (action, UseStep(feature=action)) if action else None
    made = _DEED.fullmatch(text)
    if made and (attack := named(made["with"] or made["attack"], owner.attacks)):
        return attack, AttackStep(attack=attack, count=_COUNTS[made["count"] or "a"])
    return None


@clause(
    r"makes? (?:one|an?) (?P<attack>[a-z' ]{1,30}?) attack against an? (?P<size>\w+) or smaller "
    r"(?:target|creature) it is grappling$"
)
def _attack_held(reading: Reading, match: Match) -> bool:
    attack = named(match["attack"], reading.owner.attacks)
    if not attack or reading.draft.has_mechanics:
        return False
    reading.draft.when += [f"target-size<={match['size']}", "target-held"]
    return reading.add(AttackStep(attack=attack))


@clause(r"if (?:the|that|this) attack hits(?:, (?:that creature|the target) takes the \w+'s damage)?")
def _on_hit(reading: Reading, match: Match) -> bool:
    steps = reading.draft.steps
    if not steps or not isinstance(steps[-1], AttackStep):
        return False
    hit: Branch = []
    reading.draft.on_hit = reading.branch = reading.next_branch = hit
    reading.is_self = False
    return True


@clause(
    r"if the target is (?:knocked )?prone, self can make (?:one|an?|another) "
    r"(?:attack with its (?P<with>[a-z ]{1,30}?)"
    r"|(?P<attack>[a-z ]{1,30}?) attack) against it as a bonus action"
)
def _follow_up(reading: Reading, match: Match) -> bool:
    attack = named(match["with"] or match["attack"], reading.owner.attacks)
    if attack:
        reading.draft.steps.append(AttackStep(attack=attack, when=("target-has=prone",)))
    return bool(attack)


@clause(rf"makes? an? (?P<ability>{ABILITY}) \((?P<skill>[a-z ]{{1,20}})\) check$")
def _check(reading: Reading, match: Match) -> bool:
    bonus = reading.owner.skills.get(match["skill"])
    step = CheckStep(ability=match["ability"][:3], bonus=bonus, to="self")  # type: ignore[arg-type]
    return reading.is_self and reading.add(step)


@clause(r"casts? a cantrip$")
def _cantrip(reading: Reading, match: Match) -> bool:
    known = reading.owner.cantrips.items()
    options = tuple(Option(name=names, steps=(UseStep(spell=id_),)) for id_, names in known)
    return bool(options) and reading.add(ChooseStep(options=options))


@clause(
    r"(?P<deeds>(?:makes?|uses?|attacks?|casts?) [a-z'/ ]{1,120}?(?: \(level \d version\))?)"
    r"(?: against (?:it|the attacker))?(?:, requiring no [a-z ]{1,30})?"
    r"(?:(?:,| and) using the same spellcasting ability as spellcasting)?(?:$|(?=, and it can))"
)
def _deeds(reading: Reading, match: Match) -> bool:
    deeds = [_deed(reading, each) for each in match["deeds"].split(" or ")]
    found = [each for each in deeds if each]
    if (
        not reading.is_self
        or len(found) < len(deeds)
        or reading.draft.trigger not in (Trigger.USE, Trigger.STRUCK)
    ):
        return False
    options = tuple(Option(name=known_traits.in_both_languages(name), steps=(step,)) for name, step in found)
    return reading.add(ChooseStep(options=options) if len(found) > 1 else found[0][1])


@clause(
    r"teleports?(?:, along with any equipment it is wearing or carrying,)? (?:up to )?(?P<feet>\d{1,4}) feet"
    r"(?: to an unoccupied space(?: that)? it can see)?",
    r"teleports? to an unoccupied space (?:it can see )?within (?P<feet>\d{1,4}) feet(?: of it(?:self)?)?"
    r"(?: that it can see)?",
)
def _teleport(reading: Reading, match: Match) -> bool:
    return reading.is_self and _own_step(
        reading, MoveStep(how="teleport", feet=int(match["feet"]), to="self")
    )


@clause(r"jumps up to (?P<feet>\d{1,3}) feet by spending \d+ feet of movement")
def _jump(reading: Reading, match: Match) -> bool:
    return reading.is_self and _own_step(reading, MoveStep(how="move", feet=int(match["feet"]), to="self"))


@clause(
    r"(?:can )?(?:moves?|fly|flies|swims?|burrows?) up to (?P<half>half )?its (?P<mode>\w+ )?speed"
    r"(?P<freely>,? without provoking (?:an )?opportunity attacks?)?"
)
def _move(reading: Reading, match: Match) -> bool:
    speeds = reading.owner.speeds
    mode = (match["mode"] or match[0])[:2]
    feet = speeds.get(mode, speeds.get("", 0)) // (2 if match["half"] else 1)
    if match["freely"]:
        reading.note(("Provokes no opportunity attacks.", "Nie prowokuje ataków okazyjnych."))
    return reading.is_self and _own_step(reading, MoveStep(how="move", feet=feet, to="self"))


def _own_step(reading: Reading, step: AnyStep) -> bool:
    if reading.branch is None or (reading.is_self and reading.branch is reading.next_branch):
        reading.branch = reading.draft.steps
    return reading.add(step)


@clause(
    r"(?:when self is hit by a (?P<kind>melee |ranged )?attack[a-z ]{0,50}, )?self adds (?P<n>\d) to "
    r"(?:its|her|his) ac "
    r"against (?:one|an?|that|the) (?P<which>melee |ranged )?(?:weapon )?attack"
    r"(?: that would hit (?:it|her|him))?"
    r"(?:, possibly causing (?:it|the attack) to miss)?",
    r"if self is wielding a melee weapon and can see \w+ attacker, it adds? (?P<n>\d) to \w+ ac against one "
    r"(?P<kind>melee )(?P<which>)attack that would hit \w+",
    r"when self is hit by an (?P<kind>)attack roll, self adds (?P<n>\d) to its ac against the "
    r"(?P<which>)attack"
    r"(?:, possibly causing the attack to miss)?",
)
def _parry(reading: Reading, match: Match) -> None:
    reading.start(Trigger.TARGETED, activation=Activation.REACTION, optional=True)
    reading.draft.when += (match["kind"] or match["which"] or "").split()
    reading.draft.modifiers.append(Modifier(on=Selector.GUARD, value=int(match["n"])))


@clause(r"(?:if|when) self fails a save, it can choose to succeed instead")
def _legendary_resistance(reading: Reading, match: Match) -> bool:
    reading.start(Trigger.FAILED_SAVE, optional=True)
    return reading.add(SucceedStep())


@clause(
    r"if self takes (?:<(?P<most>\d+) > or less|damage) that would reduce it to 0 hit points, "
    r"it is reduced to 1 hit point instead"
)
def _relentless(reading: Reading, match: Match) -> bool:
    reading.start(Trigger.DROPPED)
    reading.draft.when += [f"lost<={match['most']}"] * bool(match["most"])
    return reading.add(FateStep(fate="one", to="self"))


@clause(
    rf"(?P<once>once per turn, )?self (?:can deal|deals) {_EXTRA} (?:to a creature it hits|when it hits a "
    rf"(?:target|creature))"
    r" with a (?P<weapon>weapon )?attack (?:if that creature is within 5 feet of an ally|and has "
    r"advantage)[^<\[]{0,260}$",
    rf"if self surprises a creature and hits it with an (?P<once>)(?P<weapon>)attack during the first "
    rf"round of combat, "
    rf"the target takes {_EXTRA} from the attack",
)
def _extra_dice(reading: Reading, match: Match) -> None:
    once = bool(match["once"]) or "advantage" in match[0]
    reading.start(Trigger.HIT, optional=True, once_a_turn=once)
    reading.draft.when += ["weapon"] * bool(match["weapon"])
    kind = damage_type(match["type"])
    reading.draft.modifiers.append(Modifier(on=Selector.DAMAGE, value=match["dice"], type=kind))


@clause(
    r"when(?:ever)? self is subjected to (?P<type>[a-z]+) damage, it takes no damage and "
    r"(?:instead )?regains "
    r"a number of hit points equal to the (?P=type) damage dealt"
)
def _absorbs(reading: Reading, match: Match) -> bool:
    if kind := damage_type(match["type"]):
        reading.draft.modifiers.append(Modifier(on=Selector.TAKEN, mode=Mode.ABSORB, type=kind))
    return bool(kind)
