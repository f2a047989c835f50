"""Filling combo boxes without setting off their signals."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from gm_screen.services.creature_view import CreatureView


def set_items(
    box: QComboBox, choices: Iterable[tuple[str, int | str]], chosen: int | str | None = None
) -> None:
    """Fill a combo box. The first item is chosen where `chosen` is not among them."""
    with QSignalBlocker(box):
        box.clear()
        for text, value in choices:
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
    widths = (box.fontMetrics().horizontalAdvance(box.itemText(each)) for each in range(box.count()))
    box.view().setMinimumWidth(max(widths, default=0) + 36)


def set_creatures(box: QComboBox, views: Iterable[CreatureView], chosen: int | None) -> None:
    set_items(box, ((each.name, each.id) for each in views), chosen)


def cycle(box: QComboBox) -> None:
    box.setCurrentIndex((box.currentIndex() + 1) % box.count())
