"""The table of patients: a bar for each, stage by stage, under a scale of days."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter
from PySide6.QtWidgets import QHeaderView

from gm_screen.domain.calendar import Date
from gm_screen.gui.itemviews.columns import chips, patient_columns
from gm_screen.gui.itemviews.creature_model import CellStyle, Column
from gm_screen.gui.itemviews.creature_table import CreatureTable
from gm_screen.gui.itemviews.row_painter import INSET, RowPainter
from gm_screen.gui.theme import colour, tint
from gm_screen.gui.widgets.health_bar import bold, draw_chips, draw_health, draw_text, small
from gm_screen.rules.views import Severity
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.queries import CreatureListRow
from gm_screen.services.recovery.prognosis import Likely
from gm_screen.text import creatures
from gm_screen.text.dates import date_title
from gm_screen.text.i18n import _
from gm_screen.text.recovery import likely_text, stage_texts
from gm_screen.text.terms import title

_MOST_TICKS = 6


def patient_chips(row: CreatureListRow) -> list[tuple[str, Severity]]:
    """A patient's chips, the gravest first, since the last give way where room is short."""
    marks = [(title(mark), severity) for mark, severity in row.view.recovery_estimate.marks]
    return sorted((*marks, *chips(row)), key=lambda chip: -list(Severity).index(chip[1]))


class _Scale:
    def __init__(
        self, today: Date, longest: int = 0, likely: Mapping[int | None, Likely] | None = None
    ) -> None:
        self.today, self.likely = today, likely or {}
        steps = sorted((1, 2, *(today.calendar.week * 2**power for power in range(4))))
        self.step = next(step for step in chain(steps, count(100, 100)) if step * _MOST_TICKS >= longest)
        self.days = self.step * max(4, -(-longest // self.step))

    def x(self, area: QRectF, day: int) -> float:
        return area.left() + (area.width() - INSET) * day / self.days

    def ticks(self, area: QRectF) -> Iterator[tuple[int, float]]:
        return ((day, self.x(area, day)) for day in range(0, self.days, self.step))


class _DayHeader(QHeaderView):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.scale = _Scale(Date(1))

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:  # noqa: N803
        painter.save()
        super().paintSection(painter, rect, logicalIndex)
        painter.restore()
        area = QRectF(rect).adjusted(INSET, 0, -4, 0)
        for day, x in self.scale.ticks(area) if logicalIndex else ():
            text = date_title(self.scale.today.plus(day)) if day else _("Today")
            draw_text(painter, QRectF(x, area.top(), 100, area.height()), text, "muted", small(self.font()))


class _PatientPainter(RowPainter):
    def __init__(self, days: _DayHeader) -> None:
        self._days = days

    def draw(self, painter: QPainter, area: QRectF, column: Column, row: CreatureListRow) -> None:
        line = (area.height() - 14) / 3
        lines = [QRectF(area.left(), area.top() + 6 + place * line, area.width(), line) for place in range(3)]
        view = row.view
        if column.style is CellStyle.PATIENT:
            draw_text(painter, lines[0], view.name, font=bold(painter.font()))
            draw_health(painter, lines[1], view.own_health)
            draw_chips(painter, lines[2], patient_chips(row))
            return
        scale = self._days.scale
        painter.setPen(colour("line"))
        for _day, x in scale.ticks(area):
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        likely = scale.likely.get(row.id)
        drop = 0 if likely else line / 2
        self._draw_bar(painter, lines[0].translated(0, drop), view)
        estimate = creatures.estimate_text(view.recovery_estimate, scale.today)
        draw_text(painter, lines[1].translated(2, drop + 1), estimate, "muted")
        if likely:
            self._draw_range(painter, lines[2], likely)

    def _draw_range(self, painter: QPainter, area: QRectF, likely: Likely) -> None:
        """Draw a line from today, thick over the days on which the planned cures are likely to be done."""
        scale, middle = self._days.scale, area.center().y()
        left, right = scale.x(area, likely.soonest), scale.x(area, likely.latest)
        painter.setPen(colour("relief"))
        painter.setBrush(colour("relief"))
        painter.drawLine(QLineF(area.left(), middle, left, middle))
        painter.drawRoundedRect(QRectF(left - 3, middle - 4, right - left + 6, 8), 4, 4)
        text = likely_text(likely, scale.today)
        beside = area.adjusted(right - area.left() + 10, 0, 0, 0)
        if painter.fontMetrics().horizontalAdvance(text) < beside.width():
            draw_text(painter, beside, text, "relief")

    def _draw_bar(self, painter: QPainter, bar: QRectF, view: CreatureView) -> None:
        estimate, font, day = view.recovery_estimate, small(painter.font()), 0
        painter.setPen(Qt.PenStyle.NoPen)
        if estimate.obstacle:
            for brush in (QBrush(colour("card")), QBrush(colour("border"), Qt.BrushStyle.BDiagPattern)):
                painter.setBrush(brush)
                painter.drawRoundedRect(bar.adjusted(0, 0, -INSET, 0), 4, 4)
            draw_text(painter, bar.adjusted(7, 0, 0, 0), creatures.obstacle_text(estimate), font=bold(font))
        for stage, texts in zip(estimate.stages, stage_texts(view), strict=True):
            left, day = self._days.scale.x(bar, day), day + stage.days
            piece = QRectF(left, bar.top(), max(2, self._days.scale.x(bar, day) - left - 2), bar.height())
            painter.setPen(tint(stage.severity).solid)
            painter.setBrush(tint(stage.severity).ground)
            painter.drawRoundedRect(piece, 4, 4)
            for text in texts:
                if painter.fontMetrics().horizontalAdvance(text) * 0.9 < piece.width() - 10:
                    draw_text(painter, piece.adjusted(7, 0, 0, 0), text, f"{stage.severity}_text", font)
                    break


class PatientTable(CreatureTable):
    def __init__(self) -> None:
        days = _DayHeader()
        super().__init__(_("Patients"), patient_columns(), days)
        self.days = days
        self.row_painter = _PatientPainter(days)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * 3 + 44)

    def set_scale(
        self, today: Date, rows: Sequence[CreatureListRow], likely: Mapping[int | None, Likely]
    ) -> None:
        lengths = [row.view.recovery_estimate.days or 0 for row in rows]
        lengths += [each.latest for each in likely.values()]
        self.days.scale = _Scale(today, max(lengths, default=0), likely)
        self.days.viewport().update()
        self.viewport().update()
