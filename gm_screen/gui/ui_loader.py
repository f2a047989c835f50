"""Loads the Qt Designer forms of `ui/`, with their strings put through the one catalogue."""

from functools import cache
from typing import TypeVar
from xml.etree import ElementTree

from PySide6 import QtWidgets
from PySide6.QtCore import QBuffer, QCoreApplication, QObject, Qt
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from gm_screen.bundled import bundled
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.labels import ElidedLabel, Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.text.i18n import _, language

T = TypeVar("T", bound=QObject)

_UNLIMITED = 16777215
_OUR_WIDGETS: dict[str, type[QWidget]] = {
    "QLabel": Label,
    "ElidedLabel": ElidedLabel,
    "KeyButton": KeyButton,
    "NumberBox": NumberBox,
}


class _Loader(QUiLoader):
    def createWidget(self, className: str, /, parent: QWidget | None = None, name: str = "") -> QWidget:  # noqa: N803
        # Qt's own method is the last resort: for its result, PySide loads every class of widget.
        if not (kind := _OUR_WIDGETS.get(className) or getattr(QtWidgets, className, None)):
            return super().createWidget(className, parent, name)
        widget: QWidget = kind()
        widget.setParent(parent)
        widget.setObjectName(name)
        return widget


@cache
def _loader() -> _Loader:
    """Make the form loader, with no library path: it would load Designer's plugins, and all of Qt Quick."""
    paths = QCoreApplication.libraryPaths()
    QCoreApplication.setLibraryPaths([])
    loader = _Loader()
    QCoreApplication.setLibraryPaths(paths)
    loader.setTranslationEnabled(False)
    return loader


@cache
def _prepared(name: str, _language: str, _text_size: int) -> bytes:
    """Read a form, translate it and scale it."""
    tree = ElementTree.parse(bundled("ui", f"{name}.ui")).getroot()
    for string in tree.iter("string"):
        if string.text and string.get("notr") != "true":
            string.text = _(string.text)
    for width in tree.iterfind(".//size/width"):
        # Panels grow with the text, but less, or they would leave no room for the table.
        if 0 < (usual := int(width.text or 0)) < _UNLIMITED:
            width.text = str((usual + px(usual)) // 2)
    return ElementTree.tostring(tree, encoding="unicode").encode()


class UiForm:
    def __init__(self, name: str, host: QWidget) -> None:
        """The form fills `host`."""
        source = QBuffer()
        source.setData(_prepared(name, language(), px(100)))
        self.root = _loader().load(source, host)
        for label in self.root.findChildren(QLabel):
            if label.buddy() is not None:
                label.buddy().setAccessibleName(label.text())
        pack(QVBoxLayout(host), self.root, margins=(0, 0, 0, 0))

    def get(self, kind: type[T], name: str) -> T:
        found = self.root.findChild(kind, name, Qt.FindChildOption.FindChildrenRecursively)
        assert found is not None, name
        return found
