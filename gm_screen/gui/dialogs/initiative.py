"""Who is in the fight, and at what initiative."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit

from gm_screen.domain import limits
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.labels import ElidedLabel, Label, literal
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.scroller import Scroller
from gm_screen.services import fights, queries
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import _
from gm_screen.text.terms import dice_text
from gm_screen.text.workings import sum_text


@dataclass(frozen=True, slots=True)
class Entrant:
    portrait: Portrait
    takes_part: QCheckBox
    total: NumberBox
    seated_at: int | None


class InitiativeDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        starting = desk.campaign.world.fight is None
        heading, accept = (_("Start a fight"), _("Start")) if starting else (_("Initiative"), _("Apply"))
        super().__init__(
            heading, accept, 640, hint=_("Type the totals that players call. Empty ones are rolled.")
        )
        self._desk = desk
        self.name = QLineEdit()
        self.name.setPlaceholderText(_("A name for the fight, if you like"))
        self.name.setAccessibleName(self.name.placeholderText())
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.body.addWidget(self.name)
        self.name.setVisible(starting)
        self._scroller = Scroller()
        self.body.addWidget(self._scroller)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self._scroller.column.addLayout(self._grid)
        everyone = QCheckBox(_("Everyone"))
        everyone.setChecked(starting)
        everyone.clicked.connect(self._tick_all)
        self._grid.addWidget(everyone, 0, 0)
        self._grid.addWidget(Label(_("Total"), "section"), 0, 2, Qt.AlignmentFlag.AlignCenter)
        seats = {seat.id: seat.initiative for seat in queries.order(desk.campaign)}
        self.entrants = [
            self._add(each, seats.get(each.id), starting) for each in queries.combatants(desk.campaign)
        ]

    def _add(self, portrait: Portrait, seated_at: int | None, starting: bool) -> Entrant:
        name = self.fontMetrics().elidedText(portrait.name, Qt.TextElideMode.ElideRight, 240)
        entrant = Entrant(portrait, QCheckBox(literal(name)), NumberBox(portrait.name), seated_at)
        entrant.takes_part.setChecked(starting or seated_at is not None)
        entrant.takes_part.setEnabled(seated_at is None)
        entrant.total.setText("" if seated_at is None else str(seated_at))
        entrant.total.setPlaceholderText("" if portrait.creature.rolls_own_dice else dice_text("d20"))
        entrant.total.textEdited.connect(partial(self._tick, entrant))
        entrant.total.installEventFilter(self)
        working = ElidedLabel(sum_text(portrait.body.initiative()[0], dice_text("d20")), "muted")
        working.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = self._grid.rowCount()
        for column, widget in enumerate((entrant.takes_part, working, entrant.total)):
            self._grid.addWidget(widget, row, column)
        return entrant

    def _tick(self, entrant: Entrant, text: str) -> None:
        entrant.takes_part.setChecked(True)

    def _tick_all(self, ticked: bool) -> None:
        for entrant in self.entrants:
            entrant.takes_part.setChecked(ticked or entrant.seated_at is not None)

    def begin(self) -> None:
        self._go_on_from(-1)

    def _go_on_from(self, place: int) -> None:
        later = (
            each
            for each in self.entrants[place + 1 :]
            if each.seated_at is None and each.takes_part.isChecked()
        )
        awaited = next((each.total for each in later if each.portrait.creature.rolls_own_dice), None)
        self._focus(awaited) if awaited else self.accept_button.setFocus()

    def _focus(self, box: NumberBox) -> None:
        box.setFocus()
        self._scroller.ensureWidgetVisible(box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        place = next(place for place, each in enumerate(self.entrants) if each.total is watched)
        if event.key() in ENTER_KEYS:
            self._go_on_from(place)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._focus(
                self.entrants[
                    (place + (1 if event.key() == Qt.Key.Key_Down else -1)) % len(self.entrants)
                ].total
            )
        else:
            return False
        return True

    def apply(self) -> None:
        initiatives = {
            each.portrait.id: each.total.value
            for each in self.entrants
            if each.takes_part.isChecked()
            and (each.seated_at is None or each.total.value not in (None, each.seated_at))
        }
        if initiatives or self._desk.campaign.world.fight is None:
            name = self.name.text()
            self._desk.campaign.perform(
                lambda table: fights.join(table, initiatives, name), TypedDice(self._desk.random)
            )
            self._desk.page_wanted.emit("combat")
