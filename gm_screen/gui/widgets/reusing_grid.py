"""A grid that is filled again and again with the same widgets, since new ones are slow to style."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from PySide6.QtWidgets import QGridLayout, QWidget

W = TypeVar("W", bound=QWidget)


class ReusingGrid:
    def __init__(self, grid: QGridLayout) -> None:
        self._grid = grid
        self._made: dict[tuple[object, ...], QWidget] = {}
        self._in_use: list[QWidget] = []

    @contextmanager
    def filling(self) -> Iterator[None]:
        """Refill the grid. Whatever is not asked for inside the block is hidden."""
        before, self._in_use = set(self._in_use), []
        yield
        for widget in before.difference(self._in_use):
            widget.hide()
        for widget in self._in_use:
            if widget not in before:
                widget.show()

    def at(self, row: int, column: int, make: Callable[..., W], *args: object, span: int = 1) -> W:
        """The widget that `make(*args)` gave for this place, with whatever it showed last."""
        key = row, column, span, make, args
        if key not in self._made:
            self._made[key] = make(*args)
            self._grid.addWidget(self._made[key], row, column, 1, span)
        self._in_use.append(self._made[key])
        return cast(W, self._made[key])
