"""Cards to hand out: one for every wound level, injury and condition."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gm_screen.domain.conditions import OWN
from gm_screen.domain.creature import unsided
from gm_screen.domain.messages import message
from gm_screen.printing import body_figure
from gm_screen.printing.card_layout import MM, Card, CardLayout
from gm_screen.printing.typesetting import NORMAL, ROOMY, SMALL
from gm_screen.rules.panel_cells import named
from gm_screen.rules.reference_panels import ROUNDS, WHOLE_BODY, Handout
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say
from gm_screen.text.sorting import panel_handouts

# Type size and the figure's height, from the most generous down.
_FITS = ((92, 30 * MM), (ROOMY, 27 * MM), (NORMAL, 23 * MM), (SMALL, 19 * MM))
_LONGEST_LEAD = 24
_PALE = QColor("#c8c8c8")


def handouts(campaign: Campaign, anyone: CreatureView) -> list[Handout]:
    """The rule set's handouts, and then the ready-made and the campaign's own conditions."""
    found = [card for panel in anyone.rules.panels(anyone.actor) for card in panel_handouts(panel)]
    for each in queries.afflictions(campaign, anyone):
        if each.id.startswith(OWN):
            found.append(Handout(named(each.id), message("kind-own"), (each.effect,), tracks=(ROUNDS,)))
        elif each.id in anyone.rules.conditions and each.id not in anyone.rules.edition.srd_conditions:
            kind, caveat = message("kind-boon"), message("boon-may-grow")
            found.append(Handout(named(each.id), kind, (each.effect,), tracks=(ROUNDS,), ends=caveat))
    return found


def _draw_body(shaded: str, painter: QPainter, area: QRectF) -> None:
    def fill_of(part: str) -> QColor:
        if shaded == WHOLE_BODY or (shaded, part) == ("eye", "head"):
            return _PALE
        # Eyes, ears and the aorta are too small for grey to be noticed.
        shade = "black" if shaded in ("eye", "ear", "aorta") else "#999999"
        return QColor(shade if unsided(part) == shaded else "white")

    body_figure.draw(painter, area, fill_of, QColor("black"))


def _with_lead(text: str) -> list[Span]:
    """Format a line, in which a few words before a colon are a heading."""
    lead, colon, rest = text.partition(": ")
    has_lead = colon and len(lead) <= _LONGEST_LEAD
    return [Span(lead + colon, strong=True), Span(rest)] if has_lead else [Span(text)]


def _laid_out(card: Handout, rules_name: str, size: int, height: float) -> list[Card]:
    footer = f"{say(card.ends)} · {rules_name}" if card.ends else rules_name
    layout = CardLayout(say(card.title), say(card.kind), _("continued"), footer)
    width = height * body_figure.WIDTH / body_figure.HEIGHT + MM
    layout.picture(width, height, partial(_draw_body, card.part))
    lines = [say(line) for line in card.lines]
    if card.big:
        penalty, scope = map(say, card.big)
        layout.gap(height / MM / 12)
        layout.headline(penalty)
        layout.text([Span(scope)], size)
        lines = [line for line in lines if line != f"{penalty} {scope}."]
    else:
        layout.gap(1)
        layout.text([Span(lines.pop(0))], size)
    layout.below_picture()
    for line in lines:
        layout.gap(1.5)
        layout.text(_with_lead(line), size)
    if card.sided:
        layout.gap(2)
        layout.choices([_("left side"), _("right side")])
    for track in card.tracks:
        layout.gap(2)
        layout.boxes([False] * track.boxes, [Span(say(track.label), strong=True)])
    return layout.cards


def deck_cards(card: Handout, rules_name: str) -> list[Card]:
    """Lay out the deck, each card in the largest type that fits. Only the smallest may run on to a second."""
    for size, height in _FITS:
        if len(cards := _laid_out(card, rules_name, size, height)) == 1:
            break
    return cards
