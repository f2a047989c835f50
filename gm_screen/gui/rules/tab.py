"""What the tabs of the Tables page share."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from gm_screen.gui.context import AppContext
from gm_screen.gui.rules.table_editor import TableEditorDialog
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.rules import Rules
from gm_screen.rules.homebrew.editable_tables import EditableTable
from gm_screen.services.homebrew import items
from gm_screen.text.i18n import _
from gm_screen.text.render import say

_SIDE_WIDTH = 350


class Tab(QWidget):
    def __init__(self, app: AppContext) -> None:
        super().__init__()
        self.app = app
        self._shown: Rules | None = None
        self.main = QVBoxLayout()
        self._row = pack(QHBoxLayout(self), (self.main, 1), margins=(0, 0, 0, 0), gap=0)

    def add_side(self) -> tuple[QVBoxLayout, QVBoxLayout]:
        """A column that scrolls, and a foot that does not."""
        frame, scroller = QFrame(), ScrollArea()
        frame.setProperty("role", "side")
        frame.setFixedWidth((_SIDE_WIDTH + px(_SIDE_WIDTH)) // 2)
        scroller.column.setSpacing(8)
        whole = pack(QVBoxLayout(frame), (scroller, 1), margins=(16, 12, 12, 12))
        self._row.addWidget(frame)
        return scroller.column, whole

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Give Undo in the focused search box to the campaign, not to the typing."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)

    def refresh(self) -> None:
        """Redraw if the campaign has new rules, from which all that is shown comes."""
        if self._shown is not self.app.campaign.rules:
            self._shown = self.app.campaign.rules
            self.show_rules(self._shown)

    def show_rules(self, rules: Rules) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        raise NotImplementedError


class TableEditButtons(QWidget):
    """Buttons to change one of the rule set's editable tables, and to have its defaults back."""

    def __init__(self, app: AppContext, table_id: str) -> None:
        super().__init__()
        self._app, self._id = app, table_id
        self.change, self.restore = KeyButton(_("Change…")), KeyButton(_("Back to the defaults"))
        row = FlowLayout()
        self.setLayout(row)
        for button in (self.change, self.restore):
            button.setAccessibleName(f"{button.text()} {say(self._table().title)}")
            row.addWidget(button)
        self.change.clicked.connect(self.open)
        self.restore.clicked.connect(self._restore)

    def _table(self) -> EditableTable:
        return items.editable_table(self._app.campaign.rules, self._id)

    def refresh(self) -> None:
        self.restore.setEnabled(self._table().changed)

    def open(self) -> None:
        self._app.dialog_wanted.emit(TableEditorDialog(self._app, self._table()))

    def _restore(self) -> None:
        self.change.setFocus()
        self._app.perform(lambda work: items.restore_table(work, self._id))
