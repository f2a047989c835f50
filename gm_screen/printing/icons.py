"""The icon of each kind of card, and the diagrams of spells' reach, on a grid of 24."""

from enum import Enum
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer


def _disc(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


def _person(x: float, y: float, size: float) -> str:
    """A head and shoulders, standing on `y`."""
    shoulders = f"M{x - size} {y}a{size} {1.2 * size} 0 0 1 {2 * size} 0z"
    return _disc(x, y - 1.95 * size, 0.58 * size) + shoulders


class Icon(Enum):
    """Each is two SVG paths: one filled, and one stroked."""

    CREATURE = (
        "M12 1l10 3v8c0 5-4 9-10 11.5C6 21 2 17 2 12V4zM12 17.5l-4.8-5C4.5 9.5 9 5.5 12 9.5c3-4 7.5 0 4.8 3z",
        "",
    )
    ABILITIES = (
        "M1 1l4.5 1L18 15l-3 3L2 5.5zM23 1l-1 4.5-5.5 5.3-3-3L18.5 2zM7.5 13.5l3 3L9 18l-3-3z",
        "M13.5 20l6.5-6.5M17 17l5 5M10.5 20L4 13.5M7 17l-5 5",
    )
    SPELL = (
        "M10 4q1 9 9.5 10Q11 15 10 24 9 15 .5 14 9 13 10 4zM19 0q.5 4.5 5 5-4.5.5-5 5-.5-4.5-5-5 4.5-.5 5-5z",
        "",
    )
    WOUND = (
        "M12 .5C15 7 20 11 20 15.5a8 8 0 0 1-16 0C4 11 9 7 12 .5zM6.5 15.5q.3 5 5.5 5.5-3.5-2-4-5.5z",
        "",
    )
    INJURY = (
        "M5 16l3.5-3.5.5 2.5 2.5.5L8 19a2.9 2.9 0 1 1-4.6 1.6A2.9 2.9 0 1 1 5 16z"
        "M19 8l-4.5 4.5L14 10l-2.5-.5L16 5a2.9 2.9 0 1 1 4.6-1.6A2.9 2.9 0 1 1 19 8z",
        "M8 8L5.5 5.5M16 16l2.5 2.5",
    )
    DEATH = (
        "M12 1c6 0 10 4 10 9.5 0 3.5-2 5.5-4 6.5v6h-2.5v-3H13.2v3h-2.4v-3H8.5v3H6v-6c-2-1-4-3-4-6.5C2 5 "
        "6 1 12 1z" + _disc(7.8, 11, 2.6) + _disc(16.2, 11, 2.6) + "M12 14l1.5 3h-3z",
        "",
    )
    CONDITION = (
        "",
        "M12 12.5a2 2 0 0 1 4 0 4.2 4.2 0 0 1-8.4 0 6.5 6.5 0 0 1 13 0 8.8 8.8 0 0 1-17.6 0Q3 5 9 2",
    )
    BOON = (
        _disc(12, 12, 5.2),
        "M12 1v3M12 20v3M1 12h3M20 12h3M4.2 4.2l2.1 2.1M17.7 17.7l2.1 2.1M4.2 19.8l2.1-2.1M17.7 6.3l2.1-2.1",
    )
    POISON = (
        "M7.5 13h9l4.5 9H3z" + _disc(10, 18.5, 1.4) + _disc(14, 16, 1),
        "M8 2h8M9.5 2v7L3 22h18L14.5 9V2",
    )
    DISEASE = (
        _disc(12, 12, 7) + _disc(9.5, 10, 1.7) + _disc(14.5, 11.5, 1.1) + _disc(11.5, 15.3, 1.3),
        "M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2M11 1.5h2M11 22.5h2M1.5 11v2"
        "M22.5 11v2",
    )
    CURSE = ("M12 6q4.5 6 0 12-4.5-6 0-12z", "M1.5 12Q12 0 22.5 12 12 24 1.5 12z")
    MONSTER = ("M11 1Q8 11 1 18 3 8 11 1zM18 1Q14 14 5 23 8 10 18 1zM23 6Q20 16 13 23 15 13 23 6z", "")

    CONE = (_disc(2.5, 12, 1.8), "M5.5 12L20 3.5a17 17 0 0 1 0 17z")
    LINE = (_disc(2.5, 12, 1.8), "M6 10h17v4H6z")
    RADIUS = (_disc(12, 12, 1.5), _disc(12, 12, 10.5) + "M12 12h10.5")
    CUBE = ("", "M2 8h14v14H2zM2 8l6-6h14v14l-6 6M16 8l6-6")
    WALL = ("", "M1 5h22v15H1zM1 10h22M1 15h22M8 5v5M16 5v5M12 10v5M4.5 10v5M19.5 10v5M8 15v5M16 15v5")
    SELF = (_person(12, 18, 5), _disc(12, 12, 10.5))
    ONE = (_person(12, 17, 4.2), _disc(12, 12, 8.5) + "M12 .5v3M12 20.5v3M.5 12h3M20.5 12h3")
    SEVERAL = (_person(12, 20, 5) + _person(3.7, 16, 3.3) + _person(20.3, 16, 3.3), "")


@cache
def _renderer(icon: Icon, colour: str, weight: float) -> QSvgRenderer:
    filled, stroked = icon.value
    pen = f'stroke="{colour}" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round"'
    paths = f'<path d="{filled}" fill="{colour}" fill-rule="evenodd"/>' * bool(filled)
    paths += f'<path d="{stroked}" fill="none" {pen}/>' * bool(stroked)
    return QSvgRenderer(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{paths}</svg>'.encode())


def draw(icon: Icon, colour: QColor, area: QRectF, painter: QPainter, weight: float = 2) -> None:
    _renderer(icon, colour.name(), weight).render(painter, area)
