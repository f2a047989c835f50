"""A view of paragraphs that lays out only those that have changed."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser


class Paragraph(NamedTuple):
    markup: str
    """Inline only, so that it stays one block."""
    above: int = 5
    indent: int = 0


class ParagraphView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)
        self._shown: Sequence[Paragraph] = [Paragraph("")]

    def display(self, paragraphs: Sequence[Paragraph]) -> None:
        """There must be at least one, as a document has at least one block."""
        cursor = QTextCursor(self.document())
        if paragraphs[0] != self._shown[0]:
            self._write(cursor, 0, paragraphs[0])
        changes = SequenceMatcher(None, self._shown[1:], paragraphs[1:], autojunk=False).get_opcodes()
        for change, start, end, first, last in reversed(changes):
            if change != "equal":
                # A block for each: one for all would lay out everything between the first and the last.
                cursor.beginEditBlock()
                # From the end of the block before to the end of the last that goes.
                cursor.setPosition(self._end_of(start))
                cursor.setPosition(self._end_of(end), QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
                for place, paragraph in enumerate(paragraphs[first + 1 : last + 1], start + 1):
                    cursor.insertBlock()
                    self._write(cursor, place, paragraph)
                cursor.endEditBlock()
        self._shown = paragraphs

    def _end_of(self, place: int) -> int:
        block = self.document().findBlockByNumber(place)
        return block.position() + block.length() - 1

    def _write(self, cursor: QTextCursor, place: int, paragraph: Paragraph) -> None:
        cursor.setPosition(self.document().findBlockByNumber(place).position())
        cursor.setPosition(self._end_of(place), QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        cursor.setBlockCharFormat(QTextCharFormat())
        cursor.insertHtml(paragraph.markup)
        shape = QTextBlockFormat()
        shape.setTopMargin(paragraph.above)
        shape.setLeftMargin(paragraph.indent)
        cursor.setBlockFormat(shape)
