"""A creature's token: round for the party and square for foes, in its side's colour or its own."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap, qGray

from gm_screen.domain.creature import PARTY, Creature
from gm_screen.gui.theme import colour, px
from gm_screen.services.roster.tokens import initials

_SIZE, _GAP = 22, 7
_LIGHT_FROM = 140


def token_picture(creature: Creature, sharpness: float = 1.0, own: str | None = None) -> QPixmap:
    """Draw a token as a picture. `own` is a colour to try in place of the creature's."""
    is_friend = creature.side == PARTY
    side = "friend" if is_friend else "foe"
    ground, ink, edge = colour(side), colour(f"{side}_text"), colour(side)
    if (chosen := QColor(creature.state.colour if own is None else own)).isValid():
        ground, edge = chosen, colour("muted")
        ink = QColor("black" if qGray(chosen.rgb()) >= _LIGHT_FROM else "white")
    inks = ground.rgb(), ink.rgb(), edge.rgb()
    return _picture(initials(creature.name), is_friend, inks, px(_SIZE), sharpness)


@lru_cache(maxsize=256)
def _picture(text: str, is_round: bool, inks: tuple[int, int, int], size: int, sharpness: float) -> QPixmap:
    ground, ink, edge = map(QColor, inks)
    picture = QPixmap(round(size * sharpness), round(size * sharpness))
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
    area, radius, font = QRectF(0.5, 0.5, size - 1, size - 1), size / 2 if is_round else 4, QFont()
    font.setPixelSize(round(size * 0.46))
    font.setBold(True)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(edge)
        painter.setBrush(ground)
        painter.drawRoundedRect(area, radius, radius)
        painter.setPen(ink)
        painter.setFont(font)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    return picture


def draw_token(painter: QPainter, area: QRectF, creature: Creature) -> QRectF:
    """Draw the token at the left of an area, and give what is left of that."""
    corner = QPointF(round(area.left()), round(area.center().y() - px(_SIZE) / 2))
    painter.drawPixmap(corner, token_picture(creature, painter.device().devicePixelRatioF()))
    return area.adjusted(px(_SIZE) + _GAP, 0, 0, 0)
