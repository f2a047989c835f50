"""The fields and features in the lines of one stat block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gm_screen.domain.phrase import Refusal
from gm_screen.importers import attack_prose
from gm_screen.importers.blocks import labels, scores
from gm_screen.importers.blocks.finding import Stretch
from gm_screen.importers.blocks.markup import Line
from gm_screen.importers.blocks.model import FIFTH, THIRD, Feature, StatBlock

_THIRD_SIGNS = re.compile(
    r"flat-? ?footed|\btouch \d|\bfort(?:itude)?:? ?[+-]\d|^\s*base (?:attack|atk)|^\s*full attack:"
    r"|bazowy atak|nieprzygotowan|\bwytrw\w* [+-]\d",
    re.IGNORECASE,
)
_NAME = re.compile(r"([^\W\d][^.:!?()]{0,60}(?:\([^()]{0,90}\) ?){0,2})([.:!]|(?<=\)) ?) ?(.*)", re.DOTALL)
_NOT_A_FEATURE = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?(?: or success| by .*)?|success|trigger|response|at will"
    r"|cantrips.*|\d.*|\w+ saving throw|trafienie|porazka.*|sukces|rzut obronny.*|dc.*"
    r"|(?:melee|ranged)[a-z ]* attack(?: roll)?:|attack:|test ataku.*|atak [a-z ]*:)[.:]?"
)
_SENTENCE_STARTS = {"the", "it", "its", "if", "a", "an", "on", "each", "this", "they", "he", "she", "when"}
_MINOR = {"of", "the", "and", "or", "in", "to", "a", "an", "with", "from", "on", "for", "by", "at", "into"}
_MARKED = r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?:"
_BURIED_ATTACK = re.compile(
    rf"(?<=[.)] )(?=[A-Z][\w'’-]{{1,20}}(?: [\w'’-]{{1,20}}){{0,3}}(?: \([^()]{{0,60}}\))?\. ?{_MARKED})"
)
_SPECIAL = re.compile(r"([^\W\d][^.:()]{0,50}?) ?(?:\((?:Ex|Su|Sp|Ps|Zw|Nad|Cz)[^()]{0,10}\)[:.]?|:) ?(.*)")
_SEGMENT = re.compile(r"; ?(?=(?:DR|Senses|Immune|Resist|Weakness(?:es)?|Languages|Speed)\b)")
_DICE_AND_HP = re.compile(r"\(\d+ ?(?:hp|pw)\)")
_MOST_COLUMNS = 12


@dataclass(slots=True)
class _Passage:
    section: str
    name: str
    parts: list[str] = field(default_factory=list)


def edition_of(stretch: Stretch) -> str:
    for line in stretch.lines[:24]:
        if labels.section(line.text):
            break
        if _THIRD_SIGNS.search(line.text[:300]):
            return THIRD
    return FIFTH


def blocks(stretch: Stretch) -> list[StatBlock]:
    found = list(_third(stretch)) if edition_of(stretch) == THIRD else [_fifth(stretch)]
    for each in found if stretch.challenge else ():
        each.fields.setdefault("challenge", stretch.challenge)
    return found


def _joined(parts: list[str]) -> str:
    """Wrapped lines as one, with words that were broken at a line's end made whole."""
    text = re.sub(
        r"(?<=[^\W\d]{2})-\x01(?=[a-ząćęłńóśźż]{2})", "", "\x01".join(each.strip() for each in parts)
    )
    return "\n".join(" ".join(each.split()) for each in text.replace("\x01", " ").split("\x02")).strip()


def _titled(name: str) -> str:
    # A PDF may set a word's last letter apart.
    name = re.sub(r"(?<=[a-z]{3}) (?=[b-z]$)", "", " ".join(name.split()).strip(" :"))
    return re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), name.lower()) if name.isupper() else name


def _kind(text: str) -> dict[str, str]:
    """`Medium or Small humanoid (any race), any alignment`, cut in three."""
    text = " ".join(text.split())[:300]
    size = labels.SIZE.search(attack_prose.simple(text))
    if not size:
        return {}
    more = re.match(r"(?i)(?: (?:or|lub|to) \w+|/\w+)?", text[size.end() :])
    end = size.end() + (more.end() if more else 0)
    kind, *alignment = re.split(r",(?![^()]*\))", text[end:].strip(" ,"), maxsplit=1)
    return {
        "size": text[size.start() : end],
        "type": kind.strip(),
        "alignment": "".join(alignment).strip() or text[: size.start()].strip(" ("),
    }


def _with_kind(fields: dict[str, str], size_line: str) -> dict[str, str]:
    told = _kind(size_line or fields.get("size", ""))
    return {key: text for key, text in (fields | {k: v for k, v in told.items() if v}).items() if text}


