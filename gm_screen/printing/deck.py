"""Cards to hand out: one for every wound level, injury and condition."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gm_screen.domain.conditions import OWN
from gm_screen.domain.creature import Status, unsided
from gm_screen.domain.messages import message
from gm_screen.printing import body_figure, icons
from gm_screen.printing.blocks import Block, Paragraph, Picture, TitleBand
from gm_screen.printing.boxes import Box, Boxes, Cell, Label, track_tally
from gm_screen.printing.card_layout import GENEROUS_SIZES, CardContent
from gm_screen.printing.icons import Icon
from gm_screen.printing.strips import MM
from gm_screen.rules.panel_cells import named
from gm_screen.rules.reference_panels import ROUNDS, WHOLE_BODY, Handout
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say
from gm_screen.text.sorting import panel_handouts

_FIGURE_HEIGHTS = (19 * MM, 30 * MM)
_ICON_HEIGHTS = (9 * MM, 15 * MM)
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


def _draw_body(shaded: str, area: QRectF, painter: QPainter) -> None:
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


def _icon(card: Handout) -> Icon:
    if card.title in map(named, Status):
        return Icon.DEATH
    if card.part:
        return Icon.WOUND if card.part in (WHOLE_BODY, "aorta") else Icon.INJURY
    return Icon.BOON if card.kind.code == "kind-boon" else Icon.CONDITION


def deck_card(card: Handout, rules_name: str) -> CardContent:
    lines = [say(line) for line in card.lines]
    if card.big:
        penalty, scope = map(say, card.big)
        chief = [Paragraph([Span(penalty, strong=True)], headline=True), Paragraph([Span(scope)])]
        lines = list(filter(None, (line.removeprefix(f"{penalty} {scope}.").strip() for line in lines)))
    else:
        chief = [Paragraph([Span(lines.pop(0))])]
    if card.part:
        aspect = body_figure.WIDTH / body_figure.HEIGHT
        picture = Picture(partial(_draw_body, card.part), _FIGURE_HEIGHTS, aspect, chief)
    else:
        picture = Picture(partial(icons.draw, _icon(card), _PALE), _ICON_HEIGHTS, 1, chief)
    sides: list[list[Cell]] = [
        [Box(), Label(side, strong=False)] for side in (_("left side"), _("right side"))
    ]
    blocks: list[Block] = [
        picture,
        *(Paragraph(_with_lead(line)) for line in lines),
        Boxes(sides if card.sided else []),
        *(Boxes([track_tally(track)]) for track in card.tracks),
    ]
    footer = f"{say(card.ends)} · {rules_name}" if card.ends else rules_name
    return CardContent(
        TitleBand(_icon(card), say(card.title), say(card.kind)), blocks, footer, GENEROUS_SIZES
    )
