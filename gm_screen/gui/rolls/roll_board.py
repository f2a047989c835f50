"""The rolls of an action, in the order of speech at the table. Enter leads from each to the next."""

from random import Random

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_screen.domain.rolls import Answer, InteractiveDice, Roll, RollKind, RollPending, RollResult
from gm_screen.gui.rolls.roll_input import BoardRow, RollInput
from gm_screen.gui.rolls.roll_row import RollRow
from gm_screen.gui.rolls.switch_row import SwitchRow
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.rules import Rules
from gm_screen.services.campaign import Report
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.terms import attack_name

Shown = list[tuple[Roll, RollResult | None]]


class BoardDice(InteractiveDice):
    """Dice that note the awaited rolls, and the last one asked for, which is at fault if a value is refused.

    With `all_at_once` an awaited roll gets a stand-in, so that the other targets' rolls are known too.
    """

    def __init__(self, random: Random, *, all_at_once: bool) -> None:
        super().__init__(random)
        self._all_at_once = all_at_once
        self.last: Roll | None = None
        self.awaited: list[Roll] = []
        self.rolls_the_rest = False

    def answer(self, roll: Roll) -> Answer:
        self.last = roll
        if self.rolls_the_rest:
            self.release(roll)
        try:
            return super().answer(roll)
        except RollPending:
            self.awaited.append(roll)
            if not self._all_at_once:
                raise
            return Answer(0 if roll.kind is RollKind.CHOICE else roll.bounds[1], typed=False)


