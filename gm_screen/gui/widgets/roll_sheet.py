"""The rolls of an action, in the order of speech at the table. Enter leads from each to the next."""

from collections.abc import Collection
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gm_screen.domain.rolls import Answer, Kind, Roll, Step, TableDice
from gm_screen.gui.widgets import roll_row
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.roll_row import RollRow
from gm_screen.services.campaign import Report
from gm_screen.text.catalogue import _

# Playing out a dying dragon takes hundreds of rolls; the last ones are those that decide.
_MOST_ROWS = 30


class _SheetDice(TableDice):
    """Notes the roll asked for last, which is the one at fault when a typed value is refused."""

    last: Roll | None = None
    rolls_the_rest = False

    def answer(self, roll: Roll) -> Answer:
        self.last = roll
        if self.rolls_the_rest:
            self.release(roll)
        return super().answer(roll)


class RollSheet(QWidget):
    changed = Signal()
    """The action must be resolved again, and shown."""
    passed = Signal()
    """The last roll has been left behind."""
    moved_to = Signal(QWidget)

    def __init__(self, random: Random, called_totals: Collection[str]) -> None:
        super().__init__()
        self._random, self._called_totals = random, called_totals
        self.dice = _SheetDice(random)
        self.rows: list[RollRow] = []
        self._waiting: Roll | None = None
        self._stuck = False
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(self._titles())

    def _titles(self) -> QHBoxLayout:
        titles = QHBoxLayout()
        titles.setContentsMargins(roll_row.MARGIN + roll_row.NAME_WIDTH + roll_row.GAP, 0, 0, 3)
        total = Label(_("Total"), "section")
        total.setFixedWidth(58 + roll_row.GAP + roll_row.VERDICT_WIDTH)
        titles.addWidget(Label(_("What the dice show"), "section"), 1)
        titles.addWidget(total)
        return titles

    def start_afresh(self) -> None:
        self.dice = _SheetDice(self._random)
        self._keep_rows([])

    def display(self, report: Report) -> None:
        shown: list[tuple[Roll, Step | None]] = [
            (step.roll, step) for step in report.steps if step.roll.dice.groups and step.roll.dice.count
        ]
        del shown[:-_MOST_ROWS]
        at_fault = self.dice.last if report.refusal and self.dice.last else None
        at_fault = at_fault if at_fault and at_fault.key in self.dice.typed else None
        if (unmade := report.waiting or at_fault) and all(roll.key != unmade.key for roll, _step in shown):
            shown.append((unmade, None))
        self._waiting, self._stuck, self.dice.last = report.waiting, report.refusal is not None, None

        known = {row.roll.key: row for row in self.rows}
        self._keep_rows([known.get(roll.key) or self._new_row(roll) for roll, _step in shown])
        for row, (roll, step) in zip(self.rows, shown, strict=True):
            row.display(roll, step, wrong=at_fault is not None and roll.key == at_fault.key)
        if not any(box.hasFocus() for box in self.boxes):
            self.ask(self.rows[-1] if report.waiting else None)
        self.setVisible(bool(shown))

    def _new_row(self, roll: Roll) -> RollRow:
        row = RollRow(roll, called_as_total=roll.name in self._called_totals)
        row.recall(self.dice.typed.get(roll.key, Answer()))
        row.edited.connect(lambda: self._take_answer(row))
        row.chosen.connect(lambda: self._go_on_from(row))
        for box in (row.die, row.total):
            box.installEventFilter(self)
        return row

    def _keep_rows(self, rows: list[RollRow]) -> None:
        for row in self.rows:
            if row not in rows:
                self._column.removeWidget(row)
                row.hide()
                row.deleteLater()
        for place, row in enumerate(rows, 1):
            if self._column.indexOf(row) != place:
                self._column.insertWidget(place, row)
                row.show()
        self.rows = rows

    @property
    def boxes(self) -> list[QWidget]:
        return [box for row in self.rows for box in (row.die, row.total)]

    def _take_answer(self, row: RollRow) -> None:
        if (answer := row.answer) is None:
            self.dice.typed.pop(row.roll.key, None)
        else:
            self.dice.typed[row.roll.key] = answer
        self.changed.emit()

    def roll_the_rest(self) -> None:
        self.dice.rolls_the_rest = True
        self.changed.emit()
        self.dice.rolls_the_rest = False
        self.passed.emit()

    def focus_what_is_awaited(self) -> None:
        if self._waiting is not None:
            self.rows[-1].first_box.setFocus()
        else:
            self.passed.emit()

    def _go_on_from(self, row: RollRow) -> None:
        if self._waiting is not None and self._waiting.key == row.roll.key:
            self.dice.release(row.roll)
            self.changed.emit()
        later = self.rows[self.rows.index(row) + 1 :]
        # A GM who types the program's own rolls is taken through all of them.
        types_all = row.answer is not None and not row.roll.own_dice and row.roll.kind is not Kind.CHOICE
        stops = (each for each in later if types_all or each.roll.own_dice or each.roll.kind is Kind.CHOICE)
        if (stop := next(stops, None)) is not None:
            stop.first_box.setFocus()
        elif not self._stuck:
            self.passed.emit()

    def _on_key(self, row: RollRow, box: QObject, event: QKeyEvent) -> bool:
        key, place = event.key(), self.rows.index(row)
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            return False
        if key in ENTER_KEYS:
            self._go_on_from(row)
        elif key == Qt.Key.Key_Up:
            self.rows[max(0, place - 1)].first_box.setFocus()
        elif key == Qt.Key.Key_Down and row is self.rows[-1]:
            if not self._stuck:
                self.focus_what_is_awaited()
        elif key == Qt.Key.Key_Down:
            self.rows[place + 1].first_box.setFocus()
        elif key == Qt.Key.Key_Left and box is row.total and not row.total.cursorPosition():
            row.die.setFocus()
        elif key == Qt.Key.Key_Right and box is row.die and row.die.cursorPosition() == len(row.die.text()):
            if row.total.isVisible():
                row.total.setFocus()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.FocusIn):
            return False
        row = next((row for row in self.rows if watched in (row.die, row.total)), None)
        if row is None:
            return False
        if isinstance(event, QKeyEvent):
            return self._on_key(row, watched, event)
        self.ask(row)
        self.moved_to.emit(row)
        return False

    def ask(self, row: RollRow | None) -> None:
        for each in self.rows:
            each.set_asking(each is row and each.roll.own_dice)
