"""Reads the log backwards, a page at a time."""

from collections.abc import Iterator

from gm_screen.domain.log import LogEntry
from gm_screen.services.campaign import Campaign

_PAGE = 500


def newest_first(
    campaign: Campaign, creature_id: int | None = None, before: int | None = None
) -> Iterator[LogEntry]:
    """Yield log entries, newest first. With a creature, only those in which it acts or is acted on."""
    while page := campaign.log(_PAGE, creature_id, actor_too=True, before=before):
        yield from reversed(page)
        before = page[0].id
