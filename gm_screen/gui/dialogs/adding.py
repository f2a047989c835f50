"""Adds copies of a monster from the bestiary."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QVBoxLayout

from gm_screen.domain import limits
from gm_screen.domain.creature import FOES, PARTY
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.models.columns import pattern_columns
from gm_screen.gui.widgets.choices import offer
from gm_screen.gui.widgets.creature_table import CreatureTable
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.services import fights, queries, roster
from gm_screen.services.table import Table
from gm_screen.text.catalogue import _
from gm_screen.text.terms import dice_text, word


class AddDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            _("Add from the bestiary"), _("Add"), 860, 580, _("Type a few letters; Tab leads to the number.")
        )
        self._desk = desk
        form = self.add_form("add")
        self.table = CreatureTable(_("Bestiary"), pattern_columns(desk.campaign.rules))
        self.search = SearchBox(_("Find a monster"), self.table.step)
        form.get(QVBoxLayout, "list").addWidget(self.search)
        form.get(QVBoxLayout, "list").addWidget(self.table)
        self.count, self.side = form.get(QSpinBox, "count"), form.get(QComboBox, "side")
        self.join, self.initiative = form.get(QCheckBox, "join"), form.get(NumberBox, "initiative")
        self.count.setMaximum(limits.COPIES)
        offer(self.side, ((word("sides", each), each) for each in (FOES, PARTY)))
        self.initiative.setPlaceholderText(dice_text("d20"))
        self.join.toggled.connect(self.initiative.setEnabled)
        for widget in (self.join, self.initiative, form.get(Label, "initiative_label")):
            widget.setVisible(desk.campaign.world.fight is not None)
        self.table.setFocusProxy(self.search)
        self.setTabOrder(self.search, self.count)

        patterns = [queries.Seat(each) for each in queries.patterns(desk.campaign)]
        self.table.when_empty = (
            _("No monster is called that.")
            if patterns
            else _(
                "The bestiary is empty. Choose Campaign ▸ Import to bring in monsters from a sheet or a JSON "
                "file, or make one on the Roster page and duplicate it."
            )
        )
        self.table.picked.connect(lambda: self.accept_button.setEnabled(self.table.current is not None))
        self.table.opened.connect(self.accept)
        self.search.textChanged.connect(self.table.search)
        self.table.allow_sorting(0)
        self.table.display(patterns, None)

    def begin(self) -> None:
        self.search.setFocus()

    def apply(self) -> None:
        assert self.table.current is not None
        pattern, campaign = self.table.current.portrait.creature, self._desk.campaign
        self.count.interpretText()

        def action(table: Table) -> None:
            added = roster.add_copies(table, pattern, self.count.value(), self.side.currentData())
            if table.fight is not None and self.join.isChecked():
                fights.join(table, dict.fromkeys(added, self.initiative.value))

        first = campaign.world.next_id
        campaign.perform(action, TypedDice(self._desk.random))
        self._desk.select(first)
