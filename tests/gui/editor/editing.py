"""Works the editor by mouse, finding each control by the name that it shows, and counts the inputs."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_screen.gui.editor.form_view import field_of
from gm_screen.gui.editor.search import SearchWidget

LEFT = Qt.MouseButton.LeftButton


class Editing:
    """An input is a tab, a button, a tick, one field filled, or one pick from a list."""

    def __init__(self, gm):
        self.gm, self.dialog, self.inputs = gm, gm.dialog, 0

    def widget(self, name, place=-1):
        widgets = (*self.dialog.form.widgets.values(), *self.dialog.preview.working.widgets.values())
        named = [
            each for each in widgets if each.accessibleName().startswith(name) and not each.inherits("QLabel")
        ]
        exact = [each for each in named if each.accessibleName() == name]
        assert named, (name, [each.accessibleName() for each in widgets])
        return (exact or named)[place]

    def _click(self, widget, at=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.gm.settle()

    def tab(self, title):
        bar = self.dialog.tabs.tabBar()
        place = next(each for each in range(bar.count()) if bar.tabText(each).startswith(title))
        self.inputs += 1
        self._click(bar, bar.tabRect(place).center())

    def click(self, name, place=-1):
        self.inputs += 1
        widget = self.widget(name, place)
        self.gm.click(field_of(widget))

    def fill(self, name, text, place=-1):
        self.inputs += 1
        box = self.widget(name, place)
        self._click(box)
        box.selectAll()
        self.gm.type(text) if text != "" else self.gm.press("Backspace")

    def choose(self, name, text, place=-1):
        self.inputs += 1
        box = self.widget(name, place)
        row = box.findText(text)
        assert row >= 0, (text, [box.itemText(each) for each in range(box.count())])
        box.activated.emit(row)
        self.gm.settle()

    def menu(self, name, *texts, place=-1):
        self.inputs += 1
        menu = self.widget(name, place).menu()
        menu.aboutToShow.emit()
        for text in texts:
            action = next(each for each in menu.actions() if each.text().startswith(text))
            menu = action.menu()
        action.trigger()
        self.gm.settle()

    def pick(self, name, *texts):
        """Pick from a search's list; a second text answers the choice that the first leads to."""
        search = self.widget(name)
        assert isinstance(search, SearchWidget)
        self._click(search.box)
        for text in texts:
            self.inputs += 1
            self.gm.type(text)
            assert search.list.count(), text
            self._click(search.list.viewport(), search.list.visualItemRect(search.list.item(0)).center())

    def scores(self, **scores):
        """Fill in scores, which are not counted."""
        for name, score in scores.items():
            self.fill(name, score)
            self.inputs -= 1

    def apply(self):
        self.inputs += 1
        self._click(self.dialog.accept_button)

    def preview(self):
        return self.gm.text_of(self.dialog.preview)
