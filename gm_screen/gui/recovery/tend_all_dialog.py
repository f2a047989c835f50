"""The dialog that dresses or cares for the whole party: who treats whom, and with what supplies."""

from collections.abc import Iterator
from random import Random

from PySide6.QtWidgets import QComboBox, QGridLayout

from gm_screen.domain.messages import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.context import AppContext
from gm_screen.gui.recovery.treatment_dialog import TREATMENTS
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.health_bar import HealthStrip
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.gui.widgets.labels import ElidedLabel, Label, restyle
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services import queries
from gm_screen.services.combat import odds
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import Action, WorkingCopy
from gm_screen.text import recovery
from gm_screen.text.creatures import healer_text, names_text
from gm_screen.text.i18n import _
from gm_screen.text.odds import percent
from gm_screen.text.render import say


class TendAllDialog(ActionDialog):
    def __init__(self, app: AppContext) -> None:
        campaign = app.campaign
        self._treatment = campaign.rules.round_of_care
        super().__init__(app, _(TREATMENTS[self._treatment]), 1040)
        trial = WorkingCopy(campaign.state, TypedDice(Random(0)))
        due = [campaign.view(each.creature.id) for each in medicine.due_for(trial, self._treatment)]
        try:
            proposed = medicine.tend_everyone(trial, self._treatment)
        except Refusal:
            proposed = {}
        self.healers: dict[int, QComboBox] = {}
        self._chances: dict[int, Label] = {}
        self._grid, people = QGridLayout(), ScrollArea()
        self._grid.setHorizontalSpacing(14)
        titles = {_("Patient"): 3, "": 4, _("Next step"): 8, _("Healer"): 0, _("Chance"): 0}
        for column, (text, share) in enumerate(titles.items()):
            self._grid.addWidget(Label(text, "section"), 0, column)
            self._grid.setColumnStretch(column, share)
        for patient in due:
            self._add_row(patient, proposed.get(patient.id, 0))
        people.column.addLayout(self._grid)
        self.supplies, self.odds_work = Label(), IdleWork(self)
        failing = names_text([each for each in recovery.hurt_of_party(campaign) if each.actor.is_failing])
        first_aid = Label(role="error")
        pack(self.content, people, first_aid, self.supplies, self.rolls)
        first_aid.display(failing and _("First aid must come first: {names}.").format(names=failing))
        people.setVisible(bool(due))
        self.closed.connect(self.odds_work.stop)
        self._show_plan()

    def _add_row(self, patient: CreatureView, healer_id: int) -> None:
        health, box, need = HealthStrip(), QComboBox(), patient.recovery_estimate.need
        health.display(patient.own_health)
        allies = (
            each
            for each in queries.healers(self.app.campaign, patient)
            if each.creature.side == patient.creature.side
        )
        set_items(box, [*((healer_text(each), each.id) for each in allies), (_("Nobody"), 0)], healer_id)
        box.setAccessibleName(", ".join((_("Healer"), patient.name)))
        box.currentIndexChanged.connect(self._choose_again)
        self.healers[patient.id], self._chances[patient.id] = box, Label(role="strong")
        step = Label(f"{say(need.title)}. {say(need.gain)}" if need else "", wraps=True)
        cells = (ElidedLabel(patient.name, "strong"), health, step, box, self._chances[patient.id])
        for column, cell in enumerate(cells):
            self._grid.addWidget(cell, len(self.healers), column)

    @property
    def _chosen(self) -> dict[int, int]:
        return {patient: box.currentData() for patient, box in self.healers.items() if box.currentData()}

    def _choose_again(self) -> None:
        self._show_plan()
        self.resolve()

    def _show_plan(self) -> None:
        left, wanted = self.app.campaign.state.supplies, len(self._chosen)
        text = _("Medical supplies: {n} in stock, and this takes {wanted}.").format(n=left, wanted=wanted)
        is_short = left < len(self.healers)
        text += (" " + _("They will not go round: choose who goes without.")) * (is_short and left > 0)
        self.supplies.display(text * (self.app.campaign.rules.counts_supplies and bool(self.healers)))
        restyle(self.supplies, "role", "warning" if is_short else "muted")
        self.odds_work.start(self._show_chances())

    def _show_chances(self) -> Iterator[None]:
        for patient_id, label in self._chances.items():
            try:
                chance = (
                    odds.of_check(self.app.campaign, self._tending({patient_id: self._chosen[patient_id]}))
                    if patient_id in self._chosen
                    else None
                )
            except Refusal:
                chance = None
            label.setText("" if chance is None else percent(chance))
            yield

    def _tending(self, healers: dict[int, int]) -> Action:
        return lambda work: medicine.tend_everyone(work, self._treatment, healers)

    def action(self) -> Action:
        return self._tending(self._chosen)
