"""The party's figures side by side, and a panel with the working of one and the choice of skills."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from gm_screen.gui import lazy
from gm_screen.gui.context import AppContext
from gm_screen.gui.itemviews.text_model import TextRow
from gm_screen.gui.itemviews.text_table import TextTable
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import Label, RichLabel
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import party
from gm_screen.srd.skills import skills_of
from gm_screen.text import party as wording
from gm_screen.text.i18n import _
from gm_screen.text.render import Span
from gm_screen.text.skills import in_order, skill_name

_ID = Qt.ItemDataRole.UserRole
_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class PartyView:
    """Owns the table and the panel, which the Roster page places."""

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self.members: list[CreatureView] = []
        self._rows: dict[str, wording.Row] = {}
        self.table = TextTable(_("Party"), (), padding=10)
        self.table.widest = 230
        self.table.empty_text = _("Nobody of the party is here, or no figure matches the search.")
        self.table.picked.connect(self._explain)
        self.table.opened.connect(self._roll)
        self.group, self.skills = QComboBox(), QListWidget()
        self.group.setAccessibleName(_("Group"))
        self.group.currentIndexChanged.connect(self.refresh)
        self.skills.setAccessibleName(_("Skills to show"))
        for skill_id in in_order(skills_of(app.campaign.rules.edition)):
            QListWidgetItem(skill_name(skill_id), self.skills).setData(_ID, skill_id)
        self.skills.itemChanged.connect(self._choose)
        self.heading, self.working = Label(role="title", wraps=True), RichLabel()
        self.roll = KeyButton(_("Group check…"), "Enter", primary=True)
        self.roll.clicked.connect(self._roll)
        self.panel, scroller = QWidget(), ScrollArea()
        pack(scroller.column, self.heading, (self.working, 1))
        choice = Label(_("Skills to show"), "small")
        pack(
            QVBoxLayout(self.panel),
            *(self.group, (scroller, 3), self.roll, choice, (self.skills, 2)),
            margins=(16, 12, 12, 12),
        )

    def _items(self) -> list[QListWidgetItem]:
        return [self.skills.item(place) for place in range(self.skills.count())]

    def _chosen(self) -> list[str]:
        campaign = self._app.campaign
        chosen = self._app.preferences.party_skills.get(campaign.rules.edition.name)
        if chosen is None:
            return party.usual_skills(campaign, self.members)
        return [each for each in chosen if each in skills_of(campaign.rules.edition)]

    def _choose(self, changed: QListWidgetItem) -> None:
        ticked = [each.data(_ID) for each in self._items() if each.checkState() == Qt.CheckState.Checked]
        self._app.preferences.party_skills[self._app.campaign.rules.edition.name] = ticked
        self._app.preferences.save()
        self.refresh()
        if (place := self.table.rows.place_of(changed.data(_ID))) is not None:
            self.table.go_to(place)

    def refresh(self) -> None:
        campaign = self._app.campaign
        groups = dict.fromkeys(filter(None, (each.creature.group for each in party.members(campaign))))
        choices = [(_("The whole party"), ""), *((each, each) for each in groups)]
        set_items(self.group, choices, self.group.currentData())
        self.group.setVisible(bool(groups))
        self.members = party.members(campaign, self.group.currentData())
        chosen = self._chosen()
        with QSignalBlocker(self.skills):
            for item in self._items():
                item.setCheckState(_STATES[item.data(_ID) in chosen])
        self._rows = {row.id: row for row in (wording.rows(self.members, chosen) if self.members else ())}
        self._fill_table()

    def _fill_table(self) -> None:
        titles = ("", *(each.name for each in self.members))
        was = self.table.current
        if titles != self.table.rows.titles:
            self.table.rows.beginResetModel()
            self.table.rows.titles, self.table.rows.rows = titles, []
            self.table.rows.endResetModel()
        rows = [
            TextRow(row.id, (row.title, *(each.text for each in row.cells)), tuple(n + 1 for n in row.best))
            for row in self._rows.values()
        ]
        self.table.display(rows)
        self.table.go_to((was and self.table.rows.place_of(was.id)) or 0)

    @property
    def _row(self) -> wording.Row | None:
        return self._rows.get(self.table.current.id) if self.table.current else None

    def _explain(self) -> None:
        row = self._row
        self.heading.setText(row.title if row else "")
        self.working.display(
            [
                Span(f"{who.name} {cell.text}", strong=True),
                Span(cell.working and f"\n{cell.working}", "muted"),
            ]
            for who, cell in (zip(self.members, row.cells, strict=True) if row else ())
        )
        self.roll.setEnabled(bool(self.members))

    def _roll(self) -> None:
        if row := self._row:
            first = row.roll or next(
                each.roll for each in self._rows.values() if each.roll.startswith("skill")
            )
            self._app.dialog_wanted.emit(lazy.check_dialog.CheckDialog(self._app, self.members, first))
