"""A rest that goes on where it would stop to warn of a death."""

from collections.abc import Callable

from gm_screen.domain import limits
from gm_screen.domain.messages import message
from gm_screen.services.working_copy import WorkingCopy

STOPPED = message("remind-rest-stopped")


def pass_time(work: WorkingCopy, stretch: Callable[[WorkingCopy, int], object]) -> None:
    """Take the rest up again after each warning. `stretch` is told how many days have passed so far."""
    first_day, reminders = work.day, work.roller.reminders
    stretch(work, 0)
    while STOPPED in reminders and work.day - first_day < limits.DAYS:
        reminders.remove(STOPPED)
        stretch(work, work.day - first_day)
