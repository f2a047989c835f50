"""Plain text set in type. Sizes are tenths of a point."""

import re
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from gm_screen.text.features.phrases import MANUAL
from gm_screen.text.i18n import language
from gm_screen.text.render import Span

SMALL, NORMAL, ROOMY, LARGE = 70, 76, 82, 130
_UNBOUNDED = 100_000
_WORD_JOINER = "\u2060"

# Each pattern ends with a space at which no line may break.
_FIGURE_SPACES = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<!DC )(?<!ST )(?<![\w+−])[+−]?(?:\d+|\d*[dk]\d+(?:[+−]\d+)?)%? (?=[^\W\d]|[+×] )",  # 30 ft
        r"\d[\xa0 ]\w+ (?=dic?e\b)",  # 7 fire dice
        r"[\w)] (?=[+−×][\d¼½¾])",  # Climb −6
        r"\b(?:[A-ZĄĆĘŁŃÓŚŹŻ]\w*|level|slot|day|round|poziom\w*|dzień|rund\w+) (?=\d)",  # DC 13
        r"[^\W\d] (?=\d[\d–]*(?:[.,;:)]|$))",  # recharge 5–6
        r"(?<!\S)[+×] (?=\w)",  # 2 × Claw
        r"\d\. (?=[a-ząćęłńóśźż])",  # 3. poziomu
        r"\S (?=·)",
    )
)
_ONE_LETTER_WORD = re.compile(r"(?<!\S)[aiouwzAIOUWZ] ")
_WITHIN_FIGURE = re.compile(r"(?<=\d[-–/])(?=[\d+−×])")


@cache
def _font(size: int) -> QFont:
    font = QFont()
    # The usual font of Linux is far wider than those of other systems.
    font.setFamilies(["DejaVu Sans Condensed", font.family()])
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would come out of the PDF as one odd character.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def bound(text: str) -> str:
    """Make the spaces within figures unbreakable, and in Polish those after a word of one letter."""
    patterns = (*_FIGURE_SPACES, _ONE_LETTER_WORD) if language() == "pl" else _FIGURE_SPACES
    letters = list(text)
    for pattern in patterns:
        for found in pattern.finditer(text):
            letters[found.end() - 1] = "\xa0"
    return "".join(letters)


def _layout_of(spans: Sequence[Span], size: int, *, centred: bool) -> QTextLayout:
    whole, text, ranges, start = bound("".join(span.text for span in spans)), "", [], 0
    joins = {found.start() for found in _WITHIN_FIGURE.finditer(whole)}
    for span in spans:
        piece = whole[start : start + len(span.text)]
        if joins:
            piece = "".join(_WORD_JOINER * (at in joins) + each for at, each in enumerate(piece, start))
        start += len(span.text)
        if span.strong or span.tone == MANUAL:
            style, marked = QTextCharFormat(), QTextLayout.FormatRange()
            style.setFontWeight(QFont.Weight.Bold if span.strong else QFont.Weight.Normal)
            style.setFontItalic(span.tone == MANUAL)
            marked.start, marked.length, marked.format = _utf16_length(text), _utf16_length(piece), style
            ranges.append(marked)
        text += piece
    layout = QTextLayout(text, _font(size))
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    return layout


class Text:
    """A paragraph wrapped to a width. `around` is the width and height of a picture at its top left."""

    def __init__(
        self,
        spans: Sequence[Span],
        size: int,
        width: float = _UNBOUNDED,
        *,
        centred: bool = False,
        around: tuple[float, float] = (0, 0),
    ) -> None:
        self._layout = _layout_of(spans, size, centred=centred)
        self.width = self.height = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            left = around[0] if self.height < around[1] else 0
            line.setLineWidth(width - left)
            line.setPosition(QPointF(left, self.height))
            self.height += line.height()
            self.width = max(self.width, line.naturalTextWidth())
        self._layout.endLayout()

    @property
    def line_tops(self) -> list[float]:
        return [self._layout.lineAt(number).y() for number in range(self._layout.lineCount())]

    @property
    def lines(self) -> list[str]:
        """The text of each line."""
        units = self._layout.text().encode("utf-16-le", "surrogatepass")
        starts = [2 * self._layout.lineAt(number).textStart() for number in range(self._layout.lineCount())]
        pieces = (units[start:end] for start, end in zip(starts, [*starts[1:], len(units)], strict=True))
        return [each.decode("utf-16-le", "surrogatepass").replace(_WORD_JOINER, "") for each in pieces]

    def draw_line(self, number: int, x: float, painter: QPainter) -> None:
        line = self._layout.lineAt(number)
        line.draw(painter, QPointF(x, -line.y()))

    def draw(self, x: float, y: float, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF(x, y))
