"""Dialogs that ask for one number: damage, healing, experience, supplies."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import ActionDialog
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.services import combat, queries, roster
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Action, Table
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import names_text
from gm_screen.text.terms import title


class AmountDialog(ActionDialog):
    def __init__(
        self,
        desk: Desk,
        heading: str,
        question: str,
        deed: Callable[[Table, int, bool], None],
        option: str = "",
    ) -> None:
        """`deed` gets the number, and whether the option is ticked."""
        super().__init__(desk, heading, 760)
        self._deed = deed
        self.amount = NumberBox(question)
        self.amount.setFixedWidth(96)
        self.option = QCheckBox(option)
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(self.amount)
        row.addWidget(Label(question, wraps=True), 1)
        row.addWidget(self.option)
        self.body.addLayout(row)
        self.body.addWidget(self.rolls)
        self.option.setVisible(bool(option))
        self.amount.textChanged.connect(self.resolve)
        self.option.toggled.connect(self.resolve)

    def begin(self) -> None:
        self.resolve()
        self.amount.setFocus()

    def action(self) -> Action | None:
        amount, ticked = self.amount.value, self.option.isChecked()
        return None if amount is None else lambda table: self._deed(table, amount, ticked)


def _to_each(
    chosen: Sequence[Portrait], deed: Callable[[Table, int, int, bool], None]
) -> Callable[[Table, int, bool], None]:
    def for_all(table: Table, amount: int, ticked: bool) -> None:
        for who in chosen:
            deed(table, who.id, amount, ticked)

    return for_all


def damage(desk: Desk, chosen: Sequence[Portrait]) -> AmountDialog:
    return AmountDialog(
        desk,
        _("Damage: {who}").format(who=names_text(chosen)),
        _("HP lost, past all armour")
        if chosen[0].health.unit == "hp"
        else _("levels lost, past armour and soak"),
        _to_each(
            chosen, lambda table, who, amount, ticked: combat.hurt(table, who, amount, nonlethal=ticked)
        ),
        title("nonlethal"),
    )


def healing(desk: Desk, chosen: Sequence[Portrait]) -> AmountDialog:
    return AmountDialog(
        desk,
        _("Healing: {who}").format(who=names_text(chosen)),
        _("HP regained") if chosen[0].health.unit == "hp" else _("levels regained"),
        _to_each(
            chosen, lambda table, who, amount, ticked: combat.heal(table, who, amount, temporary=ticked)
        ),
        title("temporary"),
    )


def experience(desk: Desk, who: Portrait) -> AmountDialog:
    party = queries.party(desk.campaign)

    def award(table: Table, amount: int, to_all: bool) -> None:
        for each in party if to_all else [who]:
            roster.award_xp(table, each.id, amount)

    heading = _("Experience: {who}").format(who=who.name)
    return AmountDialog(
        desk, heading, _("XP to add"), award, _("To each of the party") if who in party else ""
    )


def supplies(desk: Desk) -> AmountDialog:
    dialog = AmountDialog(
        desk,
        _("Medical supplies"),
        _("uses left; each try at dressing spends one"),
        lambda table, amount, _ticked: roster.set_supplies(table, amount),
    )
    dialog.amount.setText(str(desk.campaign.world.supplies))
    return dialog
