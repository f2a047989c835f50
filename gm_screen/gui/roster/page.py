"""The Roster page: everyone in the campaign."""

from gm_screen.gui.context import AppContext
from gm_screen.gui.itemviews.columns import roster_columns
from gm_screen.gui.itemviews.creature_table import CreatureTable
from gm_screen.gui.page import Actions, EmptyState, TablePage
from gm_screen.gui.roster.creature_panel import CreaturePanel
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.services.change import Topic
from gm_screen.services.queries import CreatureListRow
from gm_screen.text.i18n import _, ngettext

_PANEL_ACTIONS = ("edit", "correct", "xp", "duplicate", "retire", "remove")


class RosterPage(TablePage):
    topics = Topic.CREATURES | Topic.RULES

    def __init__(self, app: AppContext, actions: Actions) -> None:
        super().__init__(app, actions, ("undo", "import", "add"), ("create",))
        self.title.setText(_("Roster"))
        advice = EmptyState(
            _("The roster is empty"),
            _("Import a spreadsheet with a “name” column, paste cells or a stat block, or create someone."),
            [actions["import"], actions["paste"], actions["create"]],
        )
        self.use_table(CreatureTable(_("Roster"), roster_columns()), advice, self.main)
        self.table.empty_text = _("Nobody matches the search. Press Esc to clear it.")
        self.table.rows.rows_are_self_contained = True
        self.table.allow_sorting()
        self.table.opened.connect(actions["edit"].trigger)
        self.search = SearchBox(_("Search"), self.table.step, escape_clears=True)
        self.search.setFixedWidth(190)
        self.search.textChanged.connect(self.table.search)
        self.search.returnPressed.connect(self.take_focus)
        self.header.insertWidget(0, self.search)
        self.panel = CreaturePanel(app, {name: actions[name] for name in _PANEL_ACTIONS})
        self.side.addWidget(self.panel)

    def rows(self) -> list[CreatureListRow]:
        return [CreatureListRow(each) for each in self.app.campaign.views()]

    def show_selected(self, row: CreatureListRow) -> None:
        self.panel.display(row.view)

    def refresh(self) -> None:
        count = len(self.app.campaign.state.creatures)
        self.subtitle.setText(ngettext("{n} creature", "{n} creatures", count).format(n=count))
        self.search.setVisible(count > 0)
        super().refresh()
