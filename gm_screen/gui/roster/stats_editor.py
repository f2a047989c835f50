"""A creature's derived stats, each with its breakdown and a box to override it."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.breakdowns import stat_text, sum_text
from gm_screen.text.i18n import _
from gm_screen.text.terms import title


class StatsEditor(QObject):
    changed = Signal()

    def __init__(self, grid: QGridLayout, view: CreatureView) -> None:
        super().__init__(grid)
        self.overrides: dict[str, NumberBox] = {}
        self.values: dict[str, Label] = {}
        self.breakdowns: dict[str, Label] = {}
        for row, key in enumerate(key for key, each in view.stats.items() if each.lowest is not None):
            name = title(key, view.rules.edition)
            self.values[key], self.breakdowns[key] = Label(role="strong"), Label(role="small", wraps=True)
            box = self.overrides[key] = NumberBox(_("{figure}, override").format(figure=name))
            box.setText(str(view.creature.sheet.overrides.get(key, "")))
            box.textChanged.connect(self.changed)
            names = pack(QVBoxLayout(), Label(name), self.breakdowns[key], gap=0)
            grid.addLayout(names, row, 0)
            grid.addWidget(self.values[key], row, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(box, row, 2)
        grid.setHorizontalSpacing(12)

    def display(self, view: CreatureView) -> None:
        for key, value in self.values.items():
            stat = view.stats[key]
            value.setText(stat_text(stat))
            self.breakdowns[key].setText(sum_text(stat.breakdown) if stat.breakdown.terms else "–")
