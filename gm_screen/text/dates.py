"""Dates in words."""

from gm_screen.domain.calendar import Date
from gm_screen.text.catalogue import _
from gm_screen.text.terms import capital, number


def date_text(date: Date) -> str:
    """`day 42`, or `12 Frostfall`."""
    if not date.calendar.months:
        return _("day {n}").format(n=date.day)
    _year, month, day = date.in_calendar()
    return f"{day} {date.calendar.months[month].name}"


def date_title(date: Date) -> str:
    return capital(date_text(date))


def full_date(date: Date) -> str:
    """`Day 42`, or `Day 42 · 12 Frostfall 1372`."""
    counted = date_title(Date(date.day))
    return (
        f"{counted} · {date_text(date)} {number(date.in_calendar()[0])}" if date.calendar.months else counted
    )
