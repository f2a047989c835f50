"""Labels in which users' text is never taken for markup."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from gm_screen.gui.theme import colour
from gm_screen.text.render import Span

_INKS = {
    "harm": "harm",
    "relief": "relief",
    "heading": "muted",
    "muted": "muted",
    "warning": "accent_text",
    "manual": "manual",
}


def markup(spans: Iterable[Span]) -> str:
    pieces = []
    for span in spans:
        piece = escape(span.text).replace("\n", "<br>")
        piece = f"<b>{piece}</b>" if span.strong else piece
        if span.tone:
            # What is left to the GM is marked as with a highlighter, so that it is not read as played.
            ground = f";background-color:{colour('manual_ground').name()}" * (span.tone == "manual")
            piece = f'<span style="color:{colour(_INKS[span.tone]).name()}{ground}">{piece}</span>'
        pieces.append(piece)
    return "".join(pieces)


def link(target: str, text: str, ink: str = "accent_text", *, underlined: bool = False) -> str:
    style = f"color:{colour(ink).name()}" + ";text-decoration:none" * (not underlined)
    return f'<a href="{escape(target)}" style="{style}">{escape(text)}</a>'


def tip(text: str) -> str:
    """Escape text for a tooltip. Qt guesses whether a tooltip is markup, so ours always are."""
    return f"<qt>{markup([Span(text)])}</qt>" if text else ""


def literal(text: str) -> str:
    """Escape text for buttons and menus, which take an ampersand for a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def clear_layout(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wraps: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wraps)
        self.setProperty("role", role)

    def display(self, text: str) -> None:
        """Set the text, and hide the label if that is empty."""
        self.setText(text)
        self.setVisible(bool(text))


class RichLabel(QLabel):
    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setProperty("role", role)

    def display(self, paragraphs: Iterable[Iterable[Span]]) -> None:
        self.setText("".join(f'<p style="margin:0 0 4px 0">{markup(each)}</p>' for each in paragraphs))
        self.setVisible(bool(self.text()))


class ElidedLabel(Label):
    """One line that gives way to its neighbours, for names of any length."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
