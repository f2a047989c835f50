"""Read-only dialogs: where we stopped, and a creature's history of wounds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.info_dialog import InfoDialog, text_dialog
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.wound_history import history_of
from gm_screen.text import recovery
from gm_screen.text.i18n import _
from gm_screen.text.render import Span

_MOST_WOUNDS = 200


def recap(app: AppContext) -> Dialog:
    return text_dialog(_("Where we stopped"), recovery.recap(app.campaign))


def wound_history(app: AppContext, who: CreatureView) -> Dialog:
    heading, past = (_("Wounds: {who}").format(who=who.name), history_of(app.campaign, who.id))
    if not past:
        return text_dialog(heading, [[Span(_("{who} has never been wounded.").format(who=who.name))]])
    dialog, grid = InfoDialog(heading, 1200), QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(9)
    shares = {_("When"): 2, _("From"): 3, _("Part"): 2, _("Lost"): 2, _("Treated"): 9, _("Healed"): 3}
    for column, (name, share) in enumerate(shares.items()):
        grid.addWidget(Label(name, "section"), 0, column)
        grid.setColumnStretch(column, share)
    for row, wound in enumerate(reversed(past[-_MOST_WOUNDS:]), 1):
        for column, text in enumerate(recovery.wound_cells(app.campaign, who, wound)):
            cell = Label(text, wraps=True)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, row, column)
    dialog.column.addLayout(grid)
    return dialog
