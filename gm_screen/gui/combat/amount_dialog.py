"""Dialogs that ask for one number: damage, healing, experience, supplies."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from gm_screen.gui.context import AppContext
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.services import queries
from gm_screen.services.combat import attacks
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import creatures
from gm_screen.services.working_copy import Action, WorkingCopy
from gm_screen.text.creatures import names_text
from gm_screen.text.i18n import _
from gm_screen.text.terms import title


class AmountDialog(ActionDialog):
    def __init__(
        self,
        app: AppContext,
        heading: str,
        question: str,
        callback: Callable[[WorkingCopy, int, bool], None],
        option: str = "",
    ) -> None:
        """`callback` gets the number, and whether the option is ticked."""
        super().__init__(app, heading, 760)
        self._deed = callback
        self.amount = NumberBox(question)
        self.amount.setFixedWidth(96)
        self.option = QCheckBox(option)
        row = pack(QHBoxLayout(), self.amount, (Label(question, wraps=True), 1), self.option, gap=12)
        self.content.addLayout(row)
        self.content.addWidget(self.rolls)
        self.option.setVisible(bool(option))
        self.amount.textChanged.connect(self.resolve)
        self.option.toggled.connect(self.resolve)

    def begin(self) -> None:
        self.resolve()
        self.amount.setFocus()

    def action(self) -> Action | None:
        amount, ticked = self.amount.value, self.option.isChecked()
        return None if amount is None else lambda work: self._deed(work, amount, ticked)


def _to_each(
    chosen: Sequence[CreatureView], callback: Callable[[WorkingCopy, int, int, bool], None]
) -> Callable[[WorkingCopy, int, bool], None]:
    def for_all(work: WorkingCopy, amount: int, ticked: bool) -> None:
        for who in chosen:
            callback(work, who.id, amount, ticked)

    return for_all


def damage(app: AppContext, chosen: Sequence[CreatureView]) -> AmountDialog:
    return AmountDialog(
        app,
        _("Damage: {who}").format(who=names_text(chosen)),
        _("HP lost, past all armour")
        if chosen[0].health.unit == "hp"
        else _("levels lost, past armour and soak"),
        _to_each(chosen, lambda work, who, amount, ticked: attacks.hurt(work, who, amount, nonlethal=ticked)),
        title("nonlethal"),
    )


def experience(app: AppContext, who: CreatureView) -> AmountDialog:
    party = queries.party(app.campaign)

    def award(work: WorkingCopy, amount: int, to_all: bool) -> None:
        for each in party if to_all else [who]:
            creatures.award_xp(work, each.id, amount)

    heading = _("Experience: {who}").format(who=who.name)
    return AmountDialog(
        app, heading, _("XP to add"), award, _("To each of the party") if who in party else ""
    )


def supplies(app: AppContext) -> AmountDialog:
    dialog = AmountDialog(
        app,
        _("Medical supplies"),
        _("uses left; each try at dressing spends one"),
        lambda work, amount, _ticked: creatures.set_supplies(work, amount),
    )
    dialog.amount.setText(str(app.campaign.state.supplies))
    return dialog
