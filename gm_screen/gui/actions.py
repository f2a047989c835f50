"""The one table of actions. Menus, shortcuts, buttons and the list of keys are all made from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from gm_screen.gui import verbs
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs import amounts, reading
from gm_screen.gui.dialogs.adding import AddDialog
from gm_screen.gui.dialogs.condition import ConditionDialog
from gm_screen.gui.dialogs.correct import CorrectDialog
from gm_screen.gui.dialogs.editor import EditorDialog
from gm_screen.gui.dialogs.initiative import InitiativeDialog
from gm_screen.gui.dialogs.rest import RestDialog
from gm_screen.gui.dialogs.treatment import TreatmentDialog
from gm_screen.services import queries
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import N_, _
from gm_screen.text.terms import UNDO_STEPS

if TYPE_CHECKING:
    from gm_screen.gui.main_window import MainWindow


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    text: str
    keys: tuple[str, ...]
    run: Callable[["MainWindow"], object]
    """A dialog that it gives back is opened."""
    available: Callable[[Desk], bool] | None = None
    """None for what needs no campaign."""
    short: str = ""
    """Its text on a button."""
    worded: Callable[[Desk], str] | None = None
    """For a text that follows the campaign."""


def _always(desk: Desk) -> bool:
    return True


def _on_campaign(
    name: str,
    text: str,
    keys: str,
    run: Callable[[Desk], object],
    available: Callable[[Desk], bool] = _always,
    short: str = "",
    worded: Callable[[Desk], str] | None = None,
) -> Entry:
    return Entry(
        name,
        text,
        tuple(keys.split()),
        lambda window: window.desk and run(window.desk),
        available,
        short,
        worded,
    )


def _on_creature(
    name: str,
    text: str,
    keys: str,
    run: Callable[[Desk, Portrait], object],
    fits: Callable[[Desk, Portrait], bool] = lambda desk, who: True,
    short: str = "",
    worded: Callable[[Desk], str] | None = None,
) -> Entry:
    def available(desk: Desk) -> bool:
        return desk.selected is not None and fits(desk, desk.selected)

    return _on_campaign(
        name, text, keys, lambda desk: desk.selected and run(desk, desk.selected), available, short, worded
    )


def _living(desk: Desk, who: Portrait) -> bool:
    return not who.body.is_dead


def _seated(desk: Desk, who: Portrait) -> bool:
    return desk.campaign.world.fight is not None and who.id in desk.campaign.world.fight.ids


def _fighting(desk: Desk) -> bool:
    return desk.campaign.world.fight is not None


def _treatment(name: str, text: str, short: str = "") -> Entry:
    return _on_creature(
        name,
        text,
        "",
        lambda desk, who: TreatmentDialog(desk, name, who),
        lambda desk, who: name in who.rules.treatments and _living(desk, who),
        short,
    )


def _step(name: str, text: str, keys: str, naming: str) -> Entry:
    undo = name == "undo"

    def worded(desk: Desk) -> str:
        label = desk.campaign.step_label(undo=undo)
        return _(naming).format(action=_(UNDO_STEPS.get(label, label))) if label else _(text)

    return _on_campaign(
        name,
        text,
        keys,
        partial(verbs.step, undo=undo),
        lambda desk: desk.campaign.step_label(undo=undo) is not None,
        worded=worded,
    )


def _retiring(desk: Desk) -> str:
    return _("Bring back") if desk.selected and desk.selected.creature.retired else _("Retire")


def _page(name: str, text: str, number: int) -> Entry:
    return _on_campaign(f"page-{name}", text, f"Ctrl+{number}", lambda desk: desk.page_wanted.emit(name))


# None stands for a separator.
MENUS: dict[str, tuple[Entry | None, ...]] = {
    N_("Campaign"): (
        Entry("new", N_("New campaign…"), ("Ctrl+Shift+N",), lambda window: window.files.new()),
        Entry("open", N_("Open a campaign…"), ("Ctrl+O",), lambda window: window.files.choose()),
        Entry("close", N_("Close the campaign"), ("Ctrl+W",), lambda window: window.adopt(None), _always),
        None,
        _on_campaign("import", N_("Import…"), "Ctrl+I", verbs.import_files),
        _on_campaign(
            "print",
            N_("Save the cards as PDF…"),
            "Ctrl+P",
            lambda desk: verbs.save_cards(desk, desk.card_holders()),
            short=N_("Save as PDF…"),
        ),
        None,
        Entry("quit", N_("Quit"), ("Ctrl+Q",), lambda window: window.close()),
    ),
    N_("Edit"): (
        _step("undo", N_("Undo"), "Ctrl+Z", N_("Undo {action}")),
        _step("redo", N_("Redo"), "Ctrl+Y Ctrl+Shift+Z", N_("Redo {action}")),
        None,
        Entry(
            "command", N_("Type a command"), ("Ctrl+K",), lambda window: window.focus_command_bar(), _always
        ),
        Entry("find", N_("Search the roster"), ("Ctrl+F",), lambda window: window.focus_search(), _always),
    ),
    N_("Creature"): (
        _on_campaign("create", N_("New creature…"), "Ctrl+N", lambda desk: EditorDialog(desk, None)),
        _on_campaign("add", N_("Add from the bestiary…"), "+ =", AddDialog, short=N_("Add")),
        None,
        _on_creature("edit", N_("Edit…"), "E", EditorDialog),
        _on_creature("correct", N_("Correct…"), "O", CorrectDialog),
        _on_creature("xp", N_("Award experience…"), "X", amounts.experience, short=N_("XP")),
        _on_creature(
            "print-one",
            N_("Save its card as PDF…"),
            "",
            lambda desk, who: verbs.save_cards(desk, [who]),
            short=N_("Save the card"),
        ),
        None,
        _on_creature("duplicate", N_("Duplicate"), "Ctrl+D", verbs.duplicate),
        _on_creature("retire", N_("Retire"), "", verbs.retire, worded=_retiring),
        _on_creature("remove", N_("Remove"), "Del", verbs.remove),
    ),
    N_("Fight"): (
        _on_campaign(
            "fight",
            N_("Start a fight…"),
            "F",
            InitiativeDialog,
            lambda desk: not _fighting(desk) and bool(queries.present(desk.campaign)),
        ),
        _on_campaign("initiative", N_("Initiative and joining…"), "I", InitiativeDialog, _fighting),
        _on_campaign("next", N_("Next turn"), "N", verbs.next_turn, _fighting),
        _on_campaign(
            "next-typed",
            N_("Next turn, typing its rolls"),
            "Shift+N",
            partial(verbs.next_turn, typed=True),
            _fighting,
        ),
        None,
        _on_campaign(
            "attack", N_("Attack…"), "A", verbs.attack, lambda desk: len(desk.campaign.world.creatures) > 1
        ),
        _on_creature("hurt", N_("Damage…"), "D", amounts.damage, _living),
        _on_creature("heal", N_("Heal…"), "H", amounts.healing, _living),
        _on_creature("condition", N_("Condition…"), "C", ConditionDialog, _living),
        None,
        _on_creature("leave", N_("Leave the fight"), "L", verbs.leave, _seated),
        _on_campaign("end", N_("End the fight"), "Ctrl+E", verbs.end_fight, _fighting, N_("End")),
    ),
    N_("Recovery"): (
        _on_creature("tend", N_("Next treatment…"), "T", verbs.tend, _living),
        _treatment("stabilise", N_("First aid…")),
        _treatment("dress", N_("Dress wounds…")),
        _treatment("treat", N_("Give care…")),
        _treatment("cure", N_("Cure by magic…")),
        None,
        _on_campaign("short-rest", N_("Short rest…"), "", verbs.short_rest),
        _on_campaign("long-rest", N_("Long rest…"), "", verbs.long_rest),
        _on_campaign("rest", N_("Rest…"), "R", partial(RestDialog, rests=True)),
        _on_campaign("travel", N_("Travel…"), "", partial(RestDialog, rests=False)),
        _on_campaign(
            "supplies",
            N_("Medical supplies…"),
            "",
            amounts.supplies,
            lambda desk: "dress" in desk.campaign.rules.treatments,
            N_("Supplies"),
        ),
    ),
    N_("View"): (
        _page("combat", N_("Combat"), 1),
        _page("roster", N_("Roster"), 2),
        _page("recovery", N_("Recovery"), 3),
        _page("rulings", N_("Rulings"), 4),
        _page("cards", N_("Cards"), 5),
    ),
    N_("Help"): (
        Entry("keys", N_("Keys"), ("F1",), lambda window: reading.key_list(window.menus.actions.values())),
        Entry("about", N_("About GM Screen"), (), lambda window: reading.about()),
    ),
}
