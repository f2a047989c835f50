"""One roll of an action: what is rolled, a box for the dice, a box for a called total, and the verdict."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from gm_screen.domain.rolls import Answer, Kind, Roll, Step
from gm_screen.gui.widgets.labels import ElidedLabel, Label, restyle, tip
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.painting import Chips
from gm_screen.rules.views import Severity
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import say
from gm_screen.text.terms import dice_text
from gm_screen.text.workings import outcome_text, request_text, roll_name, roll_text, sum_text

_VERDICTS = {
    "hit": Severity.GOOD,
    "still-hit": Severity.GOOD,
    "succeeds": Severity.GOOD,
    "critical": Severity.GRAVE,
    "fails": Severity.GRAVE,
}
NAME_WIDTH, VERDICT_WIDTH, GAP, MARGIN = 122, 104, 9, 10


class RollRow(QFrame):
    edited = Signal()
    chosen = Signal()

    def __init__(self, roll: Roll, *, called_as_total: bool) -> None:
        super().__init__()
        self.roll = roll
        self._called_as_total = called_as_total
        self._asking = False
        self.die = NumberBox(f"{roll_name(roll)}, {roll.who}")
        self.total = NumberBox(_("{roll}, called total").format(roll=roll_name(roll)))
        self.prompt = Label(role="prompt", wraps=True)
        self.working = Label(role="muted", wraps=True)
        self.outcome = Label(wraps=True)
        self.verdict = Chips()
        self.verdict.setFixedWidth(VERDICT_WIDTH)
        self.options: list[QPushButton] = []
        self._lay_out()
        for box in (self.die, self.total):
            box.textChanged.connect(self.edited)
        self.set_asking(False)

    def _lay_out(self) -> None:
        names = QVBoxLayout()
        names.setSpacing(0)
        names.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for label in (Label(roll_name(self.roll), "strong", wraps=True), ElidedLabel(self.roll.who, "small")):
            label.setFixedWidth(NAME_WIDTH)
            names.addWidget(label)
        beside = QHBoxLayout()
        beside.setSpacing(4)
        for count in range(self.roll.dice.count + 1) if self.roll.kind is Kind.CHOICE else ():
            beside.addWidget(self._option(count))
        beside.addSpacing(4 * bool(self.options))
        beside.addWidget(self.working, 1)
        texts = QVBoxLayout()
        texts.setSpacing(1)
        texts.addWidget(self.prompt)
        texts.addLayout(beside)
        texts.addWidget(self.outcome)
        row = QHBoxLayout(self)
        row.setContentsMargins(MARGIN, 4, 0, 4)
        row.setSpacing(GAP)
        row.addLayout(names)
        row.addWidget(self.die)
        row.addLayout(texts, 1)
        row.addWidget(self.total)
        row.addWidget(self.verdict)
        if self.roll.counts_dice:
            self.total.hide()
            self.verdict.hide()

    def _option(self, count: int) -> QPushButton:
        button = QPushButton(dice_text(f"{count}d{self.roll.dice.groups[0][1]}") if count else _("None"))
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self._choose(count))
        self.options.append(button)
        return button

    def _choose(self, count: int) -> None:
        self.die.setText(str(count))
        self.options[count].setChecked(True)
        self.chosen.emit()

    @property
    def first_box(self) -> NumberBox:
        as_total = self._called_as_total and self.roll.own_dice and self.die.value is None
        return (
            self.total if as_total or (self.total.value is not None and self.die.value is None) else self.die
        )

    @property
    def answer(self) -> Answer | None:
        typed = Answer(self.die.value, self.total.value)
        return None if typed == Answer() else typed

    def recall(self, answer: Answer) -> None:
        self.blockSignals(True)
        for box, value in ((self.die, answer.die), (self.total, answer.total)):
            box.setText("" if value is None else str(value))
        self.blockSignals(False)

    def display(self, roll: Roll, step: Step | None, *, wrong: bool = False) -> None:
        """With no step the roll is still to be made."""
        self.roll = roll
        self.die.suggest(step.die if step else None)
        self.total.suggest(step.total if step else None)
        for box in (self.die, self.total):
            restyle(box, "wrong", wrong and box.value is not None)
        for count, button in enumerate(self.options):
            button.setChecked(step is not None and step.total == count)
        self.outcome.say(outcome_text(step) if step else "")
        verdict = step.verdict if step else None
        self.verdict.display(
            [(say(verdict), _VERDICTS.get(verdict.code, Severity.NEUTRAL))] if verdict else []
        )
        self.working.setToolTip(tip(sum_text(step.against)) if step and step.against else "")
        self.set_asking(self._asking)

    def set_asking(self, asking: bool) -> None:
        """While a player is to roll, the row spells out what the GM should ask for."""
        self._asking = asking
        restyle(self, "role", "asking" if asking else "roll")
        request, how = request_text(self.roll, total=self._called_as_total)
        self.prompt.say(request if asking else "")
        spelled_out = asking and self.roll.kind is not Kind.CHOICE
        self.working.setText(f"{roll_text(self.roll)}\n{how}" if spelled_out else roll_text(self.roll))
