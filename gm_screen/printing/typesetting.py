"""Plain text set in type. Sizes are tenths of a point."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from gm_screen.text.i18n import language
from gm_screen.text.render import Span

SMALL, NORMAL, ROOMY, LARGE = 70, 76, 82, 130
_UNBOUNDED = 100_000


def _font(size: int) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would come out of the PDF as one odd character.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _bound(text: str) -> str:
    """Bind each word of one letter to the next, since Polish print leaves none at the end of a line."""
    return re.sub(r"(?<!\S)([aiouwzAIOUWZ]) ", "\\1\xa0", text) if language() == "pl" else text


def layout_of(spans: Sequence[Span], size: int, *, centred: bool = False) -> QTextLayout:
    layout = QTextLayout(_bound("".join(span.text for span in spans)), _font(size))
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    bold, ranges, start = QTextCharFormat(), [], 0
    bold.setFontWeight(QFont.Weight.Bold)
    for span in spans:
        length = _utf16_length(span.text)
        if span.strong:
            strong = QTextLayout.FormatRange()
            strong.start, strong.length, strong.format = start, length, bold
            ranges.append(strong)
        start += length
    layout.setFormats(ranges)
    return layout


class Text:
    """A paragraph wrapped to a width."""

    def __init__(
        self, spans: Sequence[Span], size: int, width: float = _UNBOUNDED, *, centred: bool = False
    ) -> None:
        self._layout = layout_of(spans, size, centred=centred)
        self.width = self.height = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.height += line.height()
            self.width = max(self.width, line.naturalTextWidth())
        self._layout.endLayout()

    @property
    def line_tops(self) -> list[float]:
        return [self._layout.lineAt(number).y() for number in range(self._layout.lineCount())]

    def draw_line(self, number: int, painter: QPainter) -> None:
        line = self._layout.lineAt(number)
        line.draw(painter, QPointF(0, -line.y()))

    def draw(self, x: float, y: float, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF(x, y))
