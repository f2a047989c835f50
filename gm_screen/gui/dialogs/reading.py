"""A dialog that only tells: the list of keys, or what the program is."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout

from gm_screen import __version__
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.scroller import Scroller
from gm_screen.text.catalogue import _


class _Reading(Dialog):
    def __init__(self, title: str, width: int, hint: str = "") -> None:
        super().__init__(title, _("Close"), width, hint=hint)
        self.cancel_button.hide()
        scroller = Scroller()
        self.body.addWidget(scroller)
        self.column = scroller.column


def key_list(actions: Iterable[QAction]) -> Dialog:
    dialog = _Reading(
        _("Keys"), 1000, _("Letters act on the selected creature; the arrow keys move the selection.")
    )
    keyed = [action for action in actions if not action.shortcut().isEmpty()]
    grid, height = QGridLayout(), -(-len(keyed) // 3)
    grid.setHorizontalSpacing(12)
    for place, action in enumerate(keyed):
        column, row = divmod(place, height)
        grid.addWidget(
            Label(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), "strong"),
            row,
            2 * column,
        )
        grid.addWidget(Label(action.text().rstrip("…")), row, 2 * column + 1)
        grid.setColumnStretch(2 * column + 1, 1)
    dialog.column.addLayout(grid)
    return dialog


def about() -> Dialog:
    dialog = _Reading(f"GM Screen {__version__}", 600)
    for paragraph in (
        _("A game master's tracker for two sets of gritty house rules. It works offline."),
        _("Grim'n'Gritty is by Kenneth S. Hood. Health Levels follows draft 0.2.2 of its authors' text."),
        _(
            "Classes and equipment come from the System Reference Documents of Wizards of the Coast: "
            "3.5 under the Open Game License 1.0a, and 5.1 under CC BY 4.0."
        ),
        _("It is built with Qt and PySide6, under the LGPL."),
    ):
        dialog.column.addWidget(Label(paragraph, wraps=True))
    return dialog
