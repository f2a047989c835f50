"""Dialogs that only tell: the keys, where we stopped, or old wounds."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QGridLayout

from gm_screen.domain.creature import unsided
from gm_screen.gui.attack.aim_panel import AIM_KEYS
from gm_screen.gui.attack.options import SWITCH_KEYS
from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.buttons import keys_of
from gm_screen.gui.widgets.labels import Label, RichLabel
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.gui.widgets.search_box import STEPS
from gm_screen.rules import Rules
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery.wound_history import history_of
from gm_screen.srd.glossary import words
from gm_screen.text import recovery
from gm_screen.text.i18n import _
from gm_screen.text.render import Span
from gm_screen.text.terms import title

_COLUMNS = 4
_MOST_WOUNDS = 200


class InfoDialog(Dialog):
    def __init__(self, heading: str, width: int, hint: str = "") -> None:
        super().__init__(heading, _("Close"), width, hint=hint)
        self.cancel_button.hide()
        scroller = ScrollArea()
        self._bar = scroller.verticalScrollBar()
        self.content.addWidget(scroller)
        self.column = scroller.column

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._bar.setValue(self._bar.value() + 40 * STEPS.get(event.key(), 0))
        super().keyPressEvent(event)


def _attack_keys(rules: Rules | None) -> list[tuple[str, str]]:
    """Those of the rules in play, or with no campaign open, all of them."""
    aims = [
        (key, title(aim if aim in words("aims").entries else f"right-{aim}"))
        for aim, key in AIM_KEYS.items()
        if rules is None or aim in map(unsided, rules.aims)
    ]
    return [
        *aims,
        ("Shift", _("The left one, not the right")),
        *(
            (key, title(name))
            for name, key in SWITCH_KEYS.items()
            if rules is None or name in rules.all_switches
        ),
        ("W", _("Next weapon")),
        ("K", _("Next kind of cover")),
        ("M", _("Trip, disarm, coup de grâce")),
        ("PgUp PgDn", _("Another target")),
        ("Ctrl+Enter", _("Roll the rest")),
        ("Shift+Enter", _("Apply, attack again")),
    ]


def _key_grid(keys: Sequence[tuple[str, str]]) -> QGridLayout:
    grid, height = QGridLayout(), -(-len(keys) // _COLUMNS)
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(3)
    for place, (key, text) in enumerate(keys):
        column, row = divmod(place, height)
        grid.addWidget(Label(key, "strong"), row, 2 * column)
        grid.addWidget(Label(text.rstrip("…"), wraps=True), row, 2 * column + 1)
        grid.setColumnStretch(2 * column + 1, 1)
    return grid


def key_list(actions: Iterable[QAction], app: AppContext | None) -> Dialog:
    hint = _(
        "Letters act on the selected creatures. Select several with Shift+arrows, or Ctrl+arrows and Space."
    )
    dialog = InfoDialog(_("Keys"), 1320, hint)
    dialog.column.addLayout(_key_grid([(keys_of(each), each.text()) for each in actions if keys_of(each)]))
    dialog.column.addSpacing(8)
    dialog.column.addWidget(Label(_("In the attack dialog"), "section"))
    dialog.column.addLayout(_key_grid(_attack_keys(app.campaign.rules if app else None)))
    return dialog


def text_dialog(heading: str, paragraphs: Iterable[Iterable[Span]]) -> Dialog:
    dialog, text = InfoDialog(heading, 820), RichLabel()
    dialog.column.addWidget(text)
    text.display(paragraphs)
    return dialog


def recap(app: AppContext) -> Dialog:
    return text_dialog(_("Where we stopped"), recovery.recap(app.campaign))


def wound_history(app: AppContext, who: CreatureView) -> Dialog:
    heading, past = (
        _("Wounds: {who}").format(who=who.name),
        history_of(app.campaign, who.id),
    )
    if not past:
        return text_dialog(heading, [[Span(_("{who} has never been wounded.").format(who=who.name))]])
    dialog, grid = InfoDialog(heading, 1200), QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(9)
    for column, (name, share) in enumerate(
        zip(
            (_("When"), _("From"), _("Part"), _("Lost"), _("Treated"), _("Healed")),
            (2, 3, 2, 2, 9, 3),
            strict=True,
        )
    ):
        grid.addWidget(Label(name, "section"), 0, column)
        grid.setColumnStretch(column, share)
    for row, wound in enumerate(reversed(past[-_MOST_WOUNDS:]), 1):
        for column, text in enumerate(recovery.wound_cells(app.campaign, who, wound)):
            cell = Label(text, wraps=True)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, row, column)
    dialog.column.addLayout(grid)
    return dialog
