"""The dialog for first aid, dressing, care and magical healing."""

from collections.abc import Iterator

from PySide6.QtWidgets import QComboBox, QSpinBox

from gm_screen.domain import limits
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.combo import set_creatures, set_items
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.rules.requests import HealingRequest
from gm_screen.services import queries
from gm_screen.services.combat import odds
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import Action
from gm_screen.text.creatures import healer_text
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.numbers import dice_text
from gm_screen.text.odds import check_text, cure_text

TREATMENTS = {
    "stabilise": N_("First aid"),
    "dress": N_("Dress wounds"),
    "treat": N_("Give care"),
    "cure": N_("Cure by magic"),
}
_REMEDIES = {
    "spell": N_("Cure Wounds"),
    "dice": N_("Potion or other healing"),
    "hands": N_("Lay on Hands"),
    "temporary": N_("Temporary health"),
}


class TreatmentDialog(ActionDialog):
    def __init__(self, app: AppContext, treatment: str, patient: CreatureView) -> None:
        super().__init__(app, _(TREATMENTS[treatment]), 940)
        self._treatment = treatment
        self._form = form = self.add_form("treatment_dialog", 0)
        self.chance, self.odds_work = Label(role="strong"), IdleWork(self)
        self._chance_is_for: object = None
        self.closed.connect(self.odds_work.stop)
        pack(self.content, self.chance, self.rolls)
        self.patient, self.healer = form.get(QComboBox, "patient"), form.get(QComboBox, "healer")
        self.remedy = form.get(QComboBox, "remedy")
        self.amount, self.dice = form.get(QSpinBox, "amount"), form.get(QComboBox, "dice")
        self._potions = {
            f"{each.name(language())} ({dice_text(each.dice)})": each.dice
            for each in app.campaign.rules.edition.potions.values()
        }
        set_items(self.dice, self._potions.items())
        others = (each for each in queries.present(app.campaign) if each.id != patient.id)
        set_creatures(self.patient, [patient, *others], patient.id)
        set_items(self.remedy, ((_(_REMEDIES[kind]), kind) for kind in app.campaign.rules.remedies))
        self._list_healers()
        self._show_fields()
        self.patient.currentIndexChanged.connect(self._list_healers)
        self.remedy.currentIndexChanged.connect(self._show_fields)
        for box in (self.patient, self.healer, self.remedy):
            box.currentIndexChanged.connect(self.resolve)
        self.amount.valueChanged.connect(self.resolve)
        self.dice.currentTextChanged.connect(self.resolve)

    def _list_healers(self) -> None:
        campaign = self.app.campaign
        healers = queries.healers(campaign, campaign.view(self.patient.currentData()))
        by_magic = self._treatment == "cure"
        set_items(self.healer, ((each.name if by_magic else healer_text(each), each.id) for each in healers))

    def _show_fields(self) -> None:
        kind = self.remedy.currentData() if self._treatment == "cure" else ""
        has_amount, has_dice = kind in ("spell", "hands"), kind in ("dice", "temporary")
        for field, visible in ((self.remedy, bool(kind)), (self.amount, has_amount), (self.dice, has_dice)):
            field.setVisible(visible)
            self._form.get(Label, f"{field.objectName()}_label").setVisible(visible)
        slots = self.app.campaign.rules.cure_slots
        self._form.get(Label, "amount_label").setText(_("Dice") if kind == "hands" else _("Spell level"))
        self.amount.setRange(*((1, limits.DICE) if kind == "hands" else (slots[0], slots[-1])))
        self.amount.setValue(1)

    def resolve(self) -> None:
        super().resolve()
        # Typing a roll changes none of these, and so does not work the chance out again.
        boxes = (self.patient, self.healer, self.remedy)
        asked = (*(box.currentData() for box in boxes), self.amount.value(), self.dice.currentText())
        if asked != self._chance_is_for:
            self._chance_is_for = asked
            self.odds_work.start(self._show_chance())

    def _show_chance(self) -> Iterator[None]:
        campaign = self.app.campaign
        try:
            if self._treatment != "cure":
                chance = odds.of_check(campaign, self.action())
                text = "" if chance is None else check_text(chance)
            elif self.remedy.currentData() == "temporary":
                text = ""
            else:
                text = cure_text(odds.of_cure(campaign, self.action(), self.patient.currentData()))
        except Refusal:
            text = ""
        self.chance.setText(text)
        yield

    def action(self) -> Action:
        patient, healer = self.patient.currentData(), self.healer.currentData()
        # With nobody able, the patient stands in, and the refusal says why that will not do.
        healer = patient if healer is None else healer
        if self._treatment != "cure":
            return lambda work: medicine.TREATMENTS[self._treatment](work, patient, healer)
        typed = self.dice.currentText()
        dice = Dice() if self.dice.isHidden() else Dice.parse(self._potions.get(typed, typed))
        request = HealingRequest(self.remedy.currentData(), self.amount.value(), dice)
        return lambda work: medicine.cure(work, patient, healer, request)
