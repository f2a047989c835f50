"""HTML, Markdown and text from a PDF, brought down to plain lines. Tabs part the cells of a table."""

import html
import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from gm_screen.importers.statblock import tags

_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\x01\x02", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\0", "")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
)
_TAG = re.compile(r"<(?:(!--)|(/?)([a-zA-Z][a-zA-Z0-9:-]{0,30})([\s/][^<>]{0,4000})?>|[!?][^<>]{0,200}>)")
_BLOCKS = {
    "p",
    "div",
    "br",
    "li",
    "ul",
    "ol",
    "hr",
    "dl",
    "dt",
    "section",
    "article",
    "blockquote",
    "caption",
}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "dd": " "}
_UNSEEN = ("script", "style", "title", "sup", "svg")
_BREAK = "\x01"
_PREFIX = re.compile(r"(?: {0,8}>){0,6}(?: {0,8}(?:[-+*•▪●] (?! *\d+\b(?!/))|•|\d{1,2}\. (?=[*_])))?")
_LAYOUT = re.compile(
    r"\{\{[\w,:#%=\"-]{0,200}|\}\}|^ *\\(?:page|column)\w*|^ *```\w*"
    r"|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)|!\[\[[^\[\]]{0,300}\]\]"
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,500}\)|\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{1,200})\]\]")
_LEAD = re.compile(r"[*_]{2,3} ?([^*_]{1,100})[*_]")
_RULE = re.compile(r"[-_*=:|+~\s]*")
_FURNITURE = re.compile(
    r"(?:page |strona )?\d{1,4}(?: of \d{1,4})?|not for resale\..*|(?:\d{1,4} )?system reference document.*"
    r"|(?:\d{1,4}[ |]+)?(?:chapter|appendix|rozdział) \w{1,5}\b[^.]{0,60}"
    r"|(?:©|copyright ).*|.{1,60}\(order #\d+\)",
    re.IGNORECASE,
)


class SourceLine(Struct, frozen=True):
    number: int
    text: str
    heading: bool = False
    lead: str = ""
    """The words in bold that start the line."""
    apart: bool = False
    """Whether an empty line stands before this one."""

    @property
    def is_page_footer(self) -> bool:
        """Whether the line is a page number or a running footer."""
        return bool(_FURNITURE.fullmatch(self.text.strip()))


def lines(text: str) -> Iterator[SourceLine]:
    text = unicodedata.normalize("NFC", tags.untagged(text)).replace("\r\n", "\n").translate(_SIGNS)
    # Soft hyphens, and the colour codes of text copied from a terminal.
    text = re.sub("\u00ad\n?|\x1b\\[[0-9;]{0,20}m", "", text.replace("-\u00ad", "-"))
    apart = True
    for number, raw in _untagged(text):
        line = _line(number, raw, apart)
        apart = line is None
        if line:
            yield line


def _line(number: int, raw: str, apart: bool) -> SourceLine | None:
    prefix = _PREFIX.match(raw)
    raw = _LAYOUT.sub("", raw[prefix.end() if prefix else 0 :])
    if _RULE.fullmatch(raw) and raw.strip() != "-":
        return None
    raw = _LINK.sub(r"\1\2", re.sub(r"\\(?=[^\w\s]|$)", "", raw)).replace("::", " ")
    bare = raw.strip(" ")
    heading = bare.startswith("#")
    if heading:
        raw = bare = bare.strip("# ")
    elif bare.startswith("|") or bare.count("|") > 1:
        raw = "\t".join(cell.strip() for cell in bare.removeprefix("|").removesuffix("|").split("|"))
    lead = _LEAD.match(re.sub(r"^[*_]{4,}", "**", bare))
    text = re.sub("-{2,}", "-", re.sub(r"[*_`]", "", raw)).rstrip(" ")
    return SourceLine(number, text, heading, lead[1].strip() if lead else "", apart) if text.strip() else None


def _untagged(text: str) -> Iterator[tuple[int, str]]:
    """Strips tags, and gives each line of the result with the source line where it ends."""
    if not _TAG.search(text):
        yield from enumerate(html.unescape(text).translate(_SIGNS).split("\n"), 1)
        return
    number, parts = 1, list[str]()
    for piece, passed in _pieces(text):
        *whole, rest = piece.split("\n")
        for index, each in enumerate(whole):
            for line in _unfolded("".join([*parts, each])):
                yield number + min(index, passed), line
            parts = []
        parts.append(rest)
        number += passed
    yield from ((number, line) for line in _unfolded("".join(parts)))


def _unfolded(row: str) -> list[str]:
    """Unfolds a cell of many paragraphs, which is page layout; a break or two is only wrapping."""
    row = re.sub(f"{_BREAK}[ {_BREAK}]*", _BREAK, row)
    if any(cell.count(_BREAK) > 4 for cell in row.split("\t")):
        return re.split(f"[\t{_BREAK}]", row)
    return [row.replace(_BREAK, " ")]


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """Yields text, or what a tag stands for, and how many lines of the source it took."""
    # In Markdown with some HTML in it, the ends of lines still count.
    flowing = text.lstrip().startswith("<") and not re.search(r"\*\*|^#|<pre\b", text, re.MULTILINE)
    place, tables, cells, repeats, hidden = 0, 0, 0, 0, ""
    cell: list[str] = []
    while place < len(text):
        tag = _TAG.search(text, place)
        between = text[place : tag.start() if tag else len(text)]
        shown = "" if hidden else html.unescape(between).translate(_SIGNS)
        shown = re.sub(r"\s+", " ", shown) if flowing or tables else shown
        if repeats:
            cell.append(shown)
        yield shown, between.count("\n")
        if not tag:
            return
        place = tag.end()
        if tag[1]:
            end = text.find("-->", place)
            place = len(text) if end < 0 else end + 3
        closing, name, mark = bool(tag[2]), (tag[3] or "").lower(), ""
        if hidden:
            hidden = "" if closing and name == hidden else hidden
        elif name in _UNSEEN:
            hidden = "" if closing or tag[0].endswith("/>") else name
        elif name in ("table", "tr"):
            tables = max(0, tables + (name == "table") * (-1 if closing else 1))
            mark, cells = "\n", 0
        elif name in ("td", "th") and closing:
            mark, repeats = f"\t{''.join(cell)[:2000]}" * repeats, 0
        elif name in ("td", "th"):
            span = re.search(r"colspan=[\"']?([2-6])\b", tag[4] or "")
            # A value shared by several creatures spans their columns.
            repeats, cell = int(span[1]) - 1 if span and cells else 0, []
            mark, cells = "\t" * bool(cells), cells + 1
        elif re.fullmatch("h[1-6]", name):
            mark = _BREAK if tables else "\n" if closing else "\n# "
        elif name in _BLOCKS:
            ended = name == "br" and not flowing and text.startswith("\n", place)
            in_row = name == "br" and not flowing and "|" in text[place : place + 60].partition("\n")[0]
            mark = _BREAK if tables else "" if ended else " " if in_row else "\n"
        else:
            mark = _EMPHASIS.get(name, "")
        yield mark, text.count("\n", tag.start(), place)