def _fifth(stretch: Stretch) -> StatBlock:
    fields: dict[str, list[str]] = {}
    figures: list[str] = []
    passages: list[_Passage] = []
    section, key, ended, scored = "", "", True, False
    for line in stretch.lines:
        text = line.text.strip()
        if heading := labels.section(text):
            section, key, ended = heading, "", True
            passages.append(_Passage(section, ""))
            continue
        found = labels.label(text)
        # A field's value has no full stop after its first words, as "Speed Burst. It dashes" has.
        is_field = found and not re.match(r" [A-Za-z ]{1,30}(?:\([^()]*\))?\. ?[A-Z]", found[1][:120])
        late = bool(section or passages)
        if (
            found
            and is_field
            and found[0] not in (*fields, *labels.ONLY_THIRD)
            and (not late or _is_late(found))
        ):
            key, fields[found[0]] = found[0], [found[1]]
        elif (
            not scored
            and len(figures) < 60
            and (not late or not text[0].isdecimal() or figures)
            and scores.is_scores(text)
        ):
            figures.append(text)
            key = ""
        elif line.is_furniture:
            continue
        elif start := _feature(line, ended or bool(key), wrapped=_is_open(fields.get(key))):
            passages.append(_Passage(section or "traits", start[0], [start[1]]))
            key = ""
        elif late and (line.heading or re.match("(?i)variant:", text)):
            # Lore or a sidebar: nothing that follows belongs to the creature's turn.
            section, key = "lair_actions", ""
            passages.append(_Passage(section, "", [text]))
        elif key and (not line.apart or not "".join(fields[key]).strip()) and len(fields[key]) < 6:
            fields[key].append(text)
        else:
            passages = passages or [_Passage("traits", "")]
            passages[-1].parts.append("\x02" + text if line.apart and ended else text)
            key = ""
        if late and not scored and not key and not scores.is_scores(text):
            scored = len(figures) >= 60 or len(scores.read_scores(figures)) >= 6
        ended = text.endswith((".", "!", ")", ":", "”", '"')) or line.heading
    told = {name: _joined(parts) for name, parts in fields.items()}
    told = scores.read_scores([told.pop("abilities", ""), *figures]) | told
    features = [each for passage in passages for each in _features(passage)]
    return StatBlock(_titled(stretch.title), FIFTH, _with_kind(told, stretch.size), features)


def _is_late(found: tuple[str, str]) -> bool:
    """Fields that some books print below the traits, or that a stray line has cut off."""
    figure = bool(re.match(r"\s*\d", found[1]))
    return figure if found[0] in ("ac", "hp", "speed", "challenge") else False


def _is_open(parts: list[str] | None) -> bool:
    return parts is not None and (not parts[-1].strip() or parts[-1].rstrip().endswith((",", ";", " and")))


def _feature(line: Line, ended: bool, *, wrapped: bool) -> tuple[str, str] | None:
    """The name and first words of a feature that starts on this line."""
    text = line.text.strip()
    match = _NAME.match(text)
    if line.lead and text.startswith(line.lead) and not (match and len(match[1]) >= len(line.lead) - 1):
        name, stop, rest = line.lead, ".", text[len(line.lead) :]
    elif match:
        name, stop, rest = match[1], match[2], match[3]
        # "Bite Melee Weapon Attack:" and "**Bite** +4 to hit" have no stop after the name.
        if (marked := re.search(f" {_MARKED}", text[: len(name) + 1])) and not attack_prose.opens_attack(
            text
        ):
            name, stop, rest = text[: marked.start()], ".", text[marked.start() :]
        elif line.lead and text.startswith(line.lead) and text[len(line.lead) :].lstrip()[:1] not in "(.:":
            name, stop, rest = line.lead, ".", text[len(line.lead) :]
    else:
        return None
    stop = ":" if name.endswith(":") else stop
    name, rest = name.strip(" .:-"), rest.lstrip(" .:-")
    if not name[:1].isupper() or _NOT_A_FEATURE.fullmatch(attack_prose.simple(name) + stop):
        return None
    parts = name.partition("(")[0].split()
    if line.lead or (len(parts) <= 6 and attack_prose.opens_attack(rest)):
        return name, rest
    titled = len(parts) <= 7 and all(each[0].isupper() or each in _MINOR for each in parts)
    short = len(parts) <= 4 and parts[0].lower() not in _SENTENCE_STARTS and rest[:1].isupper()
    plausible = (titled or short) and stop in (".", "!", ":") and not name.startswith("Variant")
    opening = ended or line.apart or (titled and rest[:1].isupper() and len(rest) > 20 and "(" in name)
    return (name, rest) if plausible and opening and not wrapped else None


def _features(passage: _Passage) -> Iterator[Feature]:
    first, *buried = _BURIED_ATTACK.split(_joined(passage.parts))
    if passage.name or first:
        yield Feature(passage.section, passage.name, first.strip())
    for each in buried:
        name, *rest = re.split(rf"\. ?(?={_MARKED})", each, maxsplit=1)
        yield Feature(passage.section, name, "".join(rest).strip())


