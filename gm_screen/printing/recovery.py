"""The party's recovery: for each patient a row of days to tick, stage by stage."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gm_screen.domain.calendar import Date
from gm_screen.printing.blocks import line_strips
from gm_screen.printing.page import PrintedPage
from gm_screen.printing.sheets import Sheets
from gm_screen.printing.strips import MM, Mark, Strip, beside, draw_rule
from gm_screen.printing.typesetting import NORMAL, ROOMY, SMALL, Text
from gm_screen.rules.common import afflictions
from gm_screen.rules.views import Severity, Stage
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.prognosis import Lane
from gm_screen.text import creatures
from gm_screen.text.afflictions import lanes
from gm_screen.text.afflictions.state import state_text
from gm_screen.text.breakdowns import days_count
from gm_screen.text.dates import date_title, full_date
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say
from gm_screen.text.terms import capital, label

MOST_BOXES = 400
_NAMES, _BOX, _PITCH, _WEEK_GAP = 58 * MM, 3.9 * MM, 4.45 * MM, 1.6 * MM
_USUAL_WEEK, _HANDY_WEEKS = 7, range(5, 16)
_BARS = {Severity.GRAVE: 2 * MM, Severity.BAD: 1.3 * MM, Severity.MILD: 0.7 * MM}
_THINNEST_BAR = 0.2 * MM


class Box(Struct, frozen=True):
    first_day: int
    """The box's first day, counted from today."""
    severity: Severity
    ends_stage: bool


def _wound_stages(patient: CreatureView) -> tuple[Stage, ...]:
    """The stages of its wounds. They cannot be dated while an affliction stops its healing."""
    return () if afflictions.stopped(patient.actor) else patient.recovery_estimate.stages


def boxes_of(patient: CreatureView) -> tuple[list[Box], int]:
    """A patient's boxes, with the days that each stands for: 1, unless the recovery takes over a year."""
    estimate, stages = patient.recovery_estimate, list(_wound_stages(patient))
    # Lasting harm may outlast the wounds.
    if (further := (estimate.days or 0) - sum(stage.days for stage in stages)) > 0:
        stages.append(Stage(patient.own_health.maximum, further, Severity.NEUTRAL))
    ends = list(accumulate(stage.days for stage in stages))
    total = ends[-1] if ends else 0
    worth = 1 if total <= MOST_BOXES else _USUAL_WEEK * ceil(total / _USUAL_WEEK / MOST_BOXES)
    boxes = []
    for day in range(0, total, worth):
        severity = stages[bisect_right(ends, day)].severity
        boxes.append(Box(day, severity, any(day < end <= day + worth for end in ends)))
    return boxes, worth


def _draw_box(box: Box, x: float, y: float, painter: QPainter) -> None:
    weight = 15 if box.ends_stage else 5
    painter.setPen(QPen(QColor("black"), weight, j=Qt.PenJoinStyle.MiterJoin))
    painter.drawRect(QRectF(x, y, _BOX, _BOX).adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2))
    bar = QRectF(x, y + _BOX + 0.5 * MM, _BOX, _BARS.get(box.severity, _THINNEST_BAR))
    painter.fillRect(bar, QColor("black"))


