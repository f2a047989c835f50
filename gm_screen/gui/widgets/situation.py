"""The switches of an attack. The rules preset them, and what the GM has touched stays so."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.numbers import whole_number
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.importers.attack_line import read_extra
from gm_screen.rules import Rules
from gm_screen.rules.requests import COVERS, Blow
from gm_screen.text.catalogue import _
from gm_screen.text.terms import title


class Situation(QWidget):
    switched = Signal()
    typed = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._touched: dict[str, bool] = {}
        self.switches = {name: QCheckBox(title(name), self) for name in rules.all_switches}
        self.cover = QComboBox(self)
        self.cover.setAccessibleName(title("cover"))
        self.cover.addItem(_("No cover"), "")
        for cover in COVERS:
            self.cover.addItem(title(cover), cover)
        self.cover.currentIndexChanged.connect(self.switched)
        self.bonus = self._field(_("Bonus, as −2"))
        self.extra = self._field(_("Extra damage, as 2d6 fire"))
        flow, fields, column = FlowLayout(2), QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(flow)
        column.addLayout(fields)
        for name, switch in self.switches.items():
            switch.clicked.connect(partial(self._touch, name))
            flow.addWidget(switch)
        for field in (self.cover, self.bonus, self.extra):
            fields.addWidget(field)
        fields.addStretch()

    def _field(self, purpose: str) -> QLineEdit:
        field = QLineEdit(self)
        field.setPlaceholderText(purpose)
        field.setAccessibleName(purpose)
        field.setFixedWidth(field.fontMetrics().horizontalAdvance(purpose) + 24)
        field.textChanged.connect(self.typed)
        return field

    def _touch(self, name: str, checked: bool = False) -> None:
        self._touched[name] = self.switches[name].isChecked()
        self.switched.emit()

    def offer(self, presets: Mapping[str, bool]) -> None:
        self._touched = {name: on for name, on in self._touched.items() if name in presets}
        for name, switch in self.switches.items():
            switch.setVisible(name in presets)
            switch.setChecked(self._touched.get(name, presets.get(name, False)))

    def blow(self, attack: int, aims: tuple[str, ...]) -> Blow:
        bonus, extra = self.bonus.text().strip(), self.extra.text().strip()
        return Blow(
            attack,
            aims,
            dict(self._touched),
            self.cover.currentData(),
            whole_number(bonus, -limits.BONUS, limits.BONUS) if bonus.strip("+-−") else 0,
            (read_extra(extra),) if extra else (),
        )
