"""What a personal condition card says."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gm_screen.domain.calendar import Date
from gm_screen.printing import body_figure
from gm_screen.printing.card_layout import MM, Card, CardLayout
from gm_screen.printing.typesetting import NORMAL, ROOMY, SMALL
from gm_screen.rules.views import Health, Track
from gm_screen.services.creature_view import CreatureView
from gm_screen.text import creatures
from gm_screen.text.breakdowns import stat_text
from gm_screen.text.dates import date_text
from gm_screen.text.features import feature_name, listing
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say
from gm_screen.text.terms import attack_name, capital, label, short_title

_MOST_BOXES = 45
_FIGURE_HEIGHT, _CRAMPED_FIGURE_HEIGHT = 24 * MM, 15 * MM


def box_worth(amount: int) -> int:
    """The hit points to a box: the smallest round number that keeps the boxes to three rows."""
    steps = (int(step * 10**power) for power in count() for step in (1, 2, 5))
    return next(step for step in steps if ceil(amount / step) <= _MOST_BOXES)


def _scale_note(worth: int) -> list[Span]:
    return [Span(" · " + _("{n} to a box").format(n=worth))] if worth > 1 else []


def _health(layout: CardLayout, health: Health) -> None:
    worth = box_worth(health.maximum)
    left = ceil(max(0, health.now) / worth)
    caption = [Span(_("Health"), strong=True), *_scale_note(worth)]
    if health.serious and worth == 1:
        caption.append(Span(" · " + _("serious, then light")))
    struck = [place >= left for place in range(ceil(health.maximum / worth))]
    layout.boxes(struck, caption, health.serious if worth == 1 else 0)


def _track(layout: CardLayout, track: Track) -> None:
    worth = box_worth(track.boxes)
    struck = [place < track.struck // worth for place in range(ceil(track.boxes / worth))]
    layout.gap(1.6)
    layout.boxes(struck, [Span(say(track.label), strong=True), *_scale_note(worth)])


def _unbroken(text: str) -> str:
    return text.replace(" ", "\xa0")


def _stats(layout: CardLayout, view: CreatureView, size: int) -> None:
    spans = []
    for key in view.rules.card_stats:
        name, value = short_title(key), stat_text(view.stats[key])
        spans += [Span(_unbroken(name), strong=True), Span(_unbroken(f" {value}") + "   ")]
    layout.text(spans, size)


def _footer(view: CreatureView, today: Date) -> str:
    recovery_estimate = view.recovery_estimate
    pieces = [
        label(mark) for mark, _severity in recovery_estimate.marks[:1] if not recovery_estimate.obstacle
    ]
    if recovery_estimate.obstacle:
        pieces.append(creatures.obstacle_text(recovery_estimate))
    elif recovery_estimate.days:
        pieces.append(_("well on {date}").format(date=date_text(today.plus(recovery_estimate.days))))
    pieces.append(_("printed on {date}").format(date=date_text(today)))
    return capital(" · ".join(map(_unbroken, pieces)))


def _draw_body(injuries: tuple[str, ...], painter: QPainter, area: QRectF) -> None:
    def fill_of(part: str) -> QColor:
        # The head is grey, so that a ruined eye still shows on it.
        shade = "#999999" if part == "head" else "black"
        return QColor(shade if part in injuries else "white")

    body_figure.draw(painter, area, fill_of, QColor("black"))


def _abilities(view: CreatureView) -> list[tuple[str, list[list[Span]]]]:
    """Word what a creature can do in a fight, each thing with its name, the most needed first."""
    edition = view.rules.edition
    abilities = [
        (
            attack_name(attack.name, edition),
            [[Span(creatures.attack_text(attack, bonus.total, edition))], *listing.rider_lines(attack, view)],
        )
        for attack, bonus in view.attacks
    ]
    abilities += [
        (feature_name(each, edition), [listing.feature_line(each, view)])
        for kind, each in listing.features_by_kind(view)
        if kind is not listing.Kind.RIDER and not each.minor
    ]
    spells = listing.spell_lines(view)
    return [*abilities, (_("Spells"), spells)] if spells else abilities


def _omission(names: Sequence[str], *, brief: bool) -> list[list[Span]]:
    if not names:
        return []
    if brief:
        return [[Span(_("Abilities left off: {n}").format(n=len(names)))]]
    return [[Span(_("Left off: {names}").format(names=", ".join(names)))]]


def _laid_out(
    view: CreatureView, today: Date, size: int, height: float, lines: list[list[Span]]
) -> list[Card]:
    edition = view.rules.edition
    subtitle = f"{creatures.kind(view.creature, edition)} · {_unbroken(creatures.health_text(view.health))}"
    layout = CardLayout(view.name, subtitle, _("continued"), _footer(view, today))
    _health(layout, view.health)
    layout.gap(2.4)
    layout.picture(
        height * body_figure.WIDTH / body_figure.HEIGHT, height, partial(_draw_body, view.actor.injuries)
    )
    _stats(layout, view, size)
    for paragraph in creatures.status_spans(view.status_entries) or [[Span(_("No penalties."))]]:
        layout.gap()
        layout.text(paragraph, size)
    layout.below_picture()
    if lines:
        layout.gap()
    for line in lines:
        layout.text(line, size)
    for track in view.tracks:
        _track(layout, track)
    return layout.cards


def personal_cards(view: CreatureView, today: Date) -> list[Card]:
    """Lay out a creature's card in the largest type that fits.

    The figure gives way next, then the abilities, from the last.
    """
    abilities = _abilities(view)
    names = [name for name, _lines in abilities]
    whole = len(abilities)
    fits = [(size, _FIGURE_HEIGHT, whole, False) for size in (ROOMY, NORMAL, SMALL)]
    fits += [(SMALL, _CRAMPED_FIGURE_HEIGHT, kept, False) for kept in range(whole, len(view.attacks) - 1, -1)]
    fits += [(SMALL, _CRAMPED_FIGURE_HEIGHT, kept, True) for kept in range(len(view.attacks), -1, -1)]
    for size, height, kept, brief in fits:
        lines = [line for _name, lines in abilities[:kept] for line in lines]
        cards = _laid_out(view, today, size, height, lines + _omission(names[kept:], brief=brief))
        if len(cards) == 1:
            break
    return cards
