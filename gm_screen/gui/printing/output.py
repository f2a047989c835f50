"""Sends a printout to a PDF or to a printer."""

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication

from gm_screen.domain.calendar import Date
from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.file_dialog import busy, file_to_save
from gm_screen.printing import documents, pdf
from gm_screen.printing.page import PAPERS, PrintedPage
from gm_screen.services.creature_view import CreatureView
from gm_screen.text.dates import date_text
from gm_screen.text.i18n import N_, _

# The name of each, and what it is for.
KINDS = {
    "cards": (
        N_("Condition cards"),
        N_("A personal card for each creature ticked, with boxes for the player's pencil."),
    ),
    "deck": (N_("Deck of wounds"), N_("A card to hand out for every wound, injury and condition.")),
    "reference": (N_("GM screen"), N_("The rules in panels, as this campaign's rulings have them.")),
    "recovery": (N_("Recovery sheet"), N_("The party's timeline, with a box to tick for each day.")),
}


def _paper(app: AppContext) -> str:
    return app.preferences.paper if app.preferences.paper in PAPERS else "a4"


def chosen_pages(app: AppContext) -> list[PrintedPage]:
    return documents.pages(app.printout, app.campaign, _paper(app), app.card_holders())


def _save(app: AppContext, name: str, pages: list[PrintedPage]) -> None:
    day = date_text(Date(app.campaign.state.day))
    if file := file_to_save(app.campaign, _("Save as PDF"), f"{name}, {day}", "PDF", ".pdf"):
        with busy():
            pdf.write_pdf(file, pages)
        app.notified.emit(_("Saved {path}.").format(path=file))


def save_chosen(app: AppContext) -> None:
    _save(app, _(KINDS[app.printout][0]), chosen_pages(app))


def save_card(app: AppContext, who: CreatureView) -> None:
    _save(app, _(KINDS["cards"][0]), documents.pages("cards", app.campaign, _paper(app), [who]))


def print_chosen(app: AppContext) -> None:
    # Loading this looks for printers, which is slow.
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    pages, printer = chosen_pages(app), QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(PAPERS[_paper(app)]))
    printer.setFromTo(1, len(pages))
    if QPrintDialog(printer, QApplication.activeWindow()).exec():
        if printer.printRange() == QPrinter.PrintRange.PageRange:
            pages = [page for number, page in enumerate(pages, 1) if printer.pageRanges().contains(number)]
        with busy():
            pdf.print_pages(printer, pages)
        app.notified.emit(_("Sent to the printer."))
