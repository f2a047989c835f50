"""Whom a feature touches: how many, how far off, and of what size and type."""

import re

from gm_screen.domain.creature import SIZES
from gm_screen.domain.features.model import Targets, Trigger
from gm_screen.importers.statblock.features.drafts import Reading
from gm_screen.importers.statblock.features.wording import CONDITION

SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)"
TYPE = (
    r"(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit(?:y|ie)"
    r"|ooze|plant|undead)"
)
_UNTRACKED = {
    "elf": ("Not elves.", "Nie działa na elfy."),
    "demon": ("Not demons.", "Nie działa na demony."),
    "devil": ("Not devils.", "Nie działa na diabły."),
}
_KIND = rf"(?:an? )?(?:{TYPE}|{'|'.join(_UNTRACKED)})s?\b"
_KINDS = rf"{_KIND}(?:(?:,? (?:or|and|nor) |, ){_KIND}){{0,6}}"
_EXCEPT = re.compile(rf"(?:other than|isn't|aren't|not|neither|except|but|non-?) ?({_KINDS})")
_SIZE = re.compile(
    rf"(?:no larger than|up to) ({SIZE})|({SIZE})(?:[ -]sized?)?(?: creature| target)? or (smaller|larger)"
)
_HIT_POINTS = re.compile(r"(?:has|with) (\d{1,4}) (?:hit points or (?:fewer|less)|or fewer hit points)")
_HELD = re.compile(r"(isn't |not )?grappled by (?:self|it|her|him)|(?:self|it) (?:is grappling|has grappled)")
FREE_TO_HOLD = (
    r"self (?:isn't (?:already |currently )?(?:grappling|constricting|holding) "
    r"(?:an?|another|any other|\w+ other) (?:creature|target)s?"
    r"|doesn't (?:already )?have (?:an?|another|\w+ other) (?:creature|target)s? grappled"
    r"|has a free \w+)"
)
_SO_MANY = ("It can hold only so many creatures.", "Może trzymać tylko określoną liczbę istot.")
_STATE = re.compile(rf"(?<!n't )(?<!not )\b({CONDITION})\b(?: by (?:self|it))?")
_AREA = re.compile(
    r"(\d{1,4}) feet (?:long,? )?(?:\d+ feet wide,? )?(cone|line|radius|cube|emanation|sphere)"
    r"|(line)\b[a-z ]{0,30} (\d{1,4}) feet|within (\d{1,4}) feet"
)
_SEVERAL = re.compile(
    r"\b(?:each|every|all|any|one or more|up to (?!\d+[ /](?:feet|\d))\w+|creatures|targets|enemies|those)\b"
)
_MOST = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# The words of position, sight and choice, which the GM judges in picking the targets.
_PLAIN = re.compile(
    r"\b(?:a|an|the|that|this|those|these|it|its|is|are|of|to|in|on|at|and|or|who|which|one|each"
    r"|every|all|any"
    r"|more|up|two|three|four|five|six|other|another|than|self's|self|itself|her|him|his|their|them"
    r"|creatures?"
    r"|targets?|enemy|enemies|hostile|choice|chooses|within|feet|\d+|can|able|see|sees|hear|hears|aware|area"
    r"|line|cone|radius|cube|sphere|emanation|cylinder|long|wide|high|tall|originating|from|centered|point"
    r"|space|range|reach|sight|caught|inside|there|around|adjacent|standing|ground|touching|path|single|both"
    r"|visible|nearby|near|choosing|number|triggering|aura|cloud|affected|such|with|contact)\b|[,()-]"
)
_PERCEIVED = re.compile(
    r"\b(?:hear|see|of|in|within) (?:the|its|this|that|self's|her|his) [a-z' ]{1,24}?(?= and | that |$)"
)


def read_area(reading: Reading, text: str) -> None:
    fields = reading.draft.fields
    if (found := _AREA.search(text)) and "area" not in fields:
        fields["feet"] = int(found[1] or found[4] or found[5])
        if shape := found[2] or found[3]:
            fields["area"] = shape if shape in ("cone", "line", "cube") else "radius"


def read_limits(reading: Reading, text: str) -> tuple[list[str], bool]:
    """Gives the tests that a phrase sets on the target, and whether they are all that it asks."""
    tests: list[str] = []
    text, held_up = re.subn(FREE_TO_HOLD, "", text)
    if held_up:
        reading.note(_SO_MANY)
    for found in _EXCEPT.finditer(text):
        tests += [f"!target-type={kinds}"] if (kinds := _types(found[1])) else []
        for word in _UNTRACKED.keys() & set(re.findall("[a-z]+", found[1])):
            reading.note(_UNTRACKED[word])
    text = _EXCEPT.sub("", text)
    if size := _SIZE.search(text):
        tests.append(f"target-size{'>=' if size[3] == 'larger' else '<='}{size[1] or size[2]}")
    elif sizes := sorted(re.findall(rf"\b{SIZE}\b", text), key=SIZES.index):
        tests += [f"target-size<={sizes[-1]}", *[f"target-size>={sizes[0]}"] * (sizes[0] != "tiny")]
    if points := _HIT_POINTS.search(text):
        tests.append(f"target-hp<={points[1]}")
    if held := _HELD.search(text):
        tests.append("!target-held" if held[1] else "target-held")
    text = _PERCEIVED.sub("", _HELD.sub("", _HIT_POINTS.sub("", _SIZE.sub("", text))))
    if re.search(r"\bliving\b", text):
        tests.append("!target-type=undead|construct")
    if kinds := _types(text):
        tests.append(f"target-type={kinds}")
    if states := _STATE.findall(text):
        tests.append(f"target-has={'|'.join(states)}")
    rest = re.sub(rf"\b(?:living|{SIZE}|{TYPE}s?)\b", "", _STATE.sub("", text))
    # A word that was not read may turn a test about, as in "charmed by it or willing".
    is_whole = not _PLAIN.sub("", rest).strip()
    return [each for each in tests if is_whole or "size" in each], is_whole


def read_targets(reading: Reading, text: str) -> None:
    """Reads the phrase that names a feature's targets."""
    draft = reading.draft
    tests, is_whole = read_limits(reading, text)
    if not is_whole:
        reading.remind()
    if draft.has_outcome or draft.trigger is Trigger.HIT:
        reading.when += tests
        return
    draft.when += tests
    read_area(reading, text)
    if _SEVERAL.search(text.replace("each other", "")) and draft.trigger not in (
        Trigger.AURA, Trigger.AURA_END, Trigger.STRUCK,
    ):  # fmt: skip
        draft.fields["targets"] = Targets.HELD if "target-held" in tests else Targets.SEVERAL
        if (most := re.search(r"up to (\w+) (?!feet)", text)) and most[1] in _MOST:
            draft.fields["most_targets"] = _MOST[most[1]]
        elif "feet" in draft.fields and draft.trigger is not Trigger.USE:
            draft.fields.setdefault("area", "radius")


def _types(text: str) -> str:
    return "|".join(
        each.replace("monstrositie", "monstrosity") for each in re.findall(rf"\b({TYPE})s?\b", text)
    )
