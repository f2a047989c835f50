"""Where each stat block starts and ends in a document, and what it is called."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, field

from gm_screen.domain.structs import replace
from gm_screen.importers.statblock import labels
from gm_screen.importers.statblock.layout import joined
from gm_screen.importers.statblock.markup import SourceLine

_ANCHORS = ("ac", "hp", "hit_dice")
_NEAR = 10
_HEAD = 16
_LOOK_BACK = 40
_SEQUEL_LINES = 400
_NAME_WORD = re.compile(r"\b(?!Tiny|Small|Medium|Large|Huge|Giant|Level)[A-Z]\w{3,}")
_RUN_ON = re.compile(
    r"(?<![(,])(?<![(,] )(?<!Damage )(?<!Condition )\b(?=(?:Armou?r Class|Hit Points|Hit Dice|AC|HP|KP|PW"
    r"|Speed|Initiative|Inicjatywa|Challenge|CR|Proficiency Bonus):? ?[+-]?\d|Saving Throws"
    r"|Skills|Senses|Languages|Damage (?:Res|Imm|Vul)|Condition Imm|STR\b)"
)
_ONE_PARAGRAPH = re.compile(
    r"(?:Armou?r Class|AC):? ?\d[^\t]{0,120}(?:Hit Points|HP):? ?\d{1,4}(?: ?\(\d|.{0,40}Speed)"
)
_SIZE_AND_TYPE = re.compile(
    r"(?<!or )\b(?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan)(?: or \w{4,10})? (?i:aberration|beast"
    r"|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|swarm|undead)\b)"
)
_PARTS = re.compile(r"(?<=XP\))|(?<=[.)] )((?:Bonus |Legendary )?(?:Actions|Reactions)|[A-Z ]{0,10}ACTIONS) ")
_RUN_IN = re.compile(r"(?:Legendary Actions|LEGENDARY ACTIONS|Actions|ACTIONS)(?= ?[A-Z][a-z]{2,}\b.{20})")
_NAME_AND_SIZE = re.compile(
    r"[A-Z][^.\t]{1,50} (?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^.\t]{3,50}, ?"
    r"(?i:(?:typically |any )?(?:lawful|neutral|chaotic|unaligned|alignment)[a-z ]{0,10})"
)
_IN_LINE = re.compile(
    r"; (?:HD|Hit Dice|KW):? \d[^;]{0,60}; (?:(?:hp|pw):? \d|\d+ (?:hp|pw)\b|Init)", re.IGNORECASE
)
_PARAGRAPH_START = re.compile(r"\b(?:CR|SW):? [\d/]{1,4};|; (?:HD|Hit Dice|KW):? [\d/ ]{1,5}[dk]\d")
_PARAGRAPH_END = re.compile(r"\bCha:? \d|(?:^|; )(?:Skills|Feats)\b")
_PARAGRAPH_LINES = 25
_ALIGNED_SIZE = r"(?:[LNC][GNE]|N) (?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal) [a-z]"
_LATER_FORM_RUN_ON = re.compile(
    r"flat-footed \d[^\t]{0,200}[^;] hp \d+ \(|\bSpeed \d[^\t;]{0,80} Melee [a-z+\d]|\bCha \d+ Base Atk"
    rf"|\b(?:XP|CR) \d[^\t]{{0,80}} {_ALIGNED_SIZE}"
)
_LATER_FORM_FIELD = re.compile(
    rf" (?=XP \d|{_ALIGNED_SIZE}|Init [+-]|AC \d+, touch|hp \d+ \(|Fort [+-]|Speed \d|Space \d|Str [\d-]+, D"
    r"|(?:Melee|Ranged|Special Attacks|Base Atk|Feats|Skills|Languages|SQ|DR|Immune|Resist|Weakness(?:es)?"
    r"|Defensive Abilities|Spell-Like Abilities|(?:Combat|Other) Gear|DEFENSE|OFFENSE|STATISTICS|TACTICS)\b)"
)
_RATED = re.compile(r"[\s(,-]\(?(?:CR|SW|(?i:challenge)):? ?(\d{1,2}(?:/\d)?)\)?$")
_AGE_TABLE = re.compile(r"age\s+size\s+hit dice", re.IGNORECASE)
_LIVING = re.compile(r"(?i)\b(?:speed|szybkość|str|initiative)\b|(?:points|hp|pw|dice):? \d+ ?\(?\d*[dk]\d")
_HALF_A_LABEL = re.compile(r"Hit|Armou?r|Saving|Damage|Condition|Klasa|Punkty")
_NOT_NAMES = re.compile(
    r"(?i)(?:(?:combat|game|base|basic|general|creature|monster) )?(?:combat|statistics|stats|stat ?block"
    r"|defen[sc]es?|description|tactics|overview|summary|info(?:rmation|box)?|details|basics|general|profile"
    r"|attributes|characteristics|mechanics|appearance|lore|notes"
    r"|walka|statystyki|opis|wygląd|informacje|charakterystyka|współczynniki):?|xp:? [\d,]+|\[!.*|source:? .*"
)
_RACE_AND_CLASS = re.compile(
    r"(?i)(?:(?:fe)?male|unique|advanced|young|old)\b[^.]{3,80}|[^.:\t]{3,80}[a-z)] ?\d\d?(?: \([^()]*\))?:?"
)


class BlockLines(Struct, frozen=True):
    """The lines of one stat block, or of several side by side."""

    number: int
    title: str
    """The block's name, or several names parted by tabs."""
    lines: list[SourceLine]
    size: str = ""
    challenge: str = ""
    name_guessed: bool = False
    is_age_table: bool = False
    sequel: list[SourceLine] = field(default_factory=list)
    """The lines of the last of a family's tables, which the prose on them all follows."""


