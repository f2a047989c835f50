"""Drives the real window as a GM would, and counts the keys."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from gm_screen.gui.application import open_window
from gm_screen.gui.widgets.block_view import BlockView
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.printing import body_figure
from gm_screen.services.preferences import Preferences


class Driver:
    def __init__(self, game, seed=1, page=""):
        self.game = game
        self.keys = 0
        if game is not None and page:
            # As if it had been left on that page, so that no other is built first.
            preferences = Preferences.load()
            preferences.last_open, preferences.page = str(game.path.resolve()), page
            preferences.save()
        # The window and the test share one campaign, so each sees what the other does.
        self.window = open_window(game and game.campaign, Random(seed))
        self.window.showNormal()
        self.window.resize(1366, 728)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.settle()

    @property
    def dialog(self):
        return self.window.dialog

    @property
    def page(self):
        return self.window.content.page

    @property
    def focus(self):
        return QApplication.focusWidget()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def finish_idle_work(self):
        """Otherwise the odds may arrive between a test's last layout and its look."""
        while any(each.is_busy for each in self.window.findChildren(IdleWork)):
            QTest.qWait(5)
        self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.focus, combination.key(), combination.keyboardModifiers())
            self.keys += 1
            self.settle()

    def type(self, text):
        for character in str(text):
            if character.isascii():
                QTest.keyClicks(self.focus, character)
            else:
                # keyClicks aborts on anything but ASCII.
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(self.focus, event)
            self.keys += 1
        self.settle()

    def answer(self, *numbers):
        """Each number and Enter; an empty text is Enter alone."""
        for number in numbers:
            self.type(number)
            self.press("Return")

    def click(self, widget, at=None):
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or QPoint(8, widget.height() // 2))
        self.settle()

    def click_part(self, widget, part):
        centre = body_figure.parts()[part].boundingRect().center()
        self.click(widget, body_figure.fitted(widget.rect().toRectF()).map(centre).toPoint())

    def choose(self, action):
        assert self.window.menus.actions[action].isEnabled()
        self.window.menus.actions[action].trigger()
        self.settle()

    def select(self, name):
        self.window.app.select(self.game.view(name).id)
        assert self.page.table.current.view.name.startswith(name)

    def names(self, table=None):
        return [row.view.name for row in (table or self.page.table).rows.rows]

    def text_of(self, widget):
        """What its visible labels say, as a reader sees it."""
        labels = (each for each in widget.findChildren(QLabel) if each.isVisible())
        blocks = (each for each in widget.findChildren(BlockView) if each.isVisible())
        return "\n".join([*map(plain_text, labels), *(line for each in blocks for line in each.lines())])


def plain_text(label):
    rich = label.textFormat() == Qt.TextFormat.RichText
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if rich else label.text()
