"""What the keys and buttons do outside a fight."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.commands import looking
from gm_screen.domain.phrase import Refusal
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import RollsDialog, play
from gm_screen.gui.dialogs.importing import ImportDialog
from gm_screen.gui.dialogs.treatment import TreatmentDialog
from gm_screen.gui.files import busy
from gm_screen.printing.pdf import PAPERS, write_cards
from gm_screen.services import journal, resting, roster
from gm_screen.services.portrait import Portrait
from gm_screen.services.shelf import write_whole
from gm_screen.services.table import Table
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import names_text
from gm_screen.text.markdown import log_lines
from gm_screen.text.sentences import say


def step(desk: Desk, *, undo: bool) -> None:
    desk.told.emit(looking.step(desk.campaign, undo=undo).text)


def remove(desk: Desk, chosen: Sequence[Portrait]) -> None:
    def action(table: Table) -> None:
        for who in chosen:
            roster.remove(table, who.id)

    play(desk, _("Next turn"), action)
    if chosen[0].id not in desk.campaign.world.creatures:
        desk.told.emit(_("Removed: {names}. Undo brings them back.").format(names=names_text(chosen)))


def toggle(field: str, desk: Desk, chosen: Sequence[Portrait]) -> None:
    answer = "no" if desk.selected and getattr(desk.selected.creature, field) else "yes"

    def action(table: Table) -> None:
        for who in chosen:
            roster.edit(table, who.id, {field: answer})

    desk.do(action)


def retire(desk: Desk, who: Portrait) -> None:
    play(desk, _("Next turn"), lambda table: roster.retire(table, who.id, retired=not who.creature.retired))


def duplicate(desk: Desk, who: Portrait) -> None:
    copy = desk.campaign.world.next_id
    if report := desk.perform(lambda table: roster.duplicate(table, who.id)):
        desk.told.emit(say(report.entries[0].events[0]))
        desk.select(copy)


def tend(desk: Desk, who: Portrait) -> TreatmentDialog:
    """The treatment that the patient needs next; where there is none, magic."""
    return TreatmentDialog(desk, who.outlook.need.treatment if who.outlook.need else "cure", who)


def short_rest(desk: Desk) -> RollsDialog:
    return RollsDialog(desk, _("Short rest"), resting.short_rest)


def long_rest(desk: Desk) -> RollsDialog:
    return RollsDialog(desk, _("Long rest"), resting.long_rest)


def import_files(desk: Desk) -> ImportDialog | None:
    kinds = _("Sheets and monster files") + " (*.csv *.tsv *.txt *.json);;" + _("All files") + " (*)"
    names, _kind = QFileDialog.getOpenFileNames(QApplication.activeWindow(), _("Import"), "", kinds)
    return ImportDialog(desk, [Path(name) for name in names]) if names else None


def _file_to_save(desk: Desk, heading: str, name: str, kind: str, suffix: str) -> Path | None:
    suggested = str(desk.campaign.path.with_name(name + suffix))
    chosen, _kind = QFileDialog.getSaveFileName(
        QApplication.activeWindow(), heading, suggested, f"{kind} (*{suffix})"
    )
    if not chosen or chosen.lower().endswith(suffix):
        return Path(chosen) if chosen else None
    # The file dialog has asked about replacing only the name that was typed.
    if (file := Path(chosen + suffix)).exists():
        raise Refusal("file-exists", path=str(file))
    return file


def save_cards(desk: Desk, portraits: Sequence[Portrait]) -> None:
    if not portraits:
        raise Refusal("nobody-to-print")
    campaign, paper = desk.campaign, desk.preferences.paper
    name = _("{campaign}, cards of day {day}").format(campaign=campaign.path.stem, day=campaign.world.day)
    if file := _file_to_save(desk, _("Save the cards"), name, "PDF", ".pdf"):
        write_cards(file, portraits, campaign.world.day, paper if paper in PAPERS else "a4")
        desk.told.emit(_("Saved {path}.").format(path=file))


def export_log(desk: Desk) -> None:
    campaign = desk.campaign
    if file := _file_to_save(desk, _("Export the log"), campaign.path.stem, "Markdown", ".md"):
        with busy():
            entries = reversed(list(journal.newest_first(campaign)))
            lines = log_lines(campaign.world.name, entries, campaign.rules.edition)
            write_whole(file, "".join(f"{line}\n" for line in lines).encode())
        desk.told.emit(_("Saved {path}.").format(path=file))
