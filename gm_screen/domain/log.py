"""Entries of the log, and the one place where their stored event codes are read back as facts."""

from msgspec import Struct

from gm_screen.domain.creature import State
from gm_screen.domain.messages import Message
from gm_screen.domain.rolls import RollResult

_LOSSES = ("loses-hp", "loses-levels")
_WORSENING = ("bleeds", "sinks")
_INJURIES = ("is-injured", "is-scarred")
_TREATMENTS = ("first-aid-", "stanching-", "dressing-", "care-", "cures-by-")


class Change(Struct, frozen=True):
    """What an entry of damage or healing did to its subject, so that it can be reversed alone."""

    before: State
    after: State


class LogEntry(Struct, frozen=True):
    """The events of one action, with its rolls."""

    events: tuple[Message, ...]
    steps: tuple[RollResult, ...] = ()
    day: int = 1
    subject_id: int | None = None
    actor_id: int | None = None
    id: int = 0
    change: Change | None = None
    reverses_id: int | None = None

    def _values(self, name: str, *codes: str) -> list[str]:
        return [str(each.values[name]) for each in self.events if each.code in codes]

    @property
    def is_miss(self) -> bool:
        return self.events[0].code.startswith("misses")

    @property
    def health_lost(self) -> int:
        """The new wound's size, which bleeding and dying do not add to."""
        if self.events[0].code == "edited" and self.change:
            return max(0, self.change.after.damage - self.change.before.damage)
        return 0 if self.events[0].code in _WORSENING else sum(map(int, self._values("n", *_LOSSES)))

    @property
    def parts_injured(self) -> list[str]:
        return self._values("term", *_INJURIES)

    @property
    def parts_healed(self) -> list[str]:
        return self._values("term", "injury-heals")

    @property
    def features_used(self) -> list[tuple[str, str]]:
        """Each user's name, with the feature's."""
        used = (each.values for each in self.events if each.code == "uses-power")
        return [(str(each["who"]), str(each.get("attack"))) for each in used]

    @property
    def tried_to_escape(self) -> list[str]:
        return self._values("who", "tries-to-escape")

    @property
    def treatments(self) -> list[Message]:
        return [each for each in self.events if each.code.startswith(_TREATMENTS)]
