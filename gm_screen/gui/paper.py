"""Sends a printout to a PDF or to a printer."""

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication

from gm_screen.domain.calendar import Date
from gm_screen.gui.desk import Desk
from gm_screen.gui.files import busy, file_to_save
from gm_screen.printing import documents, pdf
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import N_, _
from gm_screen.text.dates import date_text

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


def _paper(desk: Desk) -> str:
    return desk.preferences.paper if desk.preferences.paper in pdf.PAPERS else "a4"


def chosen_pages(desk: Desk) -> list[documents.Page]:
    return documents.pages(desk.printout, desk.campaign, _paper(desk), desk.card_holders())


def _save(desk: Desk, name: str, pages: list[documents.Page]) -> None:
    day = date_text(Date(desk.campaign.world.day))
    if file := file_to_save(desk.campaign, _("Save as PDF"), f"{name}, {day}", "PDF", ".pdf"):
        with busy():
            pdf.write_pdf(file, pages)
        desk.told.emit(_("Saved {path}.").format(path=file))


def save_chosen(desk: Desk) -> None:
    _save(desk, _(KINDS[desk.printout][0]), chosen_pages(desk))


def save_card(desk: Desk, who: Portrait) -> None:
    _save(desk, _(KINDS["cards"][0]), documents.pages("cards", desk.campaign, _paper(desk), [who]))


def print_chosen(desk: Desk) -> None:
    # Loading this looks for printers, which is slow.
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    pages, printer = chosen_pages(desk), QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(pdf.PAPERS[_paper(desk)]))
    printer.setFromTo(1, len(pages))
    if QPrintDialog(printer, QApplication.activeWindow()).exec():
        some = printer.printRange() == QPrinter.PrintRange.PageRange
        with busy():
            pdf.print_pages(
                printer,
                [
                    page
                    for number, page in enumerate(pages, 1)
                    if not some or printer.pageRanges().contains(number)
                ],
            )
        desk.told.emit(_("Sent to the printer."))
