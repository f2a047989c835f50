"""Gives a condition or an injury, clears one that is there, or makes one of the GM's own."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QVBoxLayout, QWidget

from gm_screen.domain.conditions import OWN, Until
from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.context import AppContext
from gm_screen.gui.recovery.affliction_dialog import AfflictionDialog
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.combo import set_creatures, set_items
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.pick_list import PickItem, PickList
from gm_screen.services import queries
from gm_screen.services.combat import conditions
from gm_screen.services.combat.conditions import AS_USUAL, Duration
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.prognosis import lanes_of
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.text.creatures import names_text
from gm_screen.text.i18n import N_, _
from gm_screen.text.numbers import dice_text
from gm_screen.text.render import say
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import title

_NEW = OWN
_ENDS = {
    "": N_("it is cleared, or runs out"),
    "start": N_("the start of a turn"),
    "end": N_("the end of a turn"),
    "rest": N_("a rest"),
    "cleared": N_("it is cleared"),
}


class ConditionDialog(Dialog):
    def __init__(self, app: AppContext, chosen: Sequence[CreatureView]) -> None:
        hint = _("Type a few letters, or a new name for a condition of your own. Tab leads on.")
        super().__init__(_("Conditions: {who}").format(who=names_text(chosen)), _("Give"), 780, 520, hint)
        self._app, self._chosen = app, chosen
        self._present = {each.id: each for who in chosen for each in who.status_entries if each.removable}
        self._form = form = self.add_form("condition_dialog")
        self.pick: PickList[str] = PickList(form.get(QListWidget, "list"), _("Find a condition or injury"))
        form.get(QVBoxLayout, "search").addWidget(self.pick.search)
        self.rounds, self.permanent = form.get(NumberBox, "rounds"), form.get(QCheckBox, "permanent")
        self.until, self.whose = form.get(QComboBox, "until"), form.get(QComboBox, "whose")
        self.adds = {target: form.get(QLineEdit, target) for target in conditions.OWN_TARGETS}
        self.forget_button = form.get(KeyButton, "forget")
        set_items(self.until, ((_(text), until) for until, text in _ENDS.items()))
        fight = app.campaign.state.fight
        set_creatures(
            self.whose, queries.combatants(app.campaign), fight.active_id if fight else chosen[0].id
        )
        self.set_tab_order(
            self.pick.search, *self.adds.values(), self.rounds, self.until, self.whose, self.permanent
        )

        self.lasting_button = KeyButton(_("Poison, disease or drain…"))
        self.buttons.addWidget(self.lasting_button)
        self.lasting_button.clicked.connect(self._go_to_afflictions)
        self.pick.moved.connect(self._describe)
        self.pick.view.itemDoubleClicked.connect(self.accept)
        self.forget_button.clicked.connect(self._forget)
        for signal in (self.rounds.textChanged, self.permanent.toggled, self.until.currentIndexChanged):
            signal.connect(self._update_controls)

    def begin(self) -> None:
        self._known = {
            each.id: each for each in queries.afflictions(self._app.campaign, self._chosen[0])
        } | self._present
        ranked = sorted(
            self._known.values(),
            key=lambda each: (
                each.id not in self._present,
                each.id in BODY_PARTS,
                alphabetical(title(each.id)),
            ),
        )
        choices = [
            PickItem(
                title(each.id), each.id, say(each.detail) if each.detail else "", each.id in self._present
            )
            for each in ranked
        ]
        self.pick.set_items([*choices, PickItem(_("A new one of your own"), _NEW, always=True)])
        self.pick.search.setFocus()

    def _go_to_afflictions(self) -> None:
        self.next_dialog = AfflictionDialog(self._app, self._chosen)
        self.closed.emit()

    def _is_lasting(self) -> bool:
        """Whether the choice is an affliction or a lasting harm, which this dialog can only end."""
        return any(
            lane.id == self.pick.current for who in self._chosen for lane in lanes_of(who.creature.state)
        )

    def _describe(self) -> None:
        name = self.pick.current or _NEW
        own = self._app.campaign.state.boons.get(name.removeprefix(OWN)) if name.startswith(OWN) else None
        making = _("Give it the name typed above, and a number or a die for whatever it changes.")
        self._form.get(Label, "name").setText(self.pick.search.text() if name == _NEW else title(name))
        self._form.get(Label, "effect").setText(making if name == _NEW else say(self._known[name].effect))
        self._form.get(QWidget, "own").setVisible(name == _NEW or own is not None)
        self.forget_button.setVisible(own is not None)
        if name != _NEW:
            adds = {each.on: each.value for each in own.modifiers} if own else {}
            for target, field in self.adds.items():
                field.setText(dice_text(adds.get(target, "")))
        self._form.get(QWidget, "lasting").setVisible(name not in BODY_PARTS and not self._is_lasting())
        self.permanent.setVisible(name in BODY_PARTS)
        self._update_controls()

    def _duration(self) -> Duration:
        if self.pick.current in BODY_PARTS:
            return AS_USUAL
        if self.rounds.value is not None or not self.until.currentData():
            return Duration(self.rounds.value)
        until = Until(self.until.currentData())
        return Duration(None, until, None if until is Until.REST else self.whose.currentData())

    def _clears(self) -> bool:
        """With nothing new to say of a condition that all of them bear, Enter takes it off."""
        name = self.pick.current
        on_all = all(
            any(each.id == name and each.removable for each in who.status_entries) for who in self._chosen
        )
        return self._is_lasting() or (
            on_all
            and self._duration() == AS_USUAL
            and not (name in BODY_PARTS and self.permanent.isChecked())
        )

    def _update_controls(self) -> None:
        self.until.setEnabled(self.rounds.value is None)
        self.whose.setEnabled(self._duration().until_id is not None)
        self.accept_button.setText(_("Clear") if self._clears() else _("Give"))

    def _forget(self) -> None:
        name = self.pick.current or ""
        self._app.perform(lambda work: conditions.forget(work, name))
        self.begin()

    def _own_effect(self) -> Effect | None:
        """None where there is no condition of the GM's to make or change."""
        if self._form.get(QWidget, "own").isHidden():
            return None
        effect = conditions.own_effect(
            {target: Dice.parse(field.text()) for target, field in self.adds.items() if field.text().strip()}
        )
        known = self._app.campaign.state.boons.get((self.pick.current or "").removeprefix(OWN))
        return None if effect == known else effect

    def apply(self) -> None:
        name, duration, effect = self.pick.current or _NEW, self._duration(), self._own_effect()
        clears = self._clears() and effect is None

        def action(work: WorkingCopy) -> None:
            work.begin("clear" if clears else "condition")
            given = name
            if effect is not None:
                given = conditions.define(work, name.removeprefix(OWN) or self.pick.search.text(), effect)
            for who in self._chosen:
                if clears:
                    if any(each.id == given for each in who.status_entries):
                        conditions.clear(work, who.id, given)
                else:
                    conditions.afflict(
                        work,
                        who.id,
                        given,
                        duration,
                        permanent=given in BODY_PARTS and self.permanent.isChecked(),
                    )

        self._app.campaign.perform(action, TypedDice(self._app.random))
