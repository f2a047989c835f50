"""The widget for each kind of control. One is kept from change to change, and shown its new description."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from gm_screen.gui.editor import controls
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import ElidedLabel, RichLabel, literal, restyle
from gm_screen.gui.widgets.layouts import pack
from gm_screen.services.editor.draft import Draft
from gm_screen.text.i18n import _

_WIDEST = 330
_ARROW = 42


class Host(Protocol):
    """What holds the draft, and shows it anew after a change."""

    draft: Draft

    def change(self, act: controls.Act) -> None: ...


def _shortened(widget: QWidget, text: str) -> str:
    return literal(widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, px(_WIDEST)))


class WordWidget(ElidedLabel):
    def __init__(self, host: Host) -> None:
        super().__init__()

    def show_control(self, control: controls.Word) -> None:
        self.setText(control.name)
        restyle(self, "role", control.role)


class ProseWidget(RichLabel):
    def __init__(self, host: Host) -> None:
        super().__init__()

    def show_control(self, control: controls.Prose) -> None:
        self.display([control.spans])


def _type(host: Host, control: controls.Entry, text: str) -> None:
    host.change(partial(host.draft.type, control.key, text, control.take))


class EntryWidget(QLineEdit):
    control: controls.Entry

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.textEdited.connect(lambda text: _type(host, self.control, text))

    def show_control(self, control: controls.Entry) -> None:
        self.control, draft = control, self._host.draft
        text = draft.typed.get(control.key, control.text)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setPlaceholderText(control.placeholder)
        restyle(self, "blank", not text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Let the field follow its value again, which other fields may move."""
        super().focusOutEvent(event)
        if self.control.key not in self._host.draft.unread:
            self._host.draft.forget([self.control.key])


class MemoWidget(QPlainTextEdit):
    control: controls.Entry

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.setTabChangesFocus(True)
        self.textChanged.connect(lambda: _type(host, self.control, self.toPlainText()))

    def show_control(self, control: controls.Entry) -> None:
        self.control = control
        self.setFixedHeight(control.lines * self.fontMetrics().lineSpacing() + 16)
        if control.key not in self._host.draft.typed and control.text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(control.text)


class ChoiceWidget(QComboBox):
    control: controls.Choice

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._options: controls.Options = ()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(18)
        self.activated.connect(lambda row: host.change(partial(self.control.take, self._options[row][1])))

    def show_control(self, control: controls.Choice) -> None:
        self.control, options = control, list(control.options)
        if all(value != control.value for _text, value in options):
            options.append((str(control.value), control.value))
        if options != self._options:
            self._options = options
            set_items(self, ((text, row) for row, (text, _value) in enumerate(options)))
        self.setCurrentIndex(next(row for row, each in enumerate(options) if each[1] == control.value))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Be as wide as the chosen text, so that a row reads like a sentence."""
        width = min(px(_WIDEST), self.fontMetrics().horizontalAdvance(self.currentText()))
        return QSize(width + _ARROW, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the form, or scrolling would change whatever passes under the pointer."""
        event.ignore()


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter press the button, which would otherwise apply the whole dialog."""
        if event.key() in ENTER_KEYS:
            self.showMenu() if self.menu() else self.click()
        else:
            super().keyPressEvent(event)


class _MenuButton(_Button):
    def __init__(self, fill: Callable[[QMenu], None]) -> None:
        super().__init__()
        menu = QMenu(self)
        menu.setProperty("role", "scrolling")
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(fill, menu))
        self.setMenu(menu)


class SeveralWidget(_MenuButton):
    control: controls.Several

    def __init__(self, host: Host) -> None:
        super().__init__(self._fill)
        self._host = host
        self.setProperty("role", "several")

    def _options(self) -> dict[Any, str]:
        known = {value: text for text, value in self.control.options}
        return known | {each: str(each) for each in self.control.values if each not in known}

    def _fill(self, menu: QMenu) -> None:
        for value, text in self._options().items():
            action = menu.addAction(literal(text))
            action.setCheckable(True)
            action.setChecked(value in self.control.values)
            action.triggered.connect(lambda _on=False, value=value: self._toggle(value))

    def _toggle(self, value: Any) -> None:
        values = self.control.values
        toggled = tuple(each for each in values if each != value) if value in values else (*values, value)
        self._host.change(partial(self.control.take, toggled))

    def show_control(self, control: controls.Several) -> None:
        self.control = control
        texts = self._options()
        self.setText(_shortened(self, ", ".join(texts[each] for each in control.values) or control.empty))


class MenuWidget(_MenuButton):
    control: controls.Menu

    def __init__(self, host: Host) -> None:
        super().__init__(lambda menu: self._fill(menu, self.control.items()))
        self._host = host

    def _fill(self, menu: QMenu, items: Sequence[controls.Item]) -> None:
        for item in items:
            if item.then:
                inner = menu.addMenu(literal(item.text))
                inner.setProperty("role", "scrolling")
                self._fill(inner, item.then())
            elif item.act:
                action = menu.addAction(literal(item.text))
                action.triggered.connect(lambda _on=False, act=item.act: self._host.change(act))

    def show_control(self, control: controls.Menu) -> None:
        self.control = control
        self.setText(literal(control.name))
        restyle(self, "role", f"{control.role}-menu")


class CheckWidget(QCheckBox):
    control: controls.Check

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.clicked.connect(lambda on: host.change(partial(self.control.take, on)))

    def show_control(self, control: controls.Check) -> None:
        self.control = control
        self.setText(literal(control.name))
        self.setChecked(control.is_on)


class ButtonWidget(_Button):
    control: controls.Button | controls.Cross

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.clicked.connect(lambda: host.change(self.control.act))

    def show_control(self, control: controls.Button | controls.Cross) -> None:
        self.control = control
        self.setText(literal(control.name) if isinstance(control, controls.Button) else "×")
        restyle(self, "role", control.role if isinstance(control, controls.Button) else "cross")


class ChipWidget(QFrame):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self.body, self.cross = ButtonWidget(host), ButtonWidget(host)
        pack(QHBoxLayout(self), self.body, self.cross, margins=(0, 0, 0, 0), gap=0)

    def show_control(self, control: controls.Chip) -> None:
        self.body.show_control(controls.Button(control.key, "", control.open, f"chip-{control.tone}"))
        self.body.setText(_shortened(self, control.name))
        self.cross.setVisible(control.remove is not None)
        if control.remove:
            self.cross.show_control(controls.Button(control.key, "×", control.remove, "chip-cross"))
            self.cross.setAccessibleName(_("Remove: {what}").format(what=control.name))
        restyle(self, "tone", control.tone)
        restyle(self, "open", control.is_open)