def _third(stretch: Stretch) -> Iterator[StatBlock]:
    rows, rest = _rows(stretch.lines)
    dice = rows.get("hit_dice", [""])[0].strip()
    count = dice.count("\t") + 1 if "\t" in dice else max(1, len(_DICE_AND_HP.findall(dice)))
    if count > _MOST_COLUMNS:
        raise Refusal("columns-run-together")
    names = _cells(stretch.title.strip(), count)
    sizes = _cells(stretch.size.strip(), count)
    columns: list[dict[str, str]] = [{} for _ in range(count)]
    for key, parts in rows.items():
        for column, text in zip(columns, _side_by_side(key, parts, count), strict=True):
            column[key] = text
    for place, fields in enumerate(columns):
        name = _titled(names[place])
        if names.count(names[place]) > 1:
            name = f"{name} {place + 1}"
        fields |= scores.read_scores([fields.pop("abilities", "")])
        block = StatBlock(name, THIRD, _with_kind(fields, sizes[place]))
        block.features += _specials(rest, block, first=place == 0)
        yield block


def _cells(text: str, count: int) -> list[str]:
    """A row with one value gives it to every column."""
    cells = re.split(r"\t" if "\t" in text else r" {2,}", text) if count > 1 else [text]
    return cells * count if len(cells) == 1 else (cells + [""] * count)[:count]


def _side_by_side(key: str, parts: list[str], count: int) -> list[str]:
    if count == 1:
        return [_joined(parts)]
    first = parts[0].strip(" ").removeprefix("\t")
    if "\t" not in first and "  " not in first and key in ("hit_dice", "abilities"):
        raise Refusal("columns-run-together")
    columns = [[cell] for cell in _cells(first, count)]
    starts = [match.start() for match in re.finditer(r"(?<!\S)(?<!\S )\S", parts[0])][:count] or [0]
    for part in parts[1:]:
        if "\t" in part:
            for column, cell in zip(columns, part.split("\t")[-count:], strict=False):
                column.append(cell)
            continue
        for cell in re.finditer(r"\S+(?: \S+)*", part):
            gaps = [abs(start - cell.start()) for start in starts]
            columns[gaps.index(min(gaps))].append(cell[0])
    return [_joined(column) for column in columns]


def _rows(lines: list[Line]) -> tuple[dict[str, list[str]], list[Line]]:
    """Each field's lines, and the prose that follows the figures."""
    rows: dict[str, list[str]] = {}
    key, last, strays = "", 0, 0
    for place, line in enumerate(lines):
        for text in [line.text] if "\t" in line.text else _SEGMENT.split(line.text):
            found = labels.label(text)
            if re.match(r"\s*Fort(?:itude)?:? ?[+-]", text):
                found = "saves", text
            elif re.match(r"\s*Str:?\s+[\d-]", text) and "abilities" not in rows:
                found = "abilities", text
            if found and found[0] not in rows:
                # The value keeps its place on the line, by which wrapped columns are told apart.
                key, last, strays = found[0], place, 0
                rows[key] = [found[1].rjust(len(text)) if "\t" not in text else found[1]]
            elif found and found[0] == key and key in ("melee", "ranged", "gear"):
                rows[key].append(found[1])
            elif line.is_furniture and key and "".join(rows[key]).strip():
                continue
            elif key and _continues(line, rows[key]) and not found:
                rows[key].append(text)
                last = place
            else:
                key, strays = "", strays + 1
        if strays > (1 if "abilities" in rows and "challenge" in rows else 3 if "abilities" in rows else 25):
            break
    return rows, lines[last + 1 :]


def _continues(line: Line, parts: list[str]) -> bool:
    text = line.text.strip()
    if line.heading or len(parts) > 8 or _SPECIAL.match(text[:80]) or _NOT_PROSE.fullmatch(text):
        return False
    return not line.apart or _is_open(parts) or text.startswith("(")


_NOT_PROSE = re.compile(r"(?i)defen[sc]e|offen[sc]e|statistics|tactics|ecology|combat|special abilities")


def _specials(lines: list[Line], block: StatBlock, *, first: bool) -> Iterator[Feature]:
    """Of the prose below a table, the paragraphs on the abilities that this creature lists."""
    listed = " ".join(block.fields.get(key, "") for key in ("special_attacks", "special_qualities", "hp"))
    listed, own_name = listed[:3000].lower(), block.name.partition(",")[0].lower()

    def is_listed(name: str) -> bool:
        return name.lower() in listed and name.lower() != "damage"

    found: dict[str, list[str]] = {}
    parts: list[str] = []
    own: set[str] | None = None
    for line in lines[:400]:
        text = line.text.strip()
        if match := _SPECIAL.match(text):
            name, parts = match[1], [match[2]]
            # Under its own heading, a second creature of the table may have its own version.
            if is_listed(name) and (name not in found or (own is not None and name not in own)):
                found[name] = parts
                own = None if own is None else own | {name}
        elif text.lower() == own_name and not first:
            own, parts = set(), []
        elif line.heading or (line.apart and len(text) < 40):
            parts = []
        elif not line.is_furniture:
            parts.append(text)
    yield from (Feature("traits", name, _joined(parts)) for name, parts in found.items())
