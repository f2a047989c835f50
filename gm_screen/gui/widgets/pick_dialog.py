"""A dialog that picks one item from a searchable list."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.pick_list import PickItem, PickList
from gm_screen.text.i18n import _

T = TypeVar("T")


class PickDialog(Dialog, Generic[T]):
    def __init__(
        self,
        heading: str,
        accept: str,
        choices: Sequence[PickItem[T]],
        take: Callable[[T], object],
        width: int = 520,
    ) -> None:
        super().__init__(heading, accept, width, 460, _("Type a few letters, or use the arrow keys."))
        self._choices, self._take = choices, take
        view = QListWidget()
        view.setAccessibleName(heading)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.itemDoubleClicked.connect(self.accept)
        self.pick: PickList[T] = PickList(view, _("Search"))
        self.pick.moved.connect(lambda: self.accept_button.setEnabled(self.pick.current is not None))
        pack(self.content, self.pick.search, view)

    def begin(self) -> None:
        self.pick.set_items(self._choices)
        self.pick.search.setFocus()

    def apply(self) -> None:
        if (chosen := self.pick.current) is not None:
            self._take(chosen)
