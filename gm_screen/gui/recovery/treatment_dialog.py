"""The dialog for first aid, dressing and care."""

from collections.abc import Iterator

from PySide6.QtWidgets import QComboBox

from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.combo import set_creatures, set_items
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.services import queries
from gm_screen.services.combat import odds
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import Action
from gm_screen.text.creatures import healer_text
from gm_screen.text.i18n import N_, _
from gm_screen.text.odds import check_text

TREATMENTS = {"stabilise": N_("First aid"), "dress": N_("Dress wounds"), "treat": N_("Give care")}


class TreatmentDialog(ActionDialog):
    def __init__(self, app: AppContext, treatment: str, patient: CreatureView) -> None:
        super().__init__(app, _(TREATMENTS[treatment]), 940)
        self._treatment = treatment
        form = self.add_form("treatment_dialog", 0)
        self.chance, self.odds_work = Label(role="strong"), IdleWork(self)
        self._chance_is_for: object = None
        self.closed.connect(self.odds_work.stop)
        pack(self.content, self.chance, self.rolls)
        self.patient, self.healer = form.get(QComboBox, "patient"), form.get(QComboBox, "healer")
        others = (each for each in queries.present(app.campaign) if each.id != patient.id)
        set_creatures(self.patient, [patient, *others], patient.id)
        self._list_healers()
        self.patient.currentIndexChanged.connect(self._list_healers)
        for box in (self.patient, self.healer):
            box.currentIndexChanged.connect(self.resolve)

    def _list_healers(self) -> None:
        campaign = self.app.campaign
        healers = queries.healers(campaign, campaign.view(self.patient.currentData()))
        set_items(self.healer, ((healer_text(each), each.id) for each in healers))

    def resolve(self) -> None:
        super().resolve()
        # Typing a roll changes neither, and so does not work the chance out again.
        asked = self.patient.currentData(), self.healer.currentData()
        if asked != self._chance_is_for:
            self._chance_is_for = asked
            self.odds_work.start(self._show_chance())

    def _show_chance(self) -> Iterator[None]:
        try:
            chance = odds.of_check(self.app.campaign, self.action())
        except Refusal:
            chance = None
        self.chance.setText("" if chance is None else check_text(chance))
        yield

    def action(self) -> Action:
        patient, healer = self.patient.currentData(), self.healer.currentData()
        # With nobody able, the patient stands in, and the refusal says why that will not do.
        healer = patient if healer is None else healer
        return lambda work: medicine.TREATMENTS[self._treatment](work, patient, healer)
