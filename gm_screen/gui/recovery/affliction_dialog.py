"""The dialog that gives or ends a poison, a disease or a curse, and drains or restores a figure."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QListWidget, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.lasting_harm import LEVEL
from gm_screen.domain.messages import message
from gm_screen.gui.context import AppContext
from gm_screen.gui.recovery.patient_table import is_of_lane
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.pick_list import PickItem, PickList
from gm_screen.services.afflictions import by_hand, draining
from gm_screen.services.afflictions.by_hand import Known
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.prognosis import Lane, lanes_of
from gm_screen.services.working_copy import Action, WorkingCopy
from gm_screen.text.afflictions.lanes import lane_name
from gm_screen.text.afflictions.state import catalogue_text, kind_text
from gm_screen.text.creatures import names_text
from gm_screen.text.features.steps import creature_name
from gm_screen.text.i18n import _
from gm_screen.text.render import say
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name, capital, title


class Drain(Struct, frozen=True):
    of: str
    """An ability, `level`, `maximum` or `exhaustion`."""


Choice = Lane | Drain | Known
"""What the patient has already, a figure to drain, or an affliction to give."""


class AfflictionDialog(ActionDialog):
    def __init__(self, app: AppContext, chosen: Sequence[CreatureView]) -> None:
        super().__init__(app, _("Poison, disease or drain: {who}").format(who=names_text(chosen)), 1180, 560)
        self._chosen = chosen
        self.pick: PickList[Choice] = PickList(QListWidget(), _("Find a poison, disease, curse or ability"))
        self.pick.view.setAccessibleName(self.accessibleName())
        self.pick.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pick.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.name, self.effect = Label(role="title", wraps=True), Label(wraps=True)
        self.amount, self.dc = QSpinBox(minimum=1), NumberBox(_("Save DC"))
        self.permanent = QCheckBox(_("Permanent: only magic restores it"))
        self._labels: dict[QWidget, Label] = {self.amount: Label(_("How much")), self.dc: Label(_("Save DC"))}
        self.amount.setAccessibleName(_("How much"))
        fields = QHBoxLayout()
        for field, label in self._labels.items():
            pack(fields, label, field, gap=9)
        pack(fields, self.permanent).addStretch()
        left = pack(QVBoxLayout(), self.pick.search, self.pick.view)
        right = pack(QVBoxLayout(), self.name, self.effect, fields, (self.rolls, 1), gap=9)
        self.content.addLayout(pack(QHBoxLayout(), (left, 1), (right, 2), gap=20))
        self.set_tab_order(self.pick.search, self.amount, self.dc, self.permanent)

        self.pick.moved.connect(self._describe)
        for signal in (self.amount.valueChanged, self.dc.textChanged, self.permanent.toggled):
            signal.connect(self.resolve)

    def begin(self) -> None:
        self.pick.set_items(self._items())
        self.pick.search.setFocus()

    def _items(self) -> list[PickItem[Choice]]:
        rules, first = self.app.campaign.rules, self._chosen[0]
        borne = lanes_of(first.creature.state) if len(self._chosen) == 1 else ()
        items: list[PickItem[Choice]] = [
            PickItem(lane_name(each, rules), each, ticked=True) for each in borne
        ]
        items += (PickItem(title(f"damaged-{of}"), Drain(of)) for of in draining.drainable(rules))
        known: list[PickItem[Choice]] = []
        for each in by_hand.choices(self.app.campaign):
            name = capital(attack_name(each.name, rules.edition))
            owner = creature_name(each.owner, rules.edition)
            known.append(PickItem(f"{name} ({owner})" if owner else name, each, kind_text(each.kind)))
        return items + sorted(known, key=lambda item: ("(" in item.text, alphabetical(item.text)))

    def _describe(self) -> None:
        choice, patient, rules = self.pick.current, self._chosen[0], self.app.campaign.rules
        most, verb = 0, _("Give")
        if isinstance(choice, Lane):
            name, most, verb = (
                lane_name(choice, rules),
                choice.amount,
                _("Restore it") if choice.amount else _("Cure it"),
            )
            effect = next(
                (say(each.effect) for each in patient.status_entries if is_of_lane(each, choice)), ""
            )
        elif isinstance(choice, Drain):
            name, most = title(f"damaged-{choice.of}"), limits.BONUS
            effect = say(message(f"damaged-{'ability' if choice.of in ABILITIES else choice.of}-effect"))
        elif choice:
            name = capital(attack_name(choice.name, rules.edition))
            effect = _("As if the first save had failed: {effect}").format(
                effect=catalogue_text(choice.feature, rules)
            )
        else:
            name, effect = (
                "",
                _("Nothing has that name. Your own poisons and diseases are made in the editor."),
            )
        self.name.setText(name)
        self.effect.setText(effect)
        self.accept_button.setText(verb)
        with QSignalBlocker(self.amount), QSignalBlocker(self.dc), QSignalBlocker(self.permanent):
            self.amount.setMaximum(max(1, most))
            self.amount.setValue(most if isinstance(choice, Lane) else 1)
            self.dc.clear()
            self.permanent.setChecked(False)
        shown = {self.amount: most > 0, self.dc: isinstance(choice, Known) or choice == Drain(LEVEL)}
        for field, label in self._labels.items():
            field.setVisible(shown[field])
            label.setVisible(shown[field])
        self.permanent.setVisible(isinstance(choice, Drain))
        self.sheet.reset()
        self.resolve()

    def action(self) -> Action | None:
        choice, amount, dc = self.pick.current, self.amount.value(), self.dc.value
        permanent = self.permanent.isChecked()

        def play(work: WorkingCopy) -> None:
            for who in self._chosen:
                if isinstance(choice, Known):
                    by_hand.afflict(work, who.id, choice, dc)
                elif isinstance(choice, Drain):
                    draining.drain(work, who.id, choice.of, amount, permanent=permanent, dc=dc)
                elif choice and choice.amount:
                    draining.drain(
                        work, who.id, choice.id.partition("-")[2], -amount, permanent=choice.kind == "drain"
                    )
                elif choice:
                    work.begin("clear")
                    draining.clear(work, who.id, choice.id)

        return play if choice else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Lead Enter from the search to the amount, where there is one to give."""
        if event.key() in ENTER_KEYS and self.pick.search.hasFocus() and isinstance(self.pick.current, Drain):
            self.amount.setFocus()
            self.amount.selectAll()
        else:
            super().keyPressEvent(event)
