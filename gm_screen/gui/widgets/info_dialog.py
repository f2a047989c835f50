"""A read-only dialog that scrolls."""

from collections.abc import Iterable

from PySide6.QtGui import QKeyEvent

from gm_screen.gui.widgets.labels import RichLabel
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.gui.widgets.search_box import STEPS
from gm_screen.text.i18n import _
from gm_screen.text.render import Span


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


def text_dialog(heading: str, paragraphs: Iterable[Iterable[Span]]) -> Dialog:
    dialog, text = InfoDialog(heading, 820), RichLabel()
    dialog.column.addWidget(text)
    text.display(paragraphs)
    return dialog
