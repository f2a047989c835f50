"""What can be printed."""

from collections.abc import Sequence

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal
from gm_screen.printing.cards import personal_cards
from gm_screen.printing.deck import deck_cards, handouts
from gm_screen.printing.page import PrintedPage, card_pages
from gm_screen.printing.recovery import recovery_pages
from gm_screen.printing.reference import reference_pages
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.i18n import _
from gm_screen.text.recovery import forecast, hurt_of_party
from gm_screen.text.terms import RULE_SETS


def _rules_name(campaign: Campaign) -> str:
    return _(RULE_SETS[campaign.rules.id][0])


def _anyone(campaign: Campaign) -> CreatureView:
    return CreatureView(Creature(""), campaign.rules)


def _cards(campaign: Campaign, paper: str, chosen: Sequence[CreatureView]) -> list[PrintedPage]:
    if not chosen:
        raise Refusal("nobody-to-print")
    cards = [card for each in chosen for card in personal_cards(each, campaign.state.today)]
    return card_pages(cards, paper, _("Condition cards"))


def _deck(campaign: Campaign, paper: str) -> list[PrintedPage]:
    name = _rules_name(campaign)
    cards = [card for each in handouts(campaign, _anyone(campaign)) for card in deck_cards(each, name)]
    return card_pages(cards, paper, _("Cards to hand out"))


def _reference(campaign: Campaign, paper: str) -> list[PrintedPage]:
    panels = campaign.rules.panels(_anyone(campaign).actor)
    return reference_pages(panels, paper, f"{_rules_name(campaign)} · {campaign.state.name}")


def _recovery(campaign: Campaign, paper: str) -> list[PrintedPage]:
    patients = hurt_of_party(campaign)
    if not patients:
        away = any(each.is_patient for each in queries.party(campaign))
        raise Refusal("wounded-are-away" if away else "nobody-recovering")
    return recovery_pages(patients, forecast(campaign), campaign.state.today, paper, campaign.state.name)


_OF_THE_CAMPAIGN = {"deck": _deck, "reference": _reference, "recovery": _recovery}
KINDS = ("cards", *_OF_THE_CAMPAIGN)


def pages(
    what: str, campaign: Campaign, paper: str, views: Sequence[CreatureView] | None = None
) -> list[PrintedPage]:
    """Lay out a document's pages. `views` are those who get a personal card: by default the party."""
    if what == "cards":
        return _cards(campaign, paper, queries.party(campaign) if views is None else views)
    return _OF_THE_CAMPAIGN[what](campaign, paper)
