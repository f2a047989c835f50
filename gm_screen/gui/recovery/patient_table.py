"""The table of patients: a bar for wounds and a lane for each lasting harm, under a scale of days."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QFontMetricsF, QLinearGradient, QPainter, QPen
from PySide6.QtWidgets import QHeaderView

from gm_screen.domain.calendar import Date
from gm_screen.gui.itemviews.columns import chips, patient_columns
from gm_screen.gui.itemviews.creature_model import CellStyle, Column
from gm_screen.gui.itemviews.creature_table import CreatureTable
from gm_screen.gui.itemviews.row_painter import INSET, RowPainter
from gm_screen.gui.recovery.outlook import Outlook
from gm_screen.gui.theme import colour, tint
from gm_screen.gui.widgets.health_bar import Chip, bold, draw_chips, draw_health, draw_text, small
from gm_screen.rules.views import Severity, StatusEntry
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.queries import CreatureListRow
from gm_screen.services.recovery.prognosis import Lane, Likely
from gm_screen.text import creatures
from gm_screen.text.afflictions.lanes import lane_name
from gm_screen.text.dates import date_text, date_title
from gm_screen.text.i18n import _
from gm_screen.text.recovery import lane_text, likely_text, stage_texts
from gm_screen.text.terms import title

_MOST_TICKS, _LANE_GAP = 6, 1


def is_of_lane(entry: StatusEntry, lane: Lane) -> bool:
    return entry.id in (lane.id, f"{lane.kind}-{lane.amount}")


def patient_chips(row: CreatureListRow, lanes: Sequence[Lane] = ()) -> list[Chip]:
    """A patient's chips, less what has a lane. The gravest come first, since the last give way."""
    marks = [(title(mark), severity) for mark, severity in row.view.recovery_estimate.marks]
    laned = (each for each in row.view.status_entries if any(is_of_lane(each, lane) for lane in lanes))
    titles = set(map(creatures.status_title, laned))
    others = (chip for chip in chips(row) if chip[0] not in titles)
    return sorted((*marks, *others), key=lambda chip: -list(Severity).index(chip[1]))


def _severity(lane: Lane) -> Severity:
    if lane.death:
        return Severity.GRAVE
    return (
        Severity.NEUTRAL
        if lane.hidden
        else Severity.BAD
        if lane.condition or lane.needs_magic
        else Severity.MILD
    )


