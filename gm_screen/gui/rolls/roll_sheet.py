"""Rolls one below another, each with its breakdown."""

from random import Random

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from gm_screen.gui.rolls import roll_row
from gm_screen.gui.rolls.roll_board import RollBoard, Shown
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import BOX_WIDTH
from gm_screen.rules import Rules
from gm_screen.services.campaign import Report
from gm_screen.text.i18n import _

# Playing out a dying dragon takes hundreds of rolls; the last ones are those that decide.
_MOST_ROWS = 30


class RollSheet(RollBoard):
    def __init__(self, random: Random, rules: Rules) -> None:
        super().__init__(random, rules)
        titles = QHBoxLayout()
        titles.setContentsMargins(roll_row.MARGIN + px(roll_row.NAME_WIDTH) + roll_row.GAP, 0, 0, 3)
        total = Label(_("Total"), "section")
        total.setFixedWidth(px(BOX_WIDTH) + roll_row.GAP + px(roll_row.VERDICT_WIDTH))
        titles.addWidget(Label(_("What the dice show"), "section"), 1)
        titles.addWidget(total)
        self._column = pack(QVBoxLayout(self), titles, margins=(0, 0, 0, 0), gap=0)

    def visible_rolls(self, made: Shown) -> Shown:
        return made[-_MOST_ROWS:]

    def arrange(self, report: Report) -> None:
        for place, row in enumerate(self.rows, 1):
            if self._column.indexOf(row) != place:
                self._column.insertWidget(place, row)
                row.show()
        self.setVisible(bool(self.rows))