def _rows(boxes: Sequence[Box], today: Date, width: float) -> list[Strip]:
    """Set the boxes out in rows of whole weeks. Each has its date, and every patient's days share columns."""
    week = today.calendar.week if today.calendar.week in _HANDY_WEEKS else _USUAL_WEEK
    stride = week * _PITCH + _WEEK_GAP
    a_row, strips = week * int((width - _NAMES + _WEEK_GAP) / stride), []
    for first in range(0, len(boxes), a_row):
        row = boxes[first : first + a_row]
        days = (today.plus(box.first_day) for box in row[::week])
        dates = [Text([Span(date_title(day))], SMALL, stride - MM) for day in days]
        top = max(date.height for date in dates) + 0.2 * MM
        marks: list[Mark] = [partial(date.draw, _NAMES + n * stride, 0) for n, date in enumerate(dates)]
        for place, box in enumerate(row):
            marks.append(partial(_draw_box, box, _NAMES + place * _PITCH + place // week * _WEEK_GAP, top))
        bar = max(_BARS.get(box.severity, _THINNEST_BAR) for box in row)
        strips.append(Strip(top + _BOX + bar + 1.6 * MM, marks))
    return strips


def _course(patient: CreatureView, today: Date, worth: int) -> list[list[Span]]:
    """What the boxes lead to, or why there are none."""
    estimate, unit = patient.recovery_estimate, patient.own_health.unit
    need = f"{say(estimate.need.title)}. {say(estimate.need.gain)}" if estimate.need else ""
    verdict = [Span(creatures.estimate_text(estimate, today), strong=not estimate.obstacle)]
    if estimate.obstacle:
        return [[Span(creatures.obstacle_text(estimate), strong=True)], verdict, [Span(need)]]
    stages = _wound_stages(patient)
    ends = accumulate(stage.days for stage in stages)
    steps = [
        f"{date_title(today.plus(end))}: {creatures.amount_text(stage.health, unit)}"
        for end, stage in zip(ends, stages[1:], strict=False)
    ]
    scale = [_("{days} to a box").format(days=days_count(worth))] if worth > 1 else []
    return [[Span(" · ".join((*scale, *steps)))], verdict, [Span(need)]]


def _lane_line(lane: Lane, patient: CreatureView, today: Date) -> list[Span]:
    told = f"{capital(lanes.outlook_text(lane, today))}."
    told += f" {state_text(lane.condition, patient.rules)}" if lane.condition else ""
    return [Span(f"{lanes.lane_name(lane, patient.rules)}. ", strong=True), Span(told)]


def _paragraph(spans: Sequence[Span], size: int, x: float, width: float) -> Strip:
    text = Text(spans, size, width)
    return Strip(text.height + 0.3 * MM, [partial(text.draw, x, 0)])


def _name_block(patient: CreatureView) -> Strip:
    marks = (label(mark) for mark, _severity in patient.recovery_estimate.marks)
    lines = (
        (Span(patient.name, strong=True), 100),
        (Span(creatures.health_text(patient.own_health)), NORMAL),
        (Span(capital(", ".join((*marks, *map(label, patient.actor.injuries))))), SMALL),
    )
    block = Strip(0)
    for span, size in lines:
        text = Text([span], size, _NAMES - 4 * MM)
        block.marks.append(partial(text.draw, 0, block.height))
        block.height += text.height if span.text else 0
    return block


def recovery_pages(
    patients: Sequence[tuple[CreatureView, Sequence[Lane]]],
    forecast: Sequence[Span],
    today: Date,
    paper: str,
    subtitle: str,
) -> list[PrintedPage]:
    sheets = Sheets(paper, _("Recovery"), f"{subtitle} · {full_date(today)}")
    width = sheets.width
    key = _(
        "Tick a box for each day of full rest. The thicker the bar below it, the worse the wounds. "
        "A bold box ends a stage."
    )
    sheets.add([*line_strips(Text(forecast, ROOMY, width)), _paragraph([Span(key)], SMALL, 0, width)], 0)
    rule = Strip(1.6 * MM, [partial(draw_rule, 0, width, 6)])
    for patient, lasting in patients:
        boxes, worth = boxes_of(patient)
        paragraphs = [each for each in _course(patient, today, worth) if each[0].text]
        paragraphs += (_lane_line(each, patient, today) for each in lasting)
        lines = [_paragraph(spans, NORMAL, _NAMES, width - _NAMES) for spans in paragraphs]
        again = _paragraph([Span(patient.name, strong=True), Span(" · " + _("continued"))], ROOMY, 0, width)
        strips = beside(_name_block(patient), [*_rows(boxes, today, width), *lines])
        sheets.add([rule, *strips], 2 * MM, [rule, again])
    return sheets.pages()
