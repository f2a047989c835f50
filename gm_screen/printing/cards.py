"""What a creature's two cards say: its condition, and what it can do."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gm_screen.domain.calendar import Date
from gm_screen.domain.structs import replace
from gm_screen.printing import body_figure, figures
from gm_screen.printing.abilities import ability_blocks, spell_blocks, use_tallies
from gm_screen.printing.afflictions import borne_blocks
from gm_screen.printing.blocks import Block, Heading, Paragraph, Picture, TitleBand
from gm_screen.printing.boxes import Boxes, track_tally
from gm_screen.printing.card_layout import CardContent, lay_out
from gm_screen.printing.icons import Icon
from gm_screen.printing.strips import INK, MM
from gm_screen.rules.common import afflictions
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.health_bands import health_bands
from gm_screen.text import creatures
from gm_screen.text.dates import date_text
from gm_screen.text.i18n import _
from gm_screen.text.render import Span
from gm_screen.text.terms import capital, label

_FIGURE_HEIGHTS = (15 * MM, 22 * MM)


def _printed_on(today: Date) -> str:
    return _("printed on {date}").format(date=date_text(today))


def _footer(view: CreatureView, today: Date) -> str:
    estimate = view.recovery_estimate
    pieces = [label(mark) for mark, _severity in estimate.marks[:1] if not estimate.obstacle]
    if estimate.obstacle:
        pieces.append(creatures.obstacle_text(estimate))
    elif estimate.days:
        pieces.append(_("well on {date}").format(date=date_text(today.plus(estimate.days))))
    return capital(" · ".join((*pieces, _printed_on(today).replace(" ", "\xa0"))))


def _draw_body(injuries: tuple[str, ...], area: QRectF, painter: QPainter) -> None:
    def fill_of(part: str) -> QColor:
        # The head is grey, so that a ruined eye still shows on it.
        shade = "#999999" if part == "head" else "black"
        return QColor(shade if part in injuries else "white")

    body_figure.draw(painter, area, fill_of, INK)


def condition_card(view: CreatureView, today: Date) -> CardContent:
    bands, draw = health_bands(view), partial(_draw_body, view.actor.injuries)
    borne = [] if view.actor.is_dead else afflictions.borne(view.creature.state)
    entries = (each for each in view.status_entries if all(each.id != held.id for held, _course in borne))
    statuses = creatures.status_spans(entries) if view.status_entries else [[Span(_("No penalties."))]]
    told = [*figures.guard_lines(view), *map(Paragraph, statuses), *figures.skill_penalties(view)]
    blocks: list[Block] = [
        Boxes(figures.health_boxes(view, bands), runs_on=True),
        *(Boxes([track_tally(each)]) for each in view.tracks),
        figures.stat_tiles(view),
        Picture(draw, _FIGURE_HEIGHTS, body_figure.WIDTH / body_figure.HEIGHT, told, runs_round=True),
        *(block for each in borne for block in borne_blocks(*each, view.rules)),
    ]
    subtitle = f"{creatures.kind(view.creature, view.rules.edition)} · {creatures.health_text(view.health)}"
    card = CardContent(TitleBand(Icon.CREATURE, view.name, subtitle), blocks, _footer(view, today))
    if not (key := figures.wound_key(bands)):
        return card
    # What wounds yet to come would do is not worth a further card.
    with_key = replace(card, blocks=[blocks[0], *key, *blocks[1:]])
    return min(with_key, card, key=lambda each: len(lay_out(each)))


def ability_card(view: CreatureView, today: Date) -> CardContent:
    blocks: list[Block] = []
    if uses := use_tallies(view):
        blocks.append(Boxes(uses))
    blocks += ability_blocks(view)
    if trained := figures.trained_skills(view):
        blocks += [Heading(_("Skills")), Paragraph([Span(figures.listed(trained))])]
    if defences := creatures.defence_spans(view):
        blocks += [Heading(_("Defences")), *map(Paragraph, defences)]
    blocks += spell_blocks(view)
    band = TitleBand(Icon.ABILITIES, view.name, _("Attacks and abilities"))
    return CardContent(band, blocks, capital(_printed_on(today)))
