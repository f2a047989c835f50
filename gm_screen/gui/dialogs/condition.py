"""Gives a condition or an injury, or clears one that is there."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QVBoxLayout

from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.names import fold
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.painting import bold
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.rules.views import Suffering
from gm_screen.services import conditions, queries
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Table
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import suffering_title
from gm_screen.text.sentences import say
from gm_screen.text.terms import title


class ConditionDialog(Dialog):
    def __init__(self, desk: Desk, who: Portrait) -> None:
        hint = _("Type a few letters; Tab leads to the rounds.")
        super().__init__(_("Conditions: {who}").format(who=who.name), _("Give"), 680, 500, hint)
        self._desk, self._who = desk, who
        self._borne = {each.id: each for each in who.sufferings if each.removable}
        self._all = sorted(
            queries.afflictions(desk.campaign, who),
            key=lambda each: (each.id not in self._borne, each.id in BODY_PARTS, fold(title(each.id))),
        )
        self._listed: list[Suffering] = []
        self._form = form = self.add_form("condition")
        self.list, self.rounds = form.get(QListWidget, "list"), form.get(NumberBox, "rounds")
        self.permanent = form.get(QCheckBox, "permanent")
        self.search = SearchBox(_("Find a condition or injury"), self._step)
        form.get(QVBoxLayout, "search").addWidget(self.search)
        for earlier, later in ((self.search, self.rounds), (self.rounds, self.permanent)):
            self.setTabOrder(earlier, later)
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self.accept)
        self.rounds.textChanged.connect(self._describe)
        self.permanent.toggled.connect(self._describe)

    def begin(self) -> None:
        self._filter("")
        self.search.setFocus()

    def _step(self, rows: int) -> None:
        self.list.setCurrentRow(min(max(0, self.list.currentRow() + rows), self.list.count() - 1))

    def _filter(self, text: str) -> None:
        self.list.clear()
        found = [each for each in self._all if fold(text) in fold(title(each.id))]
        self._listed = sorted(found, key=lambda each: not fold(title(each.id)).startswith(fold(text)))
        for each in self._listed:
            item = QListWidgetItem(suffering_title(self._borne.get(each.id, each)), self.list)
            if each.id in self._borne:
                item.setFont(bold(self.font()))
                item.setData(Qt.ItemDataRole.CheckStateRole, Qt.CheckState.Checked)
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
        self.list.setCurrentRow(0)
        self._describe()

    @property
    def _chosen(self) -> Suffering | None:
        return (
            self._listed[self.list.currentRow()] if 0 <= self.list.currentRow() < len(self._listed) else None
        )

    def _terms(self, chosen: Suffering) -> tuple[int | None, bool]:
        return (None, self.permanent.isChecked()) if chosen.id in BODY_PARTS else (self.rounds.value, False)

    def _clears(self, chosen: Suffering) -> bool:
        return chosen.id in self._borne and self._terms(chosen) == (None, False)

    def _describe(self) -> None:
        chosen = self._chosen
        injury = chosen is not None and chosen.id in BODY_PARTS
        self._form.get(Label, "name").setText(title(chosen.id) if chosen else "")
        self._form.get(Label, "effect").setText(
            say(chosen.effect) if chosen else _("Nothing is called that.")
        )
        for widget in (
            self.rounds,
            self._form.get(Label, "rounds_label"),
            self._form.get(Label, "rounds_hint"),
        ):
            widget.setVisible(not injury)
        self.permanent.setVisible(injury)
        self.accept_button.setEnabled(chosen is not None)
        self.accept_button.setText(_("Clear") if chosen and self._clears(chosen) else _("Give"))

    def apply(self) -> None:
        chosen = self._chosen
        assert chosen is not None
        rounds, permanent = self._terms(chosen)

        def action(table: Table) -> None:
            if self._clears(chosen):
                conditions.clear(table, self._who.id, chosen.id)
            else:
                conditions.afflict(
                    table, self._who.id, chosen.id, conditions.Duration(rounds), permanent=permanent
                )

        self._desk.campaign.perform(action, TypedDice(self._desk.random))
