"""Who rests, who cares for whom, and who casts how many cures a day."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.rest_plan import Cures, RestPlan
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import ElidedLabel, Label
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.text import creatures
from gm_screen.text.i18n import _


@dataclass(frozen=True, slots=True)
class Person:
    rests: QCheckBox
    carer: QComboBox
    cures: QSpinBox
    slot: QSpinBox


class RestPlanTable(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, party: Sequence[CreatureView], *, resting: bool) -> None:
        super().__init__()
        self._campaign = campaign
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setColumnStretch(0, 1)
        titles = (_("Rests"), _("Cared for by"), _("Casts cures\na day"), _("Spell level"))
        for column, title in enumerate(titles, 1):
            grid.addWidget(Label(title if resting or column > 1 else "", "small"), 0, column)
        self.people = {each.id: self._person(each) for each in party}
        for row, (view, person) in enumerate(zip(party, self.people.values(), strict=True), 1):
            names = QVBoxLayout()
            names.setSpacing(0)
            names.addWidget(ElidedLabel(view.name, "strong"))
            names.addWidget(ElidedLabel(creatures.health_text(view.own_health), "small"))
            grid.addLayout(names, row, 0)
            for column, (field, title) in enumerate(
                zip((person.rests, person.carer, person.cures, person.slot), titles, strict=True), 1
            ):
                field.setAccessibleName(f"{' '.join(title.split())}, {view.name}")
                grid.addWidget(
                    field, row, column, Qt.AlignmentFlag.AlignHCenter if column == 1 else Qt.AlignmentFlag(0)
                )
            person.rests.setVisible(resting)
            person.carer.setVisible(view.is_patient)
        self._non_casters = [
            person
            for view, person in zip(party, self.people.values(), strict=True)
            if not (view.actor.casts_cures or person.cures.value())
        ]
        self.wands = QCheckBox(_("Others cast cures too, as from a wand"))
        grid.addWidget(self.wands, len(party) + 1, 0, 1, len(titles) + 1)
        self.wands.setVisible(bool(self._non_casters))
        self.wands.toggled.connect(self._show_all_cures)
        self._show_all_cures(False)

    def _show_all_cures(self, offered: bool) -> None:
        for person in self._non_casters:
            person.cures.setVisible(offered)
            person.slot.setVisible(offered)
            if not offered:
                person.cures.setValue(0)

    def _person(self, view: CreatureView) -> Person:
        planned, slots = self._campaign.state.regimen, self._campaign.rules.cure_slots
        cures = next((each for each in planned.cures if each.healer_id == view.id), Cures(view.id, 0))
        person = Person(
            QCheckBox(),
            QComboBox(),
            QSpinBox(maximum=limits.CURES),
            QSpinBox(minimum=slots[0], maximum=slots[-1]),
        )
        person.rests.setChecked(view.id not in planned.active)
        healers = [
            each
            for each in queries.healers(self._campaign, view, at_rest=True)
            if each.creature.side == view.creature.side
        ]
        choices = [*((creatures.healer_text(each), each.id) for each in healers), (_("Nobody"), 0)]
        set_items(person.carer, choices, view.creature.state.carer_id or planned.carers.get(view.id))
        person.carer.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        person.carer.setMinimumContentsLength(12)
        person.cures.setValue(cures.count)
        person.slot.setValue(cures.slot)
        for signal in (
            person.rests.toggled,
            person.carer.currentIndexChanged,
            person.cures.valueChanged,
            person.slot.valueChanged,
        ):
            signal.connect(self.changed)
        return person

    @property
    def rest_plan(self) -> RestPlan:
        people = self.people.items()
        return RestPlan(
            tuple(who for who, each in people if not each.rests.isChecked()),
            {who: each.carer.currentData() for who, each in people if not each.carer.isHidden()},
            tuple(
                Cures(who, each.cures.value(), each.slot.value())
                for who, each in people
                if each.cures.value()
            ),
        )
