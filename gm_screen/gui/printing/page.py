"""The Print page: each printout as it will come out."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gm_screen.domain.creature import PARTY
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.page import Actions, Page
from gm_screen.gui.printing import output
from gm_screen.gui.theme import colour
from gm_screen.gui.ui_loader import UiForm
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.file_dialog import busy
from gm_screen.gui.widgets.labels import Label, clear_layout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.printing import documents
from gm_screen.printing.page import PAPERS, PrintedPage
from gm_screen.text.i18n import _, ngettext
from gm_screen.text.render import explain
from gm_screen.text.sorting import alphabetical


class _PagePreview(QWidget):
    """The preview of one page, as wide as there is room for."""

    def __init__(self, page: PrintedPage, name: str) -> None:
        super().__init__()
        self._page = page
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return round(width * self._page.size.height() / self._page.size.width())

    def sizeHint(self) -> QSize:
        return QSize(800, self.heightForWidth(800))

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self.width() / self._page.size.width()
        with QPainter(self) as painter:
            painter.setPen(colour("border"))
            painter.setBrush(QColor("white"))
            painter.drawRect(QRectF(self.rect()).adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self._page.paint(painter)


class PrintPage(Page):
    def __init__(self, app: AppContext, actions: Actions) -> None:
        super().__init__(app, actions, ("printer",), ("print",))
        self.title.setText(_("Print"))
        self.preview, self.nothing = ScrollArea(_("Preview")), Label(role="muted", wraps=True)
        pack(self.preview.column, margins=(24, 16, 16, 16), gap=16)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.nothing.setContentsMargins(60, 0, 60, 0)
        pack(self.main, self.preview, (self.nothing, 1))

        panel = QWidget()
        self.side.addWidget(panel)
        form = UiForm("print_panel", panel)
        self.kinds = {kind: QRadioButton(_(output.KINDS[kind][0])) for kind in documents.KINDS}
        self.kinds[app.printout].setChecked(True)
        for choice in self.kinds.values():
            form.get(QVBoxLayout, "kinds").addWidget(choice)
            choice.clicked.connect(self._chosen)
        self.purpose, self.who = form.get(Label, "purpose"), form.get(QListWidget, "who")
        self.paper = form.get(QComboBox, "paper")
        set_items(self.paper, ((each.capitalize(), each) for each in PAPERS), app.preferences.paper)
        self.paper.currentIndexChanged.connect(self._chosen)
        self.who.itemChanged.connect(self._ticked)
        self.encounter, self._card_size = form.get(QComboBox, "encounter"), form.get(Label, "card_size")
        self.encounter.currentIndexChanged.connect(self._encounter_chosen)

    def _chosen(self) -> None:
        self.app.printout = next(kind for kind, choice in self.kinds.items() if choice.isChecked())
        self.app.preferences.paper = self.paper.currentData()
        self.refresh()

    def _encounter_chosen(self) -> None:
        self.app.encounter_name = self.encounter.currentData()
        self._show_pages()

    def _ticked(self, item: QListWidgetItem) -> None:
        is_ticked = item.checkState() == Qt.CheckState.Checked
        self.app.card_choices[item.data(Qt.ItemDataRole.UserRole)] = is_ticked
        self._show_pages()

    def refresh(self) -> None:
        chosen = self.app.card_holders()
        self.who.clear()
        in_play = (each for each in self.app.campaign.views() if not each.creature.retired)
        if self.app.printout == "spells":
            in_play = (each for each in in_play if each.actor.sheet.spells)
        for view in sorted(in_play, key=lambda each: each.creature.side != PARTY):
            item = QListWidgetItem(view.name)
            item.setData(Qt.ItemDataRole.UserRole, view.id)
            item.setCheckState(Qt.CheckState.Checked if view in chosen else Qt.CheckState.Unchecked)
            self.who.addItem(item)
        names = sorted(self.app.campaign.state.encounters, key=alphabetical)
        set_items(self.encounter, zip(names, names, strict=True), output.chosen_encounter(self.app))
        self._show_pages()

    def _show_pages(self) -> None:
        self.purpose.setText(_(output.KINDS[self.app.printout][1]))
        self.who.setVisible(self.app.printout in documents.OF_THE_CHOSEN and self.who.count() > 0)
        self.encounter.setVisible(self.app.printout == "encounter" and self.encounter.count() > 0)
        self._card_size.setVisible(self.app.printout in documents.CARD_TITLES)
        clear_layout(self.preview.column)
        try:
            with busy():
                pages, why_none = output.chosen_pages(self.app), ""
        except Refusal as refusal:
            pages, why_none = [], explain(refusal)
        for number, page in enumerate(pages, 1):
            self.preview.column.addWidget(_PagePreview(page, _("Page {n}").format(n=number)))
        self.preview.column.addStretch(1)
        self.subtitle.setText(ngettext("{n} page", "{n} pages", len(pages)).format(n=len(pages)))
        self.preview.setVisible(bool(pages))
        self.nothing.display(why_none)

    def take_focus(self) -> None:
        self.kinds[self.app.printout].setFocus()