class _Scale:
    def __init__(self, today: Date, longest: int = 0) -> None:
        self.today = today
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
    """Paints three lines about a patient's wounds, and then a lane for each thing that lingers."""

    def __init__(self, days: _DayHeader, outlook: Outlook, line: int) -> None:
        self._days, self._outlook, self._line = days, outlook, line

    def _head_lines(self, row: CreatureListRow) -> int:
        view = row.view
        return 3 if view.actor.unshaped().is_hurt or patient_chips(row, self._outlook.lanes(view)) else 2

    def height(self, row: CreatureListRow) -> int:
        lanes = len(self._outlook.lanes(row.view))
        return self._line * self._head_lines(row) + (self._line + _LANE_GAP) * lanes + 14

    def draw(self, painter: QPainter, area: QRectF, column: Column, row: CreatureListRow) -> None:
        view, line, scale = row.view, self._line, self._days.scale
        lanes, top = self._outlook.lanes(view), area.top() + 6
        lines = [
            QRectF(area.left(), top + place * line, area.width(), line)
            for place in range(self._head_lines(row))
        ]
        strips = [lines[-1].translated(0, (place + 1) * (line + _LANE_GAP)) for place in range(len(lanes))]
        if column.style is CellStyle.PATIENT:
            draw_text(painter, lines[0], view.name, font=bold(painter.font()))
            draw_health(painter, lines[1], view.own_health)
            draw_chips(painter, lines[-1], patient_chips(row, lanes))
            for lane, strip in zip(lanes, strips, strict=True):
                draw_text(painter, strip, lane_name(lane, view.rules), f"{_severity(lane)}_text")
            return
        painter.setPen(colour("line"))
        for _day, x in scale.ticks(area):
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_head(painter, lines, view)
        for lane, strip in zip(lanes, strips, strict=True):
            self._draw_lane(painter, strip, lane, is_forecast=row.id in self._outlook.prognoses)

    def _draw_head(self, painter: QPainter, lines: list[QRectF], view: CreatureView) -> None:
        estimate, likely = view.recovery_estimate, self._outlook.well(view.id)
        has_bar = bool(estimate.stages or estimate.obstacle)
        # With lanes the dice decide, so the range says more than one date would.
        text = (
            ""
            if likely and self._outlook.lanes(view)
            else creatures.estimate_text(estimate, self._days.scale.today)
        )
        if estimate.stages and estimate.obstacle:
            mended = date_text(self._days.scale.today.plus(sum(each.days for each in estimate.stages)))
            text = (
                _("The wounds heal by {date}.").format(date=mended) + f" {creatures.obstacle_text(estimate)}"
            )
        spare = len(lines) - has_bar - bool(text) - bool(likely)
        free = (each.translated(0, spare * self._line / 2) for each in (*lines, lines[-1]))
        if has_bar:
            self._draw_bar(painter, next(free), view)
        if text:
            draw_text(painter, next(free).translated(2, 1), text, "muted")
        if likely:
            self._draw_range(painter, next(free), likely)

    def _draw_range(self, painter: QPainter, area: QRectF, likely: Likely) -> None:
        """Draw a line from today, thick over the days on which the patient is likely to be well."""
        scale, middle = self._days.scale, area.center().y()
        left, right = scale.x(area, likely.soonest), scale.x(area, likely.latest)
        text, start = likely_text(likely, scale.today), area.left()
        beside = area.adjusted(right - area.left() + 10, 0, 0, 0)
        if painter.fontMetrics().horizontalAdvance(text) < beside.width():
            draw_text(painter, beside, text, "relief")
        elif painter.fontMetrics().horizontalAdvance(text) < left - start - 14:
            start += draw_text(painter, area.adjusted(2, 0, 0, 0), text, "relief") + 8
        else:
            draw_text(painter, area.adjusted(2, -4, 0, -4), text, "relief")
            middle = area.bottom() - 3
        painter.setPen(colour("relief"))
        painter.setBrush(colour("relief"))
        painter.drawLine(QLineF(start, middle, left, middle))
        painter.drawRoundedRect(QRectF(left - 3, middle - 3, right - left + 6, 6), 3, 3)

    def _draw_endless(self, painter: QPainter, bar: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for brush in (QBrush(colour("card")), QBrush(colour("border"), Qt.BrushStyle.BDiagPattern)):
            painter.setBrush(brush)
            painter.drawRoundedRect(bar.adjusted(0, 0, -INSET, 0), 4, 4)

    def _draw_lane(self, painter: QPainter, strip: QRectF, lane: Lane, *, is_forecast: bool) -> None:
        """Draw a bar that is dashed while the lane is hidden, and fades over the days of its likely end."""
        if not is_forecast:
            return
        scale, severity, font = self._days.scale, _severity(lane), small(painter.font())
        strip, text = strip.adjusted(0, 1, 0, -1), lane_text(lane, scale.today)
        room, shade = strip.adjusted(7, 0, -INSET, 0), tint(severity)
        if lane.likely is None:
            self._draw_endless(painter, strip)
        else:
            soonest, latest = scale.x(strip, lane.likely.soonest), scale.x(strip, lane.likely.latest)
            bar = QRectF(strip.left(), strip.top(), max(2, latest - strip.left() - 2), strip.height())
            fading = QLinearGradient(soonest - 1, 0, latest, 0)
            fading.setColorAt(0, shade.ground)
            fading.setColorAt(1, shade.ground if soonest == latest else Qt.GlobalColor.transparent)
            painter.setPen(
                QPen(shade.solid, 1, Qt.PenStyle.DashLine if lane.hidden else Qt.PenStyle.SolidLine)
            )
            painter.setBrush(fading)
            painter.drawRoundedRect(bar, 4, 4)
            if soonest < latest:
                painter.fillRect(QRectF(soonest, bar.bottom() - 3, bar.right() - soonest - 1, 3), shade.solid)
            width = QFontMetricsF(font).horizontalAdvance(text)
            if bar.width() - 14 < width < strip.right() - latest - INSET:
                room.setLeft(latest + 6)
        draw_text(painter, room, text, f"{severity}_text", font)

    def _draw_bar(self, painter: QPainter, bar: QRectF, view: CreatureView) -> None:
        estimate, font, day = view.recovery_estimate, small(painter.font()), 0
        if not estimate.stages:
            self._draw_endless(painter, bar)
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
    def __init__(self, outlook: Outlook) -> None:
        days = _DayHeader()
        super().__init__(_("Patients"), patient_columns(), days)
        self.days, self._outlook = days, outlook
        self.row_painter = self._painter = _PatientPainter(days, outlook, self.fontMetrics().height() + 10)

    def lay_out(self, today: Date) -> None:
        """Fit the scale to the longest recovery, and each row to its lanes."""
        lengths = []
        for place, row in enumerate(self.rows.rows):
            self.setRowHeight(place, self._painter.height(row))
            estimate = row.view.recovery_estimate
            ranges = (self._outlook.well(row.id), *(each.likely for each in self._outlook.lanes(row.view)))
            lengths += [estimate.days or 0, sum(each.days for each in estimate.stages)]
            lengths += [each.latest for each in ranges if each]
        self.days.scale = _Scale(today, max(lengths, default=0))
        self.days.viewport().update()
        self.viewport().update()
