"""One bar that shares the fights out by how they ended, with its legend."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_screen.gui.theme import colour, px
from gm_screen.gui.widgets.painting import draw_text, small
from gm_screen.text.catalogue import _
from gm_screen.text.forecast import percent

_INKS = ("good", "mild", "bad", "neutral", "grave")
_BAR, _LINE, _SWATCH, _COLUMNS = 18, 18, 9, 3


class ForecastChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.endings: Sequence[tuple[str, float]] = ()
        self.setAccessibleName(_("How the fights end"))
        self.setFixedHeight(px(_BAR + 4 + 2 * _LINE))

    def display(self, endings: Sequence[tuple[str, float]]) -> None:
        self.endings = endings
        self.setAccessibleDescription("; ".join(f"{percent(share)} {name}" for name, share in endings))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        bar, outline = QRectF(0, 0, self.width(), px(_BAR)), QPainterPath()
        outline.addRoundedRect(bar, 4, 4)
        seen = [(*each, ink) for each, ink in zip(self.endings, _INKS, strict=False) if each[1]]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            width = self.width() / _COLUMNS
            for place, (name, share, ink) in enumerate(seen):
                row, column = divmod(place, _COLUMNS)
                cell = QRectF(column * width, px(_BAR + 4 + row * _LINE), width, px(_LINE))
                swatch = QRectF(cell.left(), cell.center().y() - px(_SWATCH) / 2, px(_SWATCH), px(_SWATCH))
                painter.fillRect(swatch, colour(ink))
                words = cell.adjusted(px(_SWATCH + 4), 0, 0, 0)
                draw_text(painter, words, f"{percent(share)} {name}", "muted", small(self.font()))
            painter.setClipPath(outline)
            painter.fillRect(bar, colour("card"))
            left = 0.0
            for _name, share, ink in seen:
                painter.fillRect(QRectF(left, 0, share * bar.width(), bar.height()), colour(ink))
                left += share * bar.width()
