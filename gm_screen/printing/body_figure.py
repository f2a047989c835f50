"""The body figure. It faces the viewer, so its left is on the right."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

WIDTH, HEIGHT = 100.0, 230.0


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _oval(x: float, y: float, across: float, down: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down)
    return path


@cache
def parts() -> dict[str, QPainterPath]:
    """The figure's parts in the order of painting: a later part lies over an earlier one."""
    left = {
        "arm": _polygon((73, 51), (81, 54), (87, 66), (91, 94), (95, 118), (85, 121), (78, 97), (73, 80)),
        "hand": _polygon((85, 124), (95.5, 121), (99, 132), (97, 143), (88, 144), (84, 134)),
        "leg": _polygon(
            (51.5, 137), (72, 125), (72, 150), (68, 180), (66, 216), (73, 228), (54, 228), (54, 182)
        ),
        "ear": _oval(68.5, 21, 4, 6.5),
    }
    mirror = QTransform(-1, 0, 0, 1, WIDTH, 0)
    eye = _oval(56.5, 18, 3.3, 2.9)
    return {
        "chest": _polygon(
            (41, 47), (59, 47), (70.5, 50), (70.5, 80), (68, 94), (32, 94), (29.5, 80), (29.5, 50)
        ),
        "vitals": _polygon((32, 96.5), (68, 96.5), (71.5, 122), (50, 135), (28.5, 122)),
        "aorta": _polygon((43, 36), (57, 36), (58, 45), (42, 45)),
        **{f"left-{name}": path for name, path in left.items()},
        **{f"right-{name}": mirror.map(path) for name, path in left.items()},
        "head": _oval(50, 20, 16, 19),
        "left-eye": eye,
        "right-eye": mirror.map(eye),
    }


def fitted(area: QRectF) -> QTransform:
    """The transform from the figure's own units to the middle of `area`."""
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    corner = area.center() - QPointF(WIDTH, HEIGHT) * scale / 2
    return QTransform(scale, 0, 0, scale, corner.x(), corner.y())


def part_at(area: QRectF, point: QPointF) -> str:
    own = fitted(area).inverted()[0].map(point)
    return next((name for name, path in reversed(parts().items()) if path.contains(own)), "")


def draw(painter: QPainter, area: QRectF, fill_of: Callable[[str], QColor], outline: QColor) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setTransform(fitted(area), combine=True)
    painter.setPen(QPen(outline, 1.3))
    for name, path in parts().items():
        painter.setBrush(fill_of(name))
        painter.drawPath(path)
    painter.restore()
