"""A feature that fires: its name on a tick box, and what it does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from gm_screen.domain.features.model import Feature
from gm_screen.domain.rolls import Answer, Roll, RollResult
from gm_screen.gui.rolls.roll_input import BoardRow
from gm_screen.gui.rolls.roll_row import GAP, MARGIN, NAME_WIDTH
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.labels import ElidedLabel, RichLabel, literal, tip
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import BOX_WIDTH
from gm_screen.services.combat.spell_menu import uses_left
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.features import describe, feature_name
from gm_screen.text.i18n import _

_TICK_WIDTH = 25


class SwitchRow(BoardRow):
    def __init__(self, roll: Roll, feature: Feature, owner: CreatureView) -> None:
        super().__init__(roll)
        self.feature = feature
        self._answer: Answer | None = None
        self.setProperty("role", "roll")
        name, width = feature_name(feature, owner.rules.edition), px(NAME_WIDTH + BOX_WIDTH) + GAP
        self.tick = QCheckBox(literal(name))
        self.tick.setProperty("role", "strong")
        self.tick.setAccessibleName(f"{name}, {roll.who}")
        self.tick.setToolTip(tip(name))
        self.tick.setMinimumWidth(width)
        self.tick.clicked.connect(self._clicked)
        left = uses_left(owner.actor, feature)
        told = roll.who if left is None else " · ".join((roll.who, _("left: {n}").format(n=left)))
        who = pack(QHBoxLayout(), ElidedLabel(told, "small"), margins=(px(_TICK_WIDTH), 0, 0, 0))
        self.wording = RichLabel()
        self.wording.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        names = pack(QVBoxLayout(), self.tick, who, gap=0)
        names.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        pack(QHBoxLayout(self), names, (self.wording, 1), margins=(MARGIN, 4, 0, 4), gap=GAP)
        self.wording.display([describe(feature, owner)])

    def _clicked(self) -> None:
        self._answer = Answer(int(self.tick.isChecked()))
        self.edited.emit()

    @property
    def is_a_stop(self) -> bool:
        """A feature that its owner may choose to use is not passed over unseen."""
        return self.feature.optional

    @property
    def boxes(self) -> tuple[QWidget, ...]:
        return (self.tick,)

    @property
    def answer(self) -> Answer | None:
        return self._answer

    def recall(self, answer: Answer) -> None:
        self._answer = None if answer == Answer() else answer

    def display(self, roll: Roll, step: RollResult | None, *, wrong: bool = False) -> None:
        self.roll = roll
        self.tick.setChecked(bool(step and step.total))
