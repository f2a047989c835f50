"""Builds a row or a column of widgets in one call."""

from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

L = TypeVar("L", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int]


def pack(layout: L, *items: Item, margins: tuple[int, int, int, int] | None = None, gap: int = -1) -> L:
    """Add the items, each alone or paired with its stretch. The margins and gap default to the style's."""
    if margins is not None:
        layout.setContentsMargins(*margins)
    if gap >= 0:
        layout.setSpacing(gap)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
