"""Sheets with a running head, filled with strips that are never cut."""

from collections.abc import Sequence
from functools import partial

from gm_screen.printing.page import PrintedPage, paper_size
from gm_screen.printing.strips import MM, Mark, Strip, draw_moved, height_of, stacked
from gm_screen.printing.typesetting import NORMAL, Text
from gm_screen.text.i18n import _
from gm_screen.text.render import Span

_MARGIN, _GUTTER, _PAGE_NUMBER = 10 * MM, 6 * MM, 30 * MM


class Sheets:
    def __init__(
        self, paper: str, title: str, subtitle: str, across: int = 1, *, landscape: bool = True
    ) -> None:
        self._size, self._title, self._across = paper_size(paper, landscape=landscape), title, across
        inner = self._size.width() - 2 * _MARGIN
        self._head = Text([Span(title, strong=True), Span(f" · {subtitle}")], 100, inner - _PAGE_NUMBER)
        self._top = _MARGIN + self._head.height + 3 * MM
        self.width = (inner - _GUTTER * (across - 1)) / across
        self.height = self._size.height() - _MARGIN - self._top
        self.columns: list[list[Strip]] = [[]]

    def room(self, column: int = -1) -> float:
        return self.height - height_of(self.columns[column])

    def add(
        self, strips: Sequence[Strip], gap: float, again: Sequence[Strip] = (), *, anywhere: bool = False
    ) -> None:
        """Add strips, in one piece if a column can hold them; otherwise `again` heads each further column.

        With `anywhere` they may fill a hole in an earlier column.
        """
        whole, last = height_of([Strip(0), *strips]), len(self.columns) - 1
        for place in range(0 if anywhere else last, last + 1):
            if whole + gap * bool(self.columns[place]) <= self.room(place):
                self.columns[place] += [Strip(gap * bool(self.columns[place])), *strips]
                return
        if self.columns[-1] and (whole <= self.height or self.room() < self.height / 3):
            self.columns.append([])
        self.columns[-1].append(Strip(gap * bool(self.columns[-1])))
        for strip in strips:
            if strip.gap + strip.height > self.room():
                self.columns.append(list(again))
            self.columns[-1].append(strip)

    def pages(self) -> list[PrintedPage]:
        firsts = range(0, len(self.columns), self._across)
        return [self._page(first, number, len(firsts)) for number, first in enumerate(firsts, 1)]

    def _page(self, first: int, number: int, count: int) -> PrintedPage:
        folio = Text([Span(_("Page {n} of {most}").format(n=number, most=count))], NORMAL, _PAGE_NUMBER)
        marks: list[Mark] = [
            partial(self._head.draw, _MARGIN, _MARGIN),
            partial(folio.draw, self._size.width() - _MARGIN - folio.width, _MARGIN + MM),
        ]
        for place, column in enumerate(self.columns[first : first + self._across]):
            x = _MARGIN + place * (self.width + _GUTTER)
            marks.append(partial(draw_moved, x, self._top, stacked(column).marks))
        return PrintedPage(self._size, self._title, marks)
