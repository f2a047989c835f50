"""What a board asks of its rows, and the boxes of one roll, however they are laid out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from gm_screen.domain.rolls import Answer, Roll, RollKind, RollResult
from gm_screen.gui.widgets.labels import restyle
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.rules.views import Severity
from gm_screen.text.breakdowns import roll_name
from gm_screen.text.i18n import _
from gm_screen.text.render import say

_VERDICTS = {
    "hit": Severity.GOOD,
    "still-hit": Severity.GOOD,
    "succeeds": Severity.GOOD,
    "critical": Severity.GRAVE,
    "fails": Severity.GRAVE,
}


def verdict_chips(step: RollResult | None) -> list[tuple[str, Severity]]:
    verdict = step.verdict if step else None
    return [(say(verdict), _VERDICTS.get(verdict.code, Severity.NEUTRAL))] if verdict else []


class BoardRow(QFrame):
    edited = Signal()
    chosen = Signal()
    switched = Signal(str)

    def __init__(self, roll: Roll) -> None:
        super().__init__()
        self.roll = roll

    @property
    def is_a_stop(self) -> bool:
        """Someone at the table has a say in it."""
        raise NotImplementedError

    @property
    def boxes(self) -> tuple[QWidget, ...]:
        raise NotImplementedError

    @property
    def first_box(self) -> QWidget:
        return self.boxes[0]

    @property
    def answer(self) -> Answer | None:
        """None while the GM has left it to the program."""
        raise NotImplementedError

    def recall(self, answer: Answer) -> None:
        raise NotImplementedError

    def display(self, roll: Roll, step: RollResult | None, *, wrong: bool = False) -> None:
        """With no step the roll is still to be made."""
        raise NotImplementedError

    def set_asking(self, asking: bool) -> None:
        """A player is to make this roll now."""


class RollInput(BoardRow):
    """One box for the dice, and one for a called total."""

    def __init__(self, roll: Roll, *, called_as_total: bool) -> None:
        super().__init__(roll)
        self.called_as_total = called_as_total
        self.die = NumberBox(f"{roll_name(roll)}, {roll.who}")
        self.total = NumberBox(_("{roll}, called total").format(roll=roll_name(roll)))
        for box in (self.die, self.total):
            box.textChanged.connect(self.edited)

    @property
    def is_a_stop(self) -> bool:
        return self.roll.own_dice or (self.roll.kind is RollKind.CHOICE and self.roll.advice is None)

    @property
    def boxes(self) -> tuple[QWidget, ...]:
        return self.die, self.total

    @property
    def first_box(self) -> NumberBox:
        as_total = (self.called_as_total and self.roll.own_dice) or self.total.value is not None
        return self.total if as_total and self.die.value is None else self.die

    @property
    def answer(self) -> Answer | None:
        typed = Answer(self.die.value, self.total.value)
        return None if typed == Answer() else typed

    def recall(self, answer: Answer) -> None:
        self.blockSignals(True)
        for box, value in ((self.die, answer.die), (self.total, answer.total)):
            box.setText("" if value is None else str(value))
        self.blockSignals(False)

    def display(self, roll: Roll, step: RollResult | None, *, wrong: bool = False) -> None:
        self.roll = roll
        self.die.suggest(step.die if step else None)
        self.total.suggest(step.total if step else None)
        for box in (self.die, self.total):
            restyle(box, "wrong", wrong and box.value is not None)
