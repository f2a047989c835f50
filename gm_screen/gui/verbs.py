"""What the GM's keys and buttons do to the open campaign."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.commands import looking
from gm_screen.domain.phrase import Refusal
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import RollsDialog, play
from gm_screen.gui.dialogs.attack import AttackDialog
from gm_screen.gui.dialogs.importing import ImportDialog
from gm_screen.gui.dialogs.treatment import TreatmentDialog
from gm_screen.printing.pdf import PAPERS, write_cards
from gm_screen.services import fights, queries, resting, roster, turns
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import say


def step(desk: Desk, *, undo: bool) -> None:
    desk.told.emit(looking.step(desk.campaign, undo=undo).text)


def _sides_of_attack(desk: Desk) -> tuple[Portrait | None, Portrait | None]:
    """Whoever has the turn attacks the selected creature. What that leaves open is guessed."""
    campaign, fight, target = desk.campaign, desk.campaign.world.fight, desk.selected
    if fight is None or fight.active_id is None:
        target = target if target and not target.body.is_dead else next(iter(queries.present(campaign)), None)
        return target and queries.likely_opponent(campaign, target), target
    attacker = campaign.portrait(fight.active_id)
    if target is None or target.id == attacker.id or target.body.is_dead:
        last = desk.last_attack.get(attacker.id, (0, 0))[1]
        still_there = (
            each for each in queries.combatants(campaign) if each.id == last and each.body.is_conscious
        )
        target = next(still_there, None) or queries.likely_opponent(campaign, attacker)
    return attacker, target


def attack(desk: Desk) -> AttackDialog:
    attacker, target = _sides_of_attack(desk)
    if attacker is None or target is None:
        raise Refusal("nobody-to-fight")
    return AttackDialog(desk, attacker, target)


def next_turn(desk: Desk, *, typed: bool = False) -> None:
    play(desk, _("Next turn"), turns.next_turn, typed=typed)


def end_fight(desk: Desk) -> None:
    if desk.perform(fights.end) and any(each.body.is_hurt for each in queries.party(desk.campaign)):
        desk.told.emit(_("The fight is over. The wounded wait on the Recovery page."))


def leave(desk: Desk, who: Portrait) -> None:
    play(desk, _("Next turn"), lambda table: fights.leave(table, who.id))


def remove(desk: Desk, who: Portrait) -> None:
    play(desk, _("Next turn"), lambda table: roster.remove(table, who.id))
    if who.id not in desk.campaign.world.creatures:
        desk.told.emit(_("{who} is removed. Undo brings them back.").format(who=who.name))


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


def save_cards(desk: Desk, portraits: Sequence[Portrait]) -> None:
    if not portraits:
        raise Refusal("nobody-to-print")
    campaign = desk.campaign
    name = _("{campaign}, cards of day {day}").format(campaign=campaign.path.stem, day=campaign.world.day)
    suggested = str(campaign.path.with_name(f"{name}.pdf"))
    chosen, _kind = QFileDialog.getSaveFileName(
        QApplication.activeWindow(), _("Save the cards"), suggested, "PDF (*.pdf)"
    )
    if not chosen:
        return
    file = Path(chosen if chosen.lower().endswith(".pdf") else f"{chosen}.pdf")
    # The file dialog has asked about replacing only the name that was typed.
    if str(file) != str(Path(chosen)) and file.exists():
        raise Refusal("file-exists", path=str(file))
    write_cards(
        file,
        portraits,
        campaign.world.day,
        desk.preferences.paper if desk.preferences.paper in PAPERS else "a4",
    )
    desk.told.emit(_("Saved {path}.").format(path=file))
