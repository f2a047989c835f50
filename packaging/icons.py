"""Draws the program's SVG icon in the formats that each desktop wants."""

import shutil
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from contents import ROOT

_SOURCE = ROOT / "resources" / "icons" / "gm-screen.svg"
_SIZES = (16, 24, 32, 48, 64, 128, 256)


def _drawn(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(_SOURCE)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def write_ico(file: Path) -> Path:
    *smaller, largest = map(_drawn, _SIZES)
    largest.save(file, "ICO", sizes=[(size, size) for size in _SIZES], append_images=smaller)
    return file


def write_icns(file: Path) -> Path:
    _drawn(1024).save(file, "ICNS", append_images=[_drawn(size) for size in (*_SIZES, 512)])
    return file


def write_theme(folder: Path) -> None:
    """Write the icons, laid out as a freedesktop icon theme."""
    for size in _SIZES:
        (place := folder / f"{size}x{size}" / "apps").mkdir(parents=True)
        _drawn(size).save(place / "gm-screen.png")
    (place := folder / "scalable" / "apps").mkdir(parents=True)
    shutil.copy(_SOURCE, place)