def separated(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """Puts one field on each line: splits run-on fields, and joins a lone label to its figure."""
    held: SourceLine | None = None
    for line in _transposed(_unwrapped(lines)):
        if held:
            whole = labels.label(held.text)
            fits = line.text.lstrip()[:1].isdecimal() if whole else labels.label(f"{held.text} {line.text}")
            line = replace(held, text=f"{held.text} {line.text}") if fits else line
            yield from () if fits else (held,)
            held = None
        found = labels.label(line.text)
        if _HALF_A_LABEL.fullmatch(line.text) or (found and found[0] in _ANCHORS and not found[1].strip()):
            held = line
            continue
        parts = [line.text]
        if _IN_LINE.search(line.text):
            text = re.sub(r"; (\d+) (hp|pw)\b", r"; \2 \1", line.text)
            parts = re.split(r"; (?![^()]{0,80}\))|\. (?=Skills|Feats|Possessions|Languages)", text)
        elif _LATER_FORM_RUN_ON.search(line.text):
            parts = [each.rstrip(";") for each in _LATER_FORM_FIELD.split(line.text)]
        elif _ONE_PARAGRAPH.search(line.text):
            first, *parts = _RUN_ON.split(line.text)
            parts = [
                *_SIZE_AND_TYPE.split(first, 1),
                *(each for part in parts for each in _PARTS.split(part)),
            ]
        elif _NAME_AND_SIZE.fullmatch(line.text) and not labels.is_size_line(line.text):
            parts = [each.rstrip(" ,-:") for each in _SIZE_AND_TYPE.split(line.text, 1)]
        elif heading := _RUN_IN.match(line.text):
            parts = [heading[0], line.text[heading.end() :]]
        elif found and found[0] in (*_ANCHORS, "speed", "challenge", "initiative"):
            parts = _RUN_ON.split(line.text)
            # The next creature's column may repeat the label.
            keys = [each[0] for each in map(labels.label, parts) if each]
            parts = parts if len(set(keys)) == len(keys) else [line.text]
        if parts == [line.text]:
            yield line
        else:
            yield from (replace(line, text=part.rstrip(), lead="") for part in parts if part and part.strip())
    yield from (held,) if held else ()


def _unwrapped(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """Joins the lines of a block that is written as one paragraph, up to its ability scores."""
    held: list[SourceLine] = []
    for line in lines:
        if held and (len(held) > _PARAGRAPH_LINES or line.heading or "\t" in line.text):
            yield from held
            held = []
        if not held and ("\t" in line.text or not _PARAGRAPH_START.search(line.text)):
            yield line
            continue
        held.append(line)
        if _PARAGRAPH_END.search(text := joined([each.text for each in held])):
            # Where the lines end at the fields, their semicolons may be left out.
            ends = (
                ";" * bool(labels.label(each.text) and each.text.lstrip()[0].isupper()) for each in held[1:]
            )
            text = joined([each.text.rstrip(end) + end for each, end in zip(held, [*ends, ""], strict=True)])
            yield from [replace(held[0], text=text)] if _IN_LINE.search(text) else held
            held = []
    yield from held


def _transposed(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """Turns a row of labels over a row of values into a line for each."""
    held: SourceLine | None = None
    for line in lines:
        if held and held.text.count("\t") == line.text.count("\t"):
            pairs = zip(held.text.split("\t"), line.text.split("\t"), strict=True)
            yield from (SourceLine(line.number, f"{label} {value}") for label, value in pairs)
            held = None
            continue
        yield from (held,) if held else ()
        cells = line.text.split("\t", _NEAR)
        found = map(labels.label, cells)
        held = line if len(cells) > 1 and all(each and not each[1] for each in found) else None
        yield from () if held else (line,)
    yield from (held,) if held else ()


def find_blocks(lines: list[SourceLine], tick: Callable[[], None] = lambda: None) -> list[BlockLines]:
    """Finds each block's lines. `tick` is called for each likely block, and may raise to cancel."""
    heads: list[tuple[int, int, BlockLines]] = []
    floor = 0
    for first, last, keys in _clusters(lines):
        tick()
        if not keys:
            title = lines[first - 1].text if first else ""
            heads.append((first, first, BlockLines(lines[first].number, title, [], is_age_table=True)))
        else:
            above = range(first - 1, max(floor, first - _HEAD) - 1, -1)
            size = next((place for place in above if labels.is_size_line(lines[place].text)), None)
            # Prose may give an object's figures: "AC 10; hp 5".
            near = " ".join(each.text[:200] for each in lines[first : last + 4])
            if (size is not None) + (len(keys) > 1) + bool(_LIVING.search(near)) < 2:
                continue
            start, body, head = _head(lines, floor, first, size)
            # Text copied out of a table may have the size below the Hit Dice.
            below = (each.text for each in lines[first + 1 : last] if labels.is_size_line(each.text))
            inside = (
                labels.size_in(lines[place].text) for place in above if lines[place].number >= head.number
            )
            kind = head.size or next(below, "") or next(filter(None, inside), "")
            heads.append((start, body, replace(head, size=kind)))
        floor = last + 1
    ends = [start for start, _, _ in heads[1:]] + [len(lines)]
    blocks = [replace(each, lines=lines[body:end]) for (_, body, each), end in zip(heads, ends, strict=False)]
    for place in reversed(range(len(blocks) - 1)):
        this, following = blocks[place : place + 2]
        is_bare = "\t" in this.title.strip() and all("\t" in each.text for each in this.lines[-2:])
        if is_bare and {*_NAME_WORD.findall(this.title)} & {*_NAME_WORD.findall(following.title)}:
            blocks[place] = replace(this, sequel=following.sequel or following.lines[:_SEQUEL_LINES])
    return blocks


def _clusters(lines: list[SourceLine]) -> Iterator[tuple[int, int, set[str]]]:
    """Finds runs of Armor Class, Hit Points and Hit Dice lines. An age table has no keys."""
    first, last, keys = 0, 0, set[str]()
    for place, line in enumerate(lines):
        found = labels.label(line.text)
        key = found[0] if found and found[0] in _ANCHORS and re.match(r"\s*\(?\d", found[1]) else ""
        aged = _AGE_TABLE.match(line.text)
        if keys and (aged or (key and (key in keys or place - last > _NEAR))):
            yield first, last, keys
            keys = set()
        if aged:
            yield place, place, set()
        elif key:
            first, last, keys = first if keys else place, place, keys | {key}
    if keys:
        yield first, last, keys


def _head(lines: list[SourceLine], floor: int, first: int, size: int | None) -> tuple[int, int, BlockLines]:
    """Finds where a block's name stands and its fields start, with what is known so far."""
    top = first if size is None else size
    while size is None and top > floor and labels.label(lines[top - 1].text):
        top -= 1
    body, kind = (top, "") if size is None else (size + 1, lines[size].text)
    above = [
        place
        for place in range(top - 1, max(floor, top - _LOOK_BACK) - 1, -1)
        if not lines[place].is_page_footer
    ]
    for place in above[:4]:
        text = lines[place].text.strip()
        # The later 3.5 form: "Name CR 3", then perhaps race and class, then the size.
        rated = _RATED.search(f" {text[-100:]}")
        between = (each.text.strip() for each in lines[place + 1 : top] if not each.is_page_footer)
        is_next = all(_NOT_NAMES.fullmatch(each) or _RACE_AND_CLASS.fullmatch(each) for each in between)
        if rated and (is_next or re.match(r"(?:\w+ )?[LNC][GNE]? ", kind.strip())):
            name = _RATED.sub("", f" {text}").strip()
            # The one-paragraph form may open with race and class, below the name.
            is_titled = place > floor and _RACE_AND_CLASS.fullmatch(name) and name.endswith(":")
            if is_titled and _is_name(lines[place - 1]):
                place, name = place - 1, lines[place - 1].text
            name = name or (lines[place - 1].text if place > floor else "")
            return place, body, BlockLines(lines[place].number, name, [], kind, rated[1])
    names = [place for place in above if _is_name(lines[place])]
    # "Dwarf Warrior 7" below a name is its race and class.
    is_class = names[:2] == above[:2] and names[1:] and _is_race_and_class(lines[names[0]])
    named = names[1] if is_class else next(iter(names), None)
    if named is None:
        return top, body, BlockLines(lines[top].number, "", [], kind)
    is_next = is_class or all(
        _NOT_NAMES.fullmatch(lines[place].text.strip()) for place in above if place > named
    )
    guessed = not is_next and not lines[named].heading
    start = top if guessed else named
    if start > floor and lines[start - 1].text == lines[start].text:
        start -= 1
    return start, body, BlockLines(lines[named].number, lines[named].text, [], kind, name_guessed=guessed)


def _is_name(line: SourceLine) -> bool:
    text = line.text.strip()
    # A wiki's template leaves a comma after the name where a variant's name could follow.
    text = text.removesuffix(",") if text[:1].isupper() and len(text.split()) <= 3 else text
    if _NOT_NAMES.fullmatch(text) or labels.section(text) or not re.search(r"[^\W\d]", text):
        return False
    if line.heading or re.search(r"\t|   ", text):
        return line.heading or not re.match(r"[^\t]{1,30}:", text)
    return (
        len(text) <= 80 and len(text.split()) <= 10 and not re.search(r"[.!?,;\"”]$|^[^(]*[a-z]{3}\. ", text)
    )


def _is_race_and_class(line: SourceLine) -> bool:
    classes = "adept|aristocrat|barbarian|bard|cleric|commoner|druid|expert|fighter|monk|paladin|ranger|rogue"
    pattern = rf"(?i)(?:fe)?male .*|.+ (?:{classes}|sorcerer|warrior|wizard) \d\d?(?:/.*)?"
    return not line.heading and bool(re.fullmatch(pattern, line.text.strip()[:100]))