class RollBoard(QWidget):
    changed = Signal()
    """The action must be resolved again, and shown."""
    passed = Signal()
    """The last roll has been left behind, and its outcome has yet to be seen."""
    finished = Signal()
    """The last number has been typed, with its outcome in view, and entered."""
    moved_to = Signal(QWidget)
    switched = Signal(str)

    all_at_once = False

    def __init__(self, random: Random, rules: Rules) -> None:
        super().__init__()
        self._random, self.rules = random, rules
        self.dice = BoardDice(random, all_at_once=self.all_at_once)
        self.rows: list[BoardRow] = []
        self.awaited: list[Roll] = []
        self._stuck = False
        self._at_fault: Roll | None = None

    def visible_rolls(self, made: Shown) -> Shown:
        raise NotImplementedError

    def new_input(self, roll: Roll) -> RollInput:
        feature = attack_name(roll.feature, self.rules.edition) if roll.feature else ""
        return RollRow(roll, called_as_total=roll.name in self.rules.called_totals, feature=feature)

    def _new_row(self, roll: Roll, report: Report) -> BoardRow:
        if roll.kind is not RollKind.SWITCH:
            return self.new_input(roll)
        feature, owner = report.switched[roll.key]
        return SwitchRow(roll, feature, CreatureView(owner, self.rules))

    def arrange(self, report: Report) -> None:
        """Put `rows` in their places."""
        raise NotImplementedError

    def reset(self) -> None:
        self.dice = BoardDice(self._random, all_at_once=self.all_at_once)
        self._keep([])

    def display(self, report: Report) -> None:
        dice, self.awaited, self._stuck = self.dice, self.dice.awaited, report.refusal is not None
        unmade = {roll.key for roll in self.awaited}
        made: Shown = [
            (step.roll, None if step.roll.key in unmade else step)
            for step in report.steps
            if step.roll.dice.count
        ]
        at_fault = dice.last if self._stuck and dice.last and dice.last.key in dice.typed else None
        if (last := report.waiting or at_fault) and all(roll.key != last.key for roll, _step in made):
            made.append((last, None))
        dice.awaited, dice.last, self._at_fault = [], None, at_fault

        shown, known = self.visible_rolls(made), {row.roll.key: row for row in self.rows}
        self._keep(
            [known.get(roll.key) or self._connected(self._new_row(roll, report)) for roll, _step in shown]
        )
        for row, (roll, step) in zip(self.rows, shown, strict=True):
            row.display(roll, step, wrong=at_fault is not None and roll.key == at_fault.key)
        self.arrange(report)
        self.ask(
            next((row for row in self.rows if any(box.hasFocus() for box in row.boxes)), self.first_awaited)
        )

    def _connected(self, row: BoardRow) -> BoardRow:
        row.recall(self.dice.typed.get(row.roll.key, Answer()))
        row.edited.connect(lambda: self._take_answer(row))
        row.chosen.connect(lambda: self._go_on_from(row, may_finish=False))
        row.switched.connect(self.switched)
        for box in row.boxes:
            box.installEventFilter(self)
        return row

    def _keep(self, rows: list[BoardRow]) -> None:
        gone, self.rows = [row for row in self.rows if row not in rows], rows
        for row in gone:
            row.hide()
            row.setParent(None)
            row.deleteLater()

    @property
    def boxes(self) -> list[QWidget]:
        return [box for row in self.rows for box in row.boxes]

    @property
    def inputs(self) -> list[RollInput]:
        """The rows that take a number."""
        return [row for row in self.rows if isinstance(row, RollInput)]

    @property
    def first_awaited(self) -> RollInput | None:
        return next((row for row in self.inputs if self._is_awaited(row)), None)

    def _is_awaited(self, row: BoardRow) -> bool:
        return any(roll.key == row.roll.key for roll in self.awaited)

    def _take_answer(self, row: BoardRow) -> None:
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

    def focus_awaited(self) -> None:
        if (row := self.first_awaited) is not None:
            row.first_box.setFocus()
        else:
            self.passed.emit()

    def _go_on_from(self, row: BoardRow, *, may_finish: bool = True) -> None:
        if self._is_awaited(row):
            self.dice.release(row.roll)
            self.changed.emit()
        if isinstance(row, RollInput) and self._at_fault is not None and self._at_fault.key == row.roll.key:
            # What is typed next must replace the refused value, not lengthen it.
            (row.total if row.total.hasFocus() else row.die).selectAll()
            return
        is_switch = isinstance(row, SwitchRow)
        typed = is_switch or row.answer is not None
        # A GM who types the program's own rolls is taken through all of them.
        types_all = typed and not (is_switch or row.is_a_stop) and row.roll.kind is not RollKind.CHOICE
        later = self.rows[self.rows.index(row) + 1 :]
        stops = (each for each in later if each.is_a_stop or (types_all and isinstance(each, RollInput)))
        stop = next(stops, self.first_awaited)
        if stop is not None:
            stop.first_box.setFocus()
        elif not self._stuck:
            (self.finished if typed and may_finish else self.passed).emit()

    def _on_key(self, row: BoardRow, box: QObject, event: QKeyEvent) -> bool:
        key, place = event.key(), self.rows.index(row)
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            return False
        if key in ENTER_KEYS:
            self._go_on_from(row)
        elif key == Qt.Key.Key_Up:
            self.rows[max(0, place - 1)].first_box.setFocus()
        elif key == Qt.Key.Key_Down and row is not self.rows[-1]:
            self.rows[place + 1].first_box.setFocus()
        elif key == Qt.Key.Key_Down and not self._stuck:
            self.focus_awaited()
        elif not isinstance(row, RollInput):
            # A digit is not meant for some other row's box.
            return event.text().isdecimal()
        elif key == Qt.Key.Key_Left and box is row.total and not row.total.cursorPosition():
            row.die.setFocus()
        elif (
            key == Qt.Key.Key_Right
            and row.total.isVisible()
            and row.die.cursorPosition() == len(row.die.text())
        ):
            row.total.setFocus()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.FocusIn):
            return False
        row = next((row for row in self.rows if watched in row.boxes), None)
        if row is None:
            return False
        if isinstance(event, QKeyEvent):
            return self._on_key(row, watched, event)
        self.ask(row)
        self.moved_to.emit(row)
        return False

    def ask(self, row: BoardRow | None) -> None:
        for each in self.rows:
            each.set_asking(each is row and each.roll.own_dice)
