"""Records the painting of the bestiary's rows ahead of a search."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter, QPicture

from gm_screen.gui.itemviews.row_painter import PaintedRow, RowPainter


class RecordingRowPainter(RowPainter):
    """Replays each row's drawing. Pixmaps of hundreds of rows would take tens of megabytes."""

    def __init__(self) -> None:
        self._recorded: dict[int, tuple[PaintedRow, QPicture]] = {}

    def record(self, font: QFont, height: int, painted: PaintedRow) -> None:
        picture = QPicture()
        with QPainter(picture) as painter:
            painter.setFont(font)
            super().paint(painter, QRect(0, 0, 0, height), painted)
        self._recorded[painted.row.id] = painted, picture

    def paint(self, painter: QPainter, area: QRect, painted: PaintedRow) -> None:
        shows, picture = self._recorded.get(painted.row.id, (None, None))
        if picture is not None and shows == painted:
            painter.drawPicture(area.topLeft(), picture)
        else:
            super().paint(painter, area, painted)
