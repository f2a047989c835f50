"""Prepares an encounter."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
)

from gm_screen.domain import limits
from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.names import one_line
from gm_screen.domain.structs import replace
from gm_screen.gui.bestiary.monster_list import BestiaryList
from gm_screen.gui.combat.initiative_dialog import set_surprises
from gm_screen.gui.context import AppContext
from gm_screen.gui.forecast.view import ForecastSummary
from gm_screen.gui.widgets.buttons import ENTER_KEYS, KeyButton
from gm_screen.gui.widgets.labels import ElidedLabel, Label, clear_layout
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.services import queries
from gm_screen.services.combat import awards, encounters
from gm_screen.services.forecast.scenario import scenario_of
from gm_screen.text.awards import award_text
from gm_screen.text.i18n import _


class EncounterDialog(Dialog):
    def __init__(self, app: AppContext, known: Encounter | None = None) -> None:
        hint = _("Those with a later round arrive then, as reinforcements.")
        super().__init__(_("Encounter"), _("Save"), 1240, 680, hint)
        self.accept_button.set_keys("Ctrl+Enter")
        self._app, self._known = app, known or Encounter("")
        self.bands = list(self._known.bands)
        self._form = form = self.add_form("encounter_dialog")
        self.monsters = BestiaryList(app.campaign, queries.roster_patterns(app.campaign))
        form.get(QVBoxLayout, "list").addWidget(self.monsters)
        self.name, self.count = form.get(QLineEdit, "name"), form.get(QSpinBox, "count")
        self.surprised, self.together = form.get(QComboBox, "surprised"), form.get(QCheckBox, "together")
        self.notes, self.worth = form.get(QPlainTextEdit, "notes"), form.get(Label, "worth")
        self.notes.setPlainText(self._known.notes)
        self.first_focus = self.name
        self.name.setText(self._known.name)
        self.count.setMaximum(limits.COPIES)
        self.together.setChecked(self._known.together)
        set_surprises(self.surprised, self._known.surprised)
        self.forecast = ForecastSummary()
        note = _("With targets focused on the weakest. The Encounters page states the tactics in full.")
        self.forecast.column.addWidget(Label(note, "small", wraps=True))
        form.get(QVBoxLayout, "right_column").addWidget(self.forecast)
        self.surprised.currentIndexChanged.connect(self._forecast)
        self.together.toggled.connect(self._forecast)
        form.get(KeyButton, "add").clicked.connect(self._add)
        self.monsters.table.opened.connect(self._add)
        self.set_tab_order(self.name, self.monsters.search, self.count, form.get(KeyButton, "add"))
        self._list_groups()

    def _add(self) -> None:
        if pattern := self.monsters.current:
            self.count.interpretText()
            self._take(EncounterGroup(pattern.creature, self.count.value()))
            self.count.setValue(1)
            self._list_groups()
        self.monsters.search.start_search()

    def _take(self, new: EncounterGroup) -> None:
        """Add a monster. More of a kind join its row, unless that one is hidden, comes later or is full."""
        for place, group in enumerate(self.bands):
            same = group.pattern.name == new.pattern.name and group.pattern.sheet == new.pattern.sheet
            has_room = group.count + new.count <= limits.COPIES
            if same and has_room and not group.hidden and group.round == new.round:
                self.bands[place] = replace(group, count=group.count + new.count)
                return
        self.bands.append(new)

    def _list_groups(self) -> None:
        grid = self._form.get(QGridLayout, "bands")
        clear_layout(grid)
        self._form.get(Label, "no_bands").setVisible(not self.bands)
        for column, heading in enumerate((_("How many"), _("Round")) if self.bands else (), 1):
            grid.addWidget(Label(heading, "small"), 0, column)
        for place, group in enumerate(self.bands):
            count = self._spin(place, "count", group.count, limits.COPIES, _("How many"))
            arrives = self._spin(place, "round", group.round, limits.ROUNDS, _("Round"))
            hidden, remove = QCheckBox(_("Hidden")), KeyButton("×")
            hidden.setChecked(group.hidden)
            hidden.toggled.connect(partial(self._update_group, place, "hidden"))
            remove.setAccessibleName(_("Remove"))
            remove.clicked.connect(partial(self._remove, place))
            name = ElidedLabel(group.pattern.name, "strong")
            for column, widget in enumerate((name, count, arrives, hidden, remove)):
                grid.addWidget(widget, place + 1, column)
        self._forecast()

    def _encounter(self, name: str) -> Encounter:
        surprised, together = self.surprised.currentData(), self.together.isChecked()
        return Encounter(name, tuple(self.bands), surprised, together, self.notes.toPlainText())

    def _forecast(self) -> None:
        self.worth.display(award_text(awards.of_encounter(self._app.campaign, self._encounter(""))))
        self.forecast.set_scenario(lambda: scenario_of(self._app.campaign.state, self._encounter("")))

    def _spin(self, place: int, field: str, value: int, most: int, name: str) -> QSpinBox:
        spin = QSpinBox(minimum=1, maximum=most, value=value)
        spin.setAccessibleName(f"{name}, {self.bands[place].pattern.name}")
        spin.valueChanged.connect(partial(self._update_group, place, field))
        return spin

    def _update_group(self, place: int, field: str, value: Any) -> None:
        self.bands[place] = replace(self.bands[place], **{field: value})
        self._forecast()

    def _remove(self, place: int, checked: bool = False) -> None:
        del self.bands[place]
        self.monsters.search.setFocus()
        self._list_groups()

    def apply(self) -> None:
        encounter = self._encounter(self.name.text())
        self._app.do(lambda work: encounters.prepare(work, encounter, self._known.name))
        self._app.encounter_name = one_line(encounter.name)
        self._app.page_wanted.emit("encounters")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif self.monsters.search.hasFocus() or self.count.hasFocus():
            self._add()
        else:
            self.monsters.search.setFocus()
