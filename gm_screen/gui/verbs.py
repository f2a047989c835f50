"""What the keys and buttons do outside a fight."""

from collections.abc import Sequence

from gm_screen.commands import looking
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import RollsDialog, play
from gm_screen.gui.dialogs.treatment import TREATMENTS, TreatmentDialog
from gm_screen.services import medicine, queries, resting, roster
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Table
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import names_text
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


def tend_everyone(desk: Desk) -> RollsDialog:
    treatment = queries.round_of_care(desk.campaign)
    return RollsDialog(desk, _(TREATMENTS[treatment]), lambda table: medicine.tend_everyone(table, treatment))


def short_rest(desk: Desk) -> RollsDialog:
    return RollsDialog(desk, _("A short rest"), resting.short_rest)


def long_rest(desk: Desk) -> RollsDialog:
    return RollsDialog(desk, _("A long rest"), resting.long_rest)
