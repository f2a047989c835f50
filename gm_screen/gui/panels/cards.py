"""The Cards page: the condition cards as they will print."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from gm_screen.domain.creature import PARTY
from gm_screen.gui.desk import Desk
from gm_screen.gui.forms import Form
from gm_screen.gui.panels.page import Actions, Advice, Page
from gm_screen.gui.theme import colour
from gm_screen.gui.widgets.choices import offer
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.labels import empty_out
from gm_screen.gui.widgets.scroller import Scroller
from gm_screen.printing.cards import personal_cards
from gm_screen.printing.flow import CARD_HEIGHT, CARD_WIDTH, Card
from gm_screen.printing.pdf import CARDS_A_PAGE, PAPERS
from gm_screen.text.catalogue import _, ngettext

_SCALE = 0.16


class _CardView(QWidget):
    def __init__(self, card: Card, name: str) -> None:
        super().__init__()
        self._card = card
        self.setAccessibleName(name)
        self.setFixedSize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return QSize(round(CARD_WIDTH * _SCALE), round(CARD_HEIGHT * _SCALE))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("border"))
            painter.setBrush(QColor("white"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.scale(_SCALE, _SCALE)
            self._card.paint(painter)


class CardsPage(Page):
    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk, actions, (), ("print",))
        self.title.setText(_("Condition cards"))
        self._scroller, self._views = Scroller(), FlowLayout(14)
        self._scroller.column.setContentsMargins(16, 16, 8, 16)
        self._scroller.column.addLayout(self._views)
        self._scroller.column.addStretch()
        advice = _(
            "Each member of the party gets a card. Import or create them, or tick someone at the right."
        )
        self._advice = Advice(_("No cards to print"), advice, [actions["import"], actions["create"]])
        self.main.addWidget(self._scroller)
        self.main.addWidget(self._advice)
        panel = QWidget()
        self.side.addWidget(panel)
        form = Form("cards_panel", panel)
        self.who, self.paper = form.get(QListWidget, "who"), form.get(QComboBox, "paper")
        offer(self.paper, ((each.capitalize(), each) for each in PAPERS), desk.preferences.paper)
        self.paper.currentIndexChanged.connect(self._keep_paper)
        self.who.itemChanged.connect(self._ticked)

    def _keep_paper(self) -> None:
        self.desk.preferences.paper = self.paper.currentData()
        self.desk.preferences.save()

    def _ticked(self, item: QListWidgetItem) -> None:
        self.desk.card_choices[item.data(Qt.ItemDataRole.UserRole)] = (
            item.checkState() == Qt.CheckState.Checked
        )
        self._show_cards()

    def refresh(self) -> None:
        self.desk.select(None)
        chosen = self.desk.card_holders()
        self.who.clear()
        in_play = (each for each in self.desk.campaign.portraits() if not each.creature.retired)
        for portrait in sorted(in_play, key=lambda each: each.creature.side != PARTY):
            item = QListWidgetItem(portrait.name)
            item.setData(Qt.ItemDataRole.UserRole, portrait.id)
            item.setCheckState(Qt.CheckState.Checked if portrait in chosen else Qt.CheckState.Unchecked)
            self.who.addItem(item)
        self._show_cards()

    def _show_cards(self) -> None:
        empty_out(self._views)
        for portrait in self.desk.card_holders():
            for card in personal_cards(portrait, self.desk.campaign.world.day):
                self._views.addWidget(_CardView(card, portrait.name))
        count = self._views.count()
        pages = -(-count // CARDS_A_PAGE)
        texts = (
            ngettext("{n} card", "{n} cards", count).format(n=count),
            ngettext("{n} page", "{n} pages", pages).format(n=pages),
        )
        self.subtitle.setText(" · ".join(texts))
        self._scroller.setVisible(count > 0)
        self._advice.setVisible(count == 0)
