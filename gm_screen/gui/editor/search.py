"""A search box that drops a list down, from which one item is picked."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QWidget

from gm_screen.gui.editor import controls
from gm_screen.gui.editor.widgets import Host
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.pick_list import PickItem, PickList
from gm_screen.gui.widgets.search_box import STEPS

_LIST_WIDTH, _LIST_HEIGHT, _LEAST_HEIGHT, _EDGE = 520, 420, 260, 12


class SearchWidget(QWidget):
    """The list is a child of the window, not a popup, so the keys stay with the box."""

    control: controls.Search

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.list = QListWidget(self)
        self.list.hide()
        self.list.setProperty("role", "dropdown")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._take)
        self.destroyed.connect(self.list.deleteLater)
        self.pick: PickList[controls.Item] = PickList(self.list, "")
        self.box = self.pick.search
        self.box.installEventFilter(self)
        self.box.textEdited.connect(self.drop_down)
        self.list.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.list.setFocusProxy(self.box)
        pack(QHBoxLayout(self), self.box, margins=(0, 0, 0, 0))

    def show_control(self, control: controls.Search) -> None:
        self.control = control
        self.box.setPlaceholderText(control.name)
        self.box.setAccessibleName(control.name)
        self.list.setAccessibleName(control.name)

    def _list(self, items: Sequence[controls.Item]) -> None:
        self.pick.set_items(
            [
                PickItem(each.text, each, each.detail, each.ticked, each.always, each.searched_only)
                for each in items
            ]
        )

    def drop_down(self) -> None:
        if self.list.isVisible():
            return
        self._list(self.control.items())
        window = self.window()
        if self.list.parent() is not window:
            self.list.setParent(window)
        corner = self.mapTo(window, QPoint())
        below, above = window.height() - corner.y() - self.height() - _EDGE, corner.y() - _EDGE
        opens_down = below >= min(above, px(_LEAST_HEIGHT))
        height = min(px(_LIST_HEIGHT), below if opens_down else above)
        top = corner.y() + (self.height() + 2 if opens_down else -height - 2)
        width = px(_LIST_WIDTH)
        self.list.setGeometry(min(corner.x(), window.width() - width - _EDGE), top, width, height)
        self.list.show()
        self.list.raise_()

    def _close(self) -> None:
        self.list.hide()
        self.box.clear()
        self.box.setPlaceholderText(self.control.name)

    def _take(self) -> None:
        if (item := self.pick.current) is None:
            return
        if item.then:
            self.box.clear()
            self.box.setPlaceholderText(item.text)
            self._list(item.then())
        elif item.act and self.control.stays_open:
            place = (self.list.currentRow(), self.list.verticalScrollBar().value())
            row, scrolled = (0, 0) if self.box.text() else place
            self._host.change(item.act)
            self.box.clear()
            self._list(self.control.items())
            self.list.setCurrentRow(row)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
        elif item.act:
            self._close()
            self._host.change(item.act)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.drop_down()
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._close()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._press(event.key())
        return False

    def _press(self, key: int) -> bool:
        """Take the keys that work the list. While it is shut, Enter and Esc are the dialog's."""
        if not self.list.isVisible():
            if key in STEPS:
                self.drop_down()
            return key in STEPS
        if key in ENTER_KEYS:
            self._take()
        elif key == Qt.Key.Key_Escape:
            self._close()
        return key in (*ENTER_KEYS, Qt.Key.Key_Escape)
