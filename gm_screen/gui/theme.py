"""The colours, style sheet and icons of the dark and the light theme."""

import re
from functools import cache
from string import Template

from msgspec import Struct
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from gm_screen.bundled import bundled, read_toml
from gm_screen.rules.views import Severity
from gm_screen.text.i18n import N_

THEMES = {"dark": N_("Dark theme"), "light": N_("Light theme")}
TEXT_SIZES = (90, 100, 115, 130)
_TEXT_SIZE = 13
_ICON_SIZE = 96
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "field": (_Role.Base,),
    "panel": (_Role.AlternateBase,),
    "card": (_Role.Button, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight,),
    "on_accent": (_Role.HighlightedText,),
    "accent_text": (_Role.Link,),
}

_colours: dict[str, QColor] = {}
_scale = 1.0


class Tint(Struct, frozen=True):
    solid: QColor
    ground: QColor
    text: QColor


def px(length: float) -> int:
    """A length that follows the size of the text."""
    return round(length * _scale)


def colour(name: str) -> QColor:
    return _colours[name]


def tint(severity: Severity) -> Tint:
    return Tint(colour(severity), colour(f"{severity}_ground"), colour(f"{severity}_text"))


def _read(name: str) -> dict[str, QColor]:
    listed = read_toml("ui", "themes", f"{name}.toml")
    severities = listed.pop("severities")
    colours = {key: QColor(value) for key, value in listed.items()}
    for severity, (solid, ground, text) in severities.items():
        wash = QColor(ground)
        wash.setAlpha(110)
        colours[severity], colours[f"{severity}_wash"] = QColor(solid), wash
        colours[f"{severity}_ground"], colours[f"{severity}_text"] = QColor(ground), QColor(text)
    return colours


def apply_theme(name: str, text_size: int = 100) -> None:
    """Apply a palette and a style sheet. Qt's own colour scheme does nothing on bare X."""
    global _scale
    colours = _read(name if name in THEMES else "dark")
    scale = (text_size if text_size in TEXT_SIZES else 100) / 100
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if (colours, scale) == (_colours, _scale):
        return
    if not _colours:
        application.setStyle("Fusion")
    _scale, font = scale, application.font()
    font.setPixelSize(px(_TEXT_SIZE))
    application.setFont(font)
    _colours.update(colours)
    palette = QPalette(colour("card"), colour("window"))
    for key, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(key))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    application.setPalette(palette)
    values = {key: each.name(QColor.NameFormat.HexArgb) for key, each in colours.items()}
    source = bundled("ui", "themes", "style.qss").read_text(encoding="utf-8")
    sheet = Template(re.sub(r"(?<=font-size: )\d+", lambda size: str(px(int(size[0]))), source))
    application.setStyleSheet(sheet.substitute(values, icons=bundled("resources", "icons").as_posix()))


def picture(name: str, ink: str = "muted") -> QPixmap:
    return QPixmap.fromImage(_drawn(name, colour(ink).name()))


@cache
def _drawn(name: str, ink: str) -> QImage:
    drawing = bundled("resources", "icons", f"{name}.svg").read_text(encoding="utf-8")
    image = QImage(_ICON_SIZE, _ICON_SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(drawing.replace("currentColor", ink).encode())).render(painter)
    return image


def icon(name: str) -> QIcon:
    drawn = QIcon(picture(name))
    drawn.addPixmap(picture(name, "accent_text"), QIcon.Mode.Normal, QIcon.State.On)
    return drawn
