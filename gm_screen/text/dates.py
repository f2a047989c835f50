"""Dates in words."""

from gm_screen.domain.calendar import Date
from gm_screen.text.i18n import _
from gm_screen.text.numbers import number
from gm_screen.text.terms import capital


def date_text(date: Date) -> str:
    """Word a date as `day 42`, or `12 Frostfall`."""
    if not date.calendar.months:
        return _("day {n}").format(n=date.day)
    _year, month, day = date.in_calendar()
    return f"{day} {date.calendar.months[month].name}"


def date_title(date: Date) -> str:
    return capital(date_text(date))


def full_date(date: Date) -> str:
    """Word a date as `Day 42`, or `Day 42 · 12 Frostfall, year 1372`."""
    counted = date_title(Date(date.day))
    if not date.calendar.months:
        return counted
    dated = _("{date}, year {year}").format(date=date_text(date), year=number(date.in_calendar()[0]))
    return f"{counted} · {dated}"
