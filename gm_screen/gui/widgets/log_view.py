"""The log, with the working under each entry. Older pages are fetched when they are asked for."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser

from gm_screen.gui.widgets.labels import markup
from gm_screen.services.campaign import Campaign
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import Span, paragraph
from gm_screen.text.workings import working_text

_PAGE = 40


class LogView(QTextBrowser):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._count = _PAGE
        self._from_end = 0
        self.setAccessibleName(_("Log"))
        self.setOpenLinks(False)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._show_earlier)
        self.verticalScrollBar().rangeChanged.connect(self._keep_place)

    def refresh(self, reply: str = "") -> None:
        """A command's reply is shown last, and is no part of the log."""
        self._count, self._from_end = _PAGE, 0
        self._render(reply)

    def _render(self, reply: str = "") -> None:
        entries, edition = self._campaign.log(self._count + 1), self._campaign.rules.edition
        blocks = []
        if len(entries) > self._count:
            link = markup([Span(_("Show earlier entries"))])
            blocks.append(f'<p><a href="earlier">{link}</a></p>')
        for entry in entries[-self._count :]:
            blocks.append(f'<p style="margin:5px 0 0 0">{markup(paragraph(entry.events, edition))}</p>')
            if working := working_text(entry):
                style = "margin:1px 0 0 16px; font-size:12px"
                blocks.append(f'<p style="{style}">{markup([Span(working, "muted")])}</p>')
        if reply:
            blocks.append(
                f'<p style="margin:5px 0 0 0; white-space:pre-wrap">{markup([Span(reply, "warning")])}</p>'
            )
        self.setHtml(
            "".join(blocks) or markup([Span(_("What happens will be told here, with its working."), "muted")])
        )
        # When it is first shown, the view scrolls to its cursor.
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._keep_place()

    def _show_earlier(self, link: QUrl) -> None:
        bar = self.verticalScrollBar()
        self._count, self._from_end = self._count + _PAGE, bar.maximum() - bar.value()
        self._render()

    def _keep_place(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() - self._from_end)
