"""What the keys and buttons do outside a fight."""

from collections.abc import Sequence

from gm_screen.commands import looking
from gm_screen.gui.desk import AppContext
from gm_screen.gui.dialogs.action import RollsDialog, perform_or_ask
from gm_screen.gui.dialogs.treatment import TREATMENTS, TreatmentDialog
from gm_screen.services import medicine, queries, resting, roster
from gm_screen.services.portrait import CreatureView
from gm_screen.services.table import WorkingCopy
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import names_text
from gm_screen.text.sentences import say


def step(app: AppContext, *, undo: bool) -> None:
    app.told.emit(looking.step(app.campaign, undo=undo).text)


def remove(app: AppContext, chosen: Sequence[CreatureView]) -> None:
    def action(work: WorkingCopy) -> None:
        for who in chosen:
            roster.remove(work, who.id)

    perform_or_ask(app, _("Next turn"), action)
    if chosen[0].id not in app.campaign.state.creatures:
        app.told.emit(_("Removed: {names}. Undo brings them back.").format(names=names_text(chosen)))


def toggle(field: str, app: AppContext, chosen: Sequence[CreatureView]) -> None:
    answer = "no" if app.selected and getattr(app.selected.creature, field) else "yes"

    def action(work: WorkingCopy) -> None:
        for who in chosen:
            roster.edit(work, who.id, {field: answer})

    app.do(action)


def retire(app: AppContext, who: CreatureView) -> None:
    perform_or_ask(
        app, _("Next turn"), lambda work: roster.retire(work, who.id, retired=not who.creature.retired)
    )


def duplicate(app: AppContext, who: CreatureView) -> None:
    copy = app.campaign.state.next_id
    if report := app.perform(lambda work: roster.duplicate(work, who.id)):
        app.told.emit(say(report.entries[0].events[0]))
        app.select(copy)


def tend(app: AppContext, who: CreatureView) -> TreatmentDialog:
    """The treatment that the patient needs next; where there is none, magic."""
    return TreatmentDialog(
        app, who.recovery_estimate.need.treatment if who.recovery_estimate.need else "cure", who
    )


def tend_everyone(app: AppContext) -> RollsDialog:
    treatment = queries.round_of_care(app.campaign)
    return RollsDialog(app, _(TREATMENTS[treatment]), lambda work: medicine.tend_everyone(work, treatment))


def short_rest(app: AppContext) -> RollsDialog:
    return RollsDialog(app, _("A short rest"), resting.short_rest)


def long_rest(app: AppContext) -> RollsDialog:
    return RollsDialog(app, _("A long rest"), resting.long_rest)
