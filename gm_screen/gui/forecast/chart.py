"""One bar that shares the fights out by how they ended, with its legend."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_screen.gui.theme import colour, px
from gm_screen.gui.widgets.health_bar import draw_text, small
from gm_screen.text.forecast import percent
from gm_screen.text.i18n import _

_INKS = ("good", "mild", "bad", "neutral", "grave")
_BAR, _LINE, _SWATCH, _GAP = 18, 18, 9, 14


class ForecastChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.endings: Sequence[tuple[str, float]] = ()
        self.setAccessibleName(_("How the fights end"))
        self._fit()

    def display(self, endings: Sequence[tuple[str, float]]) -> None:
        self.endings = endings
        self.setAccessibleDescription("; ".join(f"{percent(share)} {name}" for name, share in endings))
        self._fit()
        self.update()

    def legend(self) -> list[tuple[QRectF, str, str]]:
        """Each legend entry's place, words and ink. They flow like text, so that none is cut short."""
        metrics, entries = QFontMetricsF(small(self.font())), []
        left, top = 0.0, px(_BAR + 4)
        for (name, share), ink in zip(self.endings, _INKS, strict=False):
            if share:
                text = f"{percent(share)} {name}"
                width = px(_SWATCH + 4) + metrics.horizontalAdvance(text) + 1
                if left and left + width > self.width():
                    left, top = 0.0, top + px(_LINE)
                entries.append((QRectF(left, top, width, px(_LINE)), text, ink))
                left += width + px(_GAP)
        return entries

    def _fit(self) -> None:
        """Fit the height to the legend.

        Two lines are always kept, or the page would jump as figures settle.
        """
        bottoms = (round(cell.bottom()) for cell, _text, _ink in self.legend())
        self.setFixedHeight(max([px(_BAR + 4) + 2 * px(_LINE), *bottoms]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        bar, outline = QRectF(0, 0, self.width(), px(_BAR)), QPainterPath()
        outline.addRoundedRect(bar, 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for cell, text, ink in self.legend():
                swatch = QRectF(cell.left(), cell.center().y() - px(_SWATCH) / 2, px(_SWATCH), px(_SWATCH))
                painter.fillRect(swatch, colour(ink))
                words = cell.adjusted(px(_SWATCH + 4), 0, 0, 0)
                draw_text(painter, words, text, "muted", small(self.font()))
            painter.setClipPath(outline)
            painter.fillRect(bar, colour("card"))
            left = 0.0
            for (_name, share), ink in zip(self.endings, _INKS, strict=False):
                painter.fillRect(QRectF(left, 0, share * bar.width(), bar.height()), colour(ink))
                left += share * bar.width()
