"""The switches of an attack. The rules preset them, and what the GM has touched stays so."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.numbers import whole_number
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.labels import tip
from gm_screen.importers.notation.attack_line import read_extra
from gm_screen.rules import Rules
from gm_screen.rules.requests import COVERS, MANOEUVRES, AttackRequest
from gm_screen.text.i18n import _
from gm_screen.text.terms import title

SWITCH_KEYS = {
    "sneak": "S",
    "flanking": "F",
    "advantage": "U",
    "disadvantage": "D",
    "smite": "G",
    "shield-spell": "B",
}


class AttackOptions(QWidget):
    switched = Signal()
    typed = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        self._touched: dict[str, bool] = {}
        self.switches = {name: QCheckBox(title(name), self) for name in rules.all_switches}
        self.manoeuvre = self._choice(_("Kind of attack"), _("Plain attack"), MANOEUVRES)
        self.cover = self._choice(title("cover"), _("No cover"), COVERS)
        self.bonus = self._field(_("Bonus, as −2"))
        self.extra = self._field(_("Extra damage, as 2d6 fire"))
        self.slot = QSpinBox(self, minimum=1, maximum=limits.SLOT, prefix=_("Spell level") + " ")
        self.slot.setAccessibleName(_("Spell level"))
        self.slot.valueChanged.connect(self.typed)
        boxes, fields, column = FlowLayout(2), FlowLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(boxes)
        column.addLayout(fields)
        for name, switch in self.switches.items():
            switch.clicked.connect(partial(self._touch, name))
            switch.setToolTip(tip(SWITCH_KEYS.get(name, "")))
            boxes.addWidget(switch)
        for field in (self.manoeuvre, self.cover, self.bonus, self.extra, self.slot):
            fields.addWidget(field)

    def _choice(self, name: str, none: str, options: tuple[str, ...]) -> QComboBox:
        box = QComboBox(self)
        box.setAccessibleName(name)
        set_items(box, [(none, ""), *((title(each), each) for each in options)])
        box.currentIndexChanged.connect(self.typed)
        return box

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

    def preset(self, name: str) -> None:
        self._touched[name] = True

    def toggle(self, name: str) -> None:
        if name in self.switches and not self.switches[name].isHidden():
            self.switches[name].click()

    def forget(self, *names: str) -> None:
        self._touched = {name: on for name, on in self._touched.items() if name not in names}

    def set_presets(self, presets: Mapping[str, bool]) -> None:
        self.forget(*(name for name in self._touched if name not in presets))
        for name, switch in self.switches.items():
            switch.setVisible(name in presets)
            switch.setChecked(self._touched.get(name, presets.get(name, False)))
        self.slot.setVisible(any(map(self._touched.get, self._rules.slot_switches)))

    def request(self, attack: int, aims: tuple[str, ...], iterative: int) -> AttackRequest:
        bonus, extra = self.bonus.text().strip(), self.extra.text().strip()
        return AttackRequest(
            attack,
            aims,
            dict(self._touched),
            self.cover.currentData(),
            whole_number(bonus, -limits.BONUS, limits.BONUS) if bonus.strip("+-−") else 0,
            (read_extra(extra),) if extra else (),
            self.manoeuvre.currentData(),
            iterative,
            self.slot.value(),
        )
