"""What can be printed."""

from collections.abc import Sequence

from gm_screen.domain.phrase import Refusal
from gm_screen.printing.cards import personal_cards
from gm_screen.printing.page import Page, card_pages
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import _

__all__ = ["KINDS", "Page", "pages"]

KINDS = ("cards", "deck", "reference", "recovery")


def pages(
    what: str, campaign: Campaign, paper: str, portraits: Sequence[Portrait] | None = None
) -> list[Page]:
    """`portraits` are those who get a personal card: by default the party."""
    chosen = queries.party(campaign) if portraits is None else portraits
    if not chosen:
        raise Refusal("nobody-to-print")
    cards = [card for each in chosen for card in personal_cards(each, campaign.world.today)]
    return card_pages(cards, paper, _("Condition cards"))
