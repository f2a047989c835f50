"""The dialog that shows and sets how many healing potions each of the party carries."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSpinBox

from gm_screen.domain import limits
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.labels import ElidedLabel, Label
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services import queries
from gm_screen.services.recovery import potions
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Potion
from gm_screen.text.healing import potion_text
from gm_screen.text.i18n import _, language


class PotionsDialog(Dialog):
    def __init__(self, app: AppContext) -> None:
        hint = _("Healing (H) offers them and spends them. No rest brings them back.")
        super().__init__(_("Healing potions"), _("Apply"), 900, hint=hint)
        self._app = app
        people = queries.party(app.campaign)
        people += [app.selected] if app.selected and app.selected not in people else []
        grid, scroller = QGridLayout(), ScrollArea()
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(0, 1)
        kinds = app.campaign.rules.edition.potions.values()
        for column, potion in enumerate(kinds, 1):
            grid.addWidget(
                Label(potion_text(potion), "small", wraps=True), 0, column, Qt.AlignmentFlag.AlignBottom
            )
            grid.setColumnStretch(column, 1)
        self.counts: dict[tuple[int, Potion], QSpinBox] = {}
        for row, who in enumerate(people, 1):
            grid.addWidget(ElidedLabel(who.name, "strong"), row, 0)
            for column, potion in enumerate(kinds, 1):
                box = QSpinBox(maximum=limits.BONUS, value=potions.count(who.actor, potion))
                box.setAccessibleName(f"{potion_text(potion)}, {who.name}")
                grid.addWidget(box, row, column)
                self.counts[who.id, potion] = box
        scroller.column.addLayout(grid)
        self.content.addWidget(scroller)

    def begin(self) -> None:
        boxes = sorted(self.counts.items(), key=lambda pair: pair[0][0] != self._app.selected_id)
        if boxes:
            boxes[0][1].setFocus()
            boxes[0][1].selectAll()
        else:
            super().begin()

    def apply(self) -> None:
        def restock(work: WorkingCopy) -> None:
            for (creature_id, potion), box in self.counts.items():
                potions.set_count(work, creature_id, potion, box.value(), language())

        self._app.campaign.perform(restock, TypedDice(self._app.random))
