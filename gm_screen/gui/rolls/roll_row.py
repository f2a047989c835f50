"""One roll on a line of its own: what is rolled, its boxes, and the verdict."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout

from gm_screen.domain.rolls import Roll, RollKind, RollResult
from gm_screen.gui.rolls.roll_input import RollInput, verdict_chips
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.health_bar import Chips
from gm_screen.gui.widgets.labels import ElidedLabel, Label, restyle, tip
from gm_screen.gui.widgets.layouts import pack
from gm_screen.rules.odds.distributions import Odds
from gm_screen.text.breakdowns import outcome_text, request_text, roll_name, roll_text, sum_text
from gm_screen.text.i18n import _
from gm_screen.text.numbers import dice_text
from gm_screen.text.odds import defences_text, percent

NAME_WIDTH, VERDICT_WIDTH, GAP, MARGIN = 122, 104, 9, 10


class RollRow(RollInput):
    def __init__(self, roll: Roll, *, called_as_total: bool, feature: str = "") -> None:
        """`feature` names the one that the roll belongs to."""
        super().__init__(roll, called_as_total=called_as_total)
        self._asking, self._feature = False, feature
        self.prompt = Label(role="prompt", wraps=True)
        self.breakdown = Label(role="muted", wraps=True)
        self.outcome = Label(wraps=True)
        self.odds = Label(role="small", wraps=True)
        self.odds.hide()
        self.verdict = Chips()
        self.verdict.setFixedWidth(px(VERDICT_WIDTH))
        counts = range(roll.dice.count + 1) if roll.kind is RollKind.CHOICE else ()
        self.options = [self._option(count) for count in counts]
        self.offers = {name: self._switch_button(name) for name in roll.offers}
        self._lay_out()
        self.set_asking(False)

    def _lay_out(self) -> None:
        names = QVBoxLayout()
        names.setSpacing(0)
        names.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for label in (Label(roll_name(self.roll), "strong", wraps=True), ElidedLabel(self.roll.who, "small")):
            label.setFixedWidth(px(NAME_WIDTH))
            names.addWidget(label)
        texts = pack(QVBoxLayout(), self.prompt, gap=1)
        if self.options:
            buttons = FlowLayout(4)
            for button in (*self.options, *self.offers.values()):
                buttons.addWidget(button)
            texts.addLayout(buttons)
        texts.addWidget(self.breakdown)
        texts.addWidget(self.odds)
        texts.addWidget(self.outcome)
        pack(
            QHBoxLayout(self),
            names,
            self.die,
            (texts, 1),
            self.total,
            self.verdict,
            margins=(MARGIN, 4, 0, 4),
            gap=GAP,
        )
        self.total.setVisible(not self.roll.counts_dice)

    def _option_text(self, count: int) -> str:
        return dice_text(f"{count}d{self.roll.dice.groups[0][1]}") if count else _("None")

    def _option(self, count: int) -> QPushButton:
        button = QPushButton(self._option_text(count))
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self._choose(count))
        return button

    def _switch_button(self, name: str) -> KeyButton:
        """The dialog that has the switch names the button."""
        button = KeyButton()
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.switched.emit(name))
        return button

    def _choose(self, count: int) -> None:
        self.die.setText(str(count))
        self.options[count].setChecked(True)
        self.chosen.emit()

    def display(self, roll: Roll, step: RollResult | None, *, wrong: bool = False) -> None:
        super().display(roll, step, wrong=wrong)
        for count, button in enumerate(self.options):
            button.setChecked(step is not None and step.total == count)
        self.outcome.display(outcome_text(step) if step else "")
        self.verdict.display(verdict_chips(step))
        self.verdict.setVisible(not roll.counts_dice or bool(self.verdict.chips))
        self.breakdown.setToolTip(tip(sum_text(step.against)) if step and step.against else "")
        self.set_asking(self._asking)

    def display_odds(self, options: Sequence[Odds]) -> None:
        """What each number of dice on offer would do."""
        shown = len(options) == len(self.options) > 1
        for count, button in enumerate(self.options):
            chance = f" · {percent(1 - options[count].hit)}" if shown else ""
            button.setText(self._option_text(count) + chance)
        self.odds.display(defences_text(options) if shown else "")

    def set_asking(self, asking: bool) -> None:
        """The row then spells out what the GM should ask for."""
        self._asking = asking
        restyle(self, "role", "asking" if asking else "roll")
        request, how = request_text(self.roll, total=self.called_as_total)
        self.prompt.display(request if asking else "")
        spelled_out = asking and self.roll.kind is not RollKind.CHOICE
        text = " · ".join(filter(None, (self._feature, roll_text(self.roll))))
        self.breakdown.setText(f"{text}\n{how}" if spelled_out else text)
