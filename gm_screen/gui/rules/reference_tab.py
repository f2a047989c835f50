"""Cards in two columns: a rule set's reference panels, or the tables that a campaign can change."""

from itertools import chain

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from gm_screen.domain.creature import Creature
from gm_screen.domain.names import fold
from gm_screen.gui.context import AppContext
from gm_screen.gui.rules.tab import Tab, TableEditButtons
from gm_screen.gui.rules.table_card import TableCard
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.labels import Label, clear_layout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.rules import Rules
from gm_screen.rules.homebrew.editable_tables import EditableTable
from gm_screen.rules.reference_panels import Panel
from gm_screen.text import homebrew_lists
from gm_screen.text.i18n import _
from gm_screen.text.render import say
from gm_screen.text.sorting import panel_rows
from gm_screen.text.terms import capital

_GAP, _CARD_WIDTH, _SCROLL_STEP = 12, 600, 60


def tables_without_tab(rules: Rules) -> list[EditableTable]:
    """List the editable tables that have no tab of their own."""
    conversion = rules.conversion()
    return [each for each in rules.editable_tables() if not conversion or each.id != conversion.table_id]


class _CardsTab(Tab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.scroller = ScrollArea()
        self.main.addWidget(self.scroller)
        self.columns = [pack(QVBoxLayout(), gap=_GAP) for _side in range(2)]
        row = pack(QHBoxLayout(), *((column, 1) for column in self.columns), gap=_GAP)
        pack(self.scroller.column, row, margins=(16, 16, 16, 16))

    def lay_out(self, cards: list[TableCard]) -> None:
        """Put each card in the column that is shorter so far."""
        heights = [0, 0]
        for column in self.columns:
            clear_layout(column)
        for card in cards:
            shorter = heights.index(min(heights))
            self.columns[shorter].addWidget(card)
            heights[shorter] += max(card.heightForWidth(_CARD_WIDTH), card.minimumSizeHint().height())
        for column in self.columns:
            column.addStretch(1)


class ReferenceTab(_CardsTab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._panels: list[tuple[Panel, str]] = []
        self.search = SearchBox(_("Search"), self._scroll, escape_clears=True)
        self.search.setFixedWidth(px(240))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._list)
        self.nothing = Label(role="muted")
        bar = pack(QHBoxLayout(), self.search, (self.nothing, 1), margins=(16, 10, 16, 0), gap=_GAP)
        self.main.insertLayout(0, bar)

    def _scroll(self, steps: int) -> None:
        bar = self.scroller.verticalScrollBar()
        bar.setValue(bar.value() + steps * _SCROLL_STEP)

    def show_rules(self, rules: Rules) -> None:
        self._panels = [(each, _words_of(each)) for each in rules.panels(rules.actor(Creature("")))]
        self._list()

    def _list(self) -> None:
        """List the cards that match the search. Those found by their title stand first."""
        wanted = fold(self.search.text())
        found = [panel for panel, text in self._panels if all(word in text for word in wanted.split())]
        found.sort(key=lambda panel: wanted not in fold(say(panel.title)))
        self.nothing.setText("" if found else _("Nothing matches the search. Press Esc to clear it."))
        self.lay_out(list(map(_card, found)))

    def take_focus(self) -> None:
        self.search.start_search()


def _words_of(panel: Panel) -> str:
    return fold(" ".join(map(say, chain((panel.title,), panel.lines, panel.header, *panel.rows))))


def _card(panel: Panel) -> TableCard:
    card = TableCard(capital(say(panel.title)))
    card.grid.display([capital(say(each)) for each in panel.header], panel_rows(panel))
    for line in panel.lines:
        card.column.addWidget(Label(say(line), "muted" if panel.rows else "", wraps=True))
    return card


class EditableTablesTab(_CardsTab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        tables = tables_without_tab(app.campaign.rules)
        self.cards = {each.id: TableCard(say(each.title)) for each in tables}
        self.buttons = {each.id: TableEditButtons(app, each.id) for each in tables}
        for each, card in zip(tables, self.cards.values(), strict=True):
            pack(card.column, Label(say(each.note), "muted", wraps=True), self.buttons[each.id])
        self.lay_out(list(self.cards.values()))

    def show_rules(self, rules: Rules) -> None:
        for table in tables_without_tab(rules):
            header = [say(table.corner), *(say(column.title) for column in table.columns)]
            rows = [
                [say(name), *(homebrew_lists.table_cell(column, row) for column in table.columns)]
                for row, name in enumerate(table.rows)
            ]
            marked = [
                (row, place)
                for place, column in enumerate(table.columns, 1)
                for row, value in enumerate(column.values)
                if value != column.defaults[row]
            ]
            self.cards[table.id].grid.display(header, rows, marked)
            self.buttons[table.id].refresh()

    def take_focus(self) -> None:
        next(iter(self.buttons.values())).change.setFocus()
