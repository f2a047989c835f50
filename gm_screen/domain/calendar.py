"""The campaign's calendar. Days are counted from 1 whatever it is, so changing it moves nothing."""

from msgspec import Struct

from gm_screen.domain.structs import replace


class Month(Struct, frozen=True):
    name: str
    days: int


class Calendar(Struct, frozen=True):
    months: tuple[Month, ...] = ()
    """The months; none at all for plain day numbers."""
    week: int = 7
    offset: int = 0
    """Days from the start of year 0 to the campaign's first day."""

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def with_date(self, day: int, year: int, month: int, day_of_month: int) -> "Calendar":
        """The calendar set so that the campaign's `day` falls on that date. `month` counts from 0."""
        into_year = sum(each.days for each in self.months[:month]) + day_of_month - 1
        return replace(self, offset=year * self.year_length + into_year - (day - 1))


class Date(Struct, frozen=True):
    day: int
    calendar: Calendar = Calendar()

    def plus(self, days: int) -> "Date":
        return Date(self.day + days, self.calendar)

    def in_calendar(self) -> tuple[int, int, int]:
        """Year, month from 0, and day of the month. The calendar must have months."""
        year, left = divmod(self.calendar.offset + self.day - 1, self.calendar.year_length)
        for place, month in enumerate(self.calendar.months):
            if left < month.days:
                return year, place, left + 1
            left -= month.days
        raise AssertionError
