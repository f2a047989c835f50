"""The one table of actions. Menus, shortcuts, buttons, the command bar and the key list all draw on it."""

from gm_screen.gui import later
from gm_screen.gui.desk import Desk
from gm_screen.gui.entries import Entry, always, anyone, living, on_campaign, on_chosen, on_creature
from gm_screen.services import queries
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import N_, _
from gm_screen.text.terms import UNDO_STEPS


def _in_fight(desk: Desk) -> bool:
    return desk.campaign.world.fight is not None


def _can_start(desk: Desk) -> bool:
    return not _in_fight(desk) and bool(queries.present(desk.campaign))


def _has_turn(desk: Desk) -> bool:
    return desk.active is not None


def _several(desk: Desk) -> bool:
    return len(desk.campaign.world.creatures) > 1


def _someone_waits(desk: Desk) -> bool:
    return any(seat.waiting and not seat.portrait.body.is_dead for seat in queries.order(desk.campaign))


def _aiming(desk: Desk) -> bool:
    return _has_turn(desk) and desk.selected is not None


def _encounter_chosen(desk: Desk) -> bool:
    return desk.encounter is not None and desk.page_name == "encounters"


def _takes_paste(desk: Desk) -> bool:
    return desk.page_name in ("roster", "bestiary")


def _seated(desk: Desk, who: Portrait) -> bool:
    return desk.campaign.world.fight is not None and who.id in desk.campaign.world.fight.ids


def _out_of_turn(desk: Desk, who: Portrait) -> bool:
    return living(desk, who) and desk.active is not None and desk.active.id != who.id


def _treatment(name: str, text: str) -> Entry:
    def fits(desk: Desk, who: Portrait) -> bool:
        return name in who.rules.treatments and living(desk, who)

    return on_creature(
        name, text, "", lambda desk, who: later.treatment.TreatmentDialog(desk, name, who), fits
    )


def _step(name: str, text: str, keys: str, naming: str) -> Entry:
    undo = name == "undo"

    def worded(desk: Desk) -> str:
        label = desk.campaign.step_label(undo=undo)
        return _(naming).format(action=_(UNDO_STEPS.get(label, label))) if label else _(text)

    def available(desk: Desk) -> bool:
        return desk.campaign.step_label(undo=undo) is not None

    return on_campaign(
        name, text, keys, lambda desk: later.verbs.step(desk, undo=undo), available, worded=worded
    )


def _mark(field: str, text: str, keys: str, opposite: str) -> Entry:
    """One that turns a mark on for all the selected, or off if the current one has it."""

    def worded(desk: Desk) -> str:
        return _(opposite if desk.selected and getattr(desk.selected.creature, field) else text)

    def fits(desk: Desk, who: Portrait) -> bool:
        return field not in who.rules.unused_columns

    return on_chosen(
        field, text, keys, lambda desk, who: later.verbs.toggle(field, desk, who), fits, worded=worded
    )


def _retiring(desk: Desk) -> str:
    return _("Bring back") if desk.selected and desk.selected.creature.retired else _("Retire")


def _shaping(desk: Desk) -> str:
    return _("Leave the form") if desk.selected and desk.selected.creature.state.form else _("Take a form…")


def _tending_all(desk: Desk) -> str:
    return (
        _("Dress everyone…") if queries.round_of_care(desk.campaign) == "dress" else _("Care for everyone…")
    )


def _page(name: str, text: str, number: int) -> Entry:
    return on_campaign(f"page-{name}", text, f"Ctrl+{number}", lambda desk: desk.page_wanted.emit(name))


# None stands for a separator.
# fmt: off
MENUS: dict[str, tuple[Entry | None, ...]] = {
    N_("Campaign"): (
        Entry("new", N_("New campaign…"), "Ctrl+Shift+N", lambda window: window.files.new()),
        Entry("open", N_("Open a campaign…"), "Ctrl+O", lambda window: window.files.choose()),
        Entry("close", N_("Close the campaign"), "Ctrl+W", lambda window: window.adopt(None), always),
        Entry("restore", N_("Restore a backup…"), "",
              lambda window: window.desk and window.files.backups(window.desk.campaign.path), always),
        None,
        on_campaign("recap", N_("Where we stopped"), "", lambda desk: later.reading.recap(desk)),
        on_campaign("calendar", N_("Calendar…"), "", lambda desk: later.calendar.CalendarDialog(desk)),
        None,
        on_campaign("import", N_("Import…"), "Ctrl+I", lambda desk: later.exchange.import_files(desk)),
        on_campaign("export-campaign", N_("Export the campaign as JSON…"), "",
                    lambda desk: later.exchange.export_campaign(desk)),
        on_campaign("export-roster", N_("Export the roster as CSV…"), "",
                    lambda desk: later.exchange.export_roster(desk),
                    lambda desk: bool(desk.campaign.world.creatures)),
        on_campaign("export-monsters", N_("Export your monsters…"), "",
                    lambda desk: later.exchange.export_monsters(desk), short=N_("Export")),
        on_campaign("print", N_("Save as PDF…"), "Ctrl+P", lambda desk: later.paper.save_chosen(desk)),
        on_campaign("printer", N_("Print…"), "Ctrl+Shift+P", lambda desk: later.paper.print_chosen(desk)),
        on_campaign("export-log", N_("Export the log as Markdown…"), "",
                    lambda desk: later.exchange.export_log(desk), short=N_("Export")),
        None,
        Entry("quit", N_("Quit"), "Ctrl+Q", lambda window: window.close()),
    ),
    N_("Edit"): (
        _step("undo", N_("Undo"), "Ctrl+Z", N_("Undo {action}")),
        _step("redo", N_("Redo"), "Ctrl+Y Ctrl+Shift+Z", N_("Redo {action}")),
        on_campaign("reverse", N_("Reverse one entry…"), "Z", lambda desk: later.picking.reversal(desk)),
        on_campaign("paste", N_("Paste stat blocks or cells…"), "Ctrl+V",
                    lambda desk: later.exchange.paste(desk), _takes_paste, N_("Paste")),
        None,
        Entry("command", N_("Type a command"), "Ctrl+K", lambda window: window.focus_command_bar(), always),
        Entry("find", N_("Search"), "Ctrl+F", lambda window: window.focus_search(), always),
        on_campaign("go-to", N_("Select by name…"), "G", lambda desk: later.picking.go_to(desk), _several),
        on_campaign("next-foe", N_("Select the next opponent"), "Right",
                    lambda desk: later.fighting.step_through_opponents(desk, step=1), _aiming),
        on_campaign("more-foes", N_("Select one more opponent"), "Shift+Right",
                    lambda desk: later.fighting.add_next_opponent(desk), _aiming),
        on_campaign("last-foe", N_("Select the opponent before"), "Left",
                    lambda desk: later.fighting.step_through_opponents(desk, step=-1), _aiming),
    ),
    N_("Creature"): (
        on_campaign("create", N_("New creature…"), "Ctrl+N",
                    lambda desk: later.editor.EditorDialog(desk, None)),
        on_campaign("add", N_("Add from the bestiary…"), "+ =",
                    lambda desk: later.adding.AddDialog(desk), short=N_("Add")),
        None,
        on_creature("edit", N_("Edit…"), "E", lambda desk, who: later.editor.EditorDialog(desk, who)),
        on_creature("notes", N_("Notes and group…"), "Shift+E",
                    lambda desk, who: later.editor.EditorDialog(desk, who, field="notes")),
        on_creature("correct", N_("Correct…"), "O", lambda desk, who: later.correct.CorrectDialog(desk, who)),
        on_creature("xp", N_("Award experience…"), "X",
                    lambda desk, who: later.amounts.experience(desk, who), short=N_("XP")),
        on_creature("use", N_("Spend a use…"), "U",
                    lambda desk, who: later.picking.counter(desk, who), lambda desk, who: bool(who.counters)),
        on_creature("shape", N_("Take a form…"), "W",
                    lambda desk, who: later.fighting.shape(desk, who), living, worded=_shaping),
        on_creature("print-one", N_("Save its card as PDF…"), "",
                    lambda desk, who: later.paper.save_card(desk, who), short=N_("Save the card")),
        None,
        _mark("hidden", N_("Hide from the players"), "Shift+H", N_("Show to the players")),
        _mark("away", N_("Mark as away"), "", N_("Mark as present")),
        _mark("defends_itself", N_("Let it defend itself"), "", N_("Choose its defence dice yourself")),
        None,
        on_creature("duplicate", N_("Duplicate"), "Ctrl+D",
                    lambda desk, who: later.verbs.duplicate(desk, who)),
        on_creature("retire", N_("Retire"), "",
                    lambda desk, who: later.verbs.retire(desk, who), worded=_retiring),
        on_chosen("remove", N_("Remove"), "Del", lambda desk, who: later.verbs.remove(desk, who), anyone),
    ),
    N_("Fight"): (
        on_campaign("fight", N_("Start a fight…"), "F",
                    lambda desk: later.initiative.InitiativeDialog(desk), _can_start),
        on_campaign("initiative", N_("Initiative and joining…"), "I",
                    lambda desk: later.initiative.InitiativeDialog(desk), _in_fight),
        on_campaign("next", N_("Next turn"), "N", lambda desk: later.fighting.next_turn(desk), _in_fight),
        on_campaign("next-typed", N_("Next turn, typing its rolls"), "Shift+N",
                    lambda desk: later.fighting.next_turn(desk, typed=True), _in_fight),
        on_campaign("forecast", N_("Forecast the fight…"), "Shift+O",
                    lambda desk: later.forecast.ForecastDialog(desk)),
        None,
        on_campaign("delay", N_("Delay"), "Y",
                    lambda desk: later.fighting.wait(desk, how="delay"), _has_turn),
        on_campaign("ready", N_("Ready an action"), "Shift+Y",
                    lambda desk: later.fighting.wait(desk, how="ready"), _has_turn),
        on_campaign("act", N_("Step in now"), "J", lambda desk: later.fighting.step_in(desk), _someone_waits),
        on_creature("up", N_("Move up"), "Alt+Up",
                    lambda desk, who: later.fighting.move(desk, who, step=-1), _seated),
        on_creature("down", N_("Move down"), "Alt+Down",
                    lambda desk, who: later.fighting.move(desk, who, step=1), _seated),
        on_chosen("leave", N_("Leave the fight"), "L",
                  lambda desk, who: later.fighting.leave(desk, who), _seated),
        None,
        on_campaign("prepare", N_("Prepare an encounter…"), "Shift+F",
                    lambda desk: later.encounter.EncounterDialog(desk)),
        on_campaign("start", N_("Start the encounter"), "Return Enter",
                    lambda desk: later.fighting.start_encounter(desk), _encounter_chosen, N_("Start")),
        on_campaign("edit-encounter", N_("Edit the encounter…"), "",
                    lambda desk: later.encounter.EncounterDialog(desk, desk.encounter),
                    _encounter_chosen, N_("Edit…")),
        on_campaign("discard", N_("Delete the encounter"), "",
                    lambda desk: later.fighting.discard_encounter(desk), _encounter_chosen, N_("Delete it")),
        None,
        on_campaign("park", N_("Park the fight"), "P", lambda desk: later.fighting.park(desk), _in_fight),
        on_campaign("resume", N_("Resume a parked fight…"), "Shift+P",
                    lambda desk: later.picking.parked_fight(desk),
                    lambda desk: bool(desk.campaign.world.parked), N_("Resume")),
        on_campaign("end", N_("End the fight…"), "Ctrl+E",
                    lambda desk: later.ending.EndDialog(desk), _in_fight, N_("End")),
    ),
    N_("Act"): (
        on_campaign("attack", N_("Attack…"), "A", lambda desk: later.fighting.attack(desk), _several),
        on_campaign("full", N_("Full attack…"), "Shift+A",
                    lambda desk: later.fighting.attack(desk, full=True), _several),
        on_creature("opportunity", N_("Attack of opportunity…"), "Q",
                    lambda desk, who: later.fighting.opportunity(desk, who), _out_of_turn),
        on_chosen("spell", N_("Spell or breath…"), "S",
                  lambda desk, who: later.fighting.spell(desk, who), short=N_("Spell")),
        on_chosen("blast", N_("Trap or other damage…"), "B",
                  lambda desk, who: later.fighting.spell(desk, who, blast=True)),
        on_chosen("trial", N_("Save or check…"), "V", lambda desk, who: later.targets.TrialDialog(desk, who)),
        None,
        on_chosen("hurt", N_("Damage…"), "D", lambda desk, who: later.amounts.damage(desk, who)),
        on_chosen("heal", N_("Heal…"), "H", lambda desk, who: later.amounts.healing(desk, who)),
        on_chosen("condition", N_("Condition…"), "C",
                  lambda desk, who: later.condition.ConditionDialog(desk, who)),
    ),
    N_("Recovery"): (
        on_creature("tend", N_("Next treatment…"), "T",
                    lambda desk, who: later.verbs.tend(desk, who), living),
        _treatment("stabilise", N_("First aid…")),
        _treatment("dress", N_("Dress wounds…")),
        _treatment("treat", N_("Give care…")),
        _treatment("cure", N_("Cure by magic or potion…")),
        on_campaign("tend-all", N_("Dress everyone…"), "Shift+T",
                    lambda desk: later.verbs.tend_everyone(desk), worded=_tending_all),
        on_creature("history", N_("History of wounds"), "Shift+W",
                    lambda desk, who: later.reading.wound_history(desk, who), short=N_("Wounds")),
        None,
        on_campaign("short-rest", N_("Short rest…"), "", lambda desk: later.verbs.short_rest(desk),
                    short=N_("Short rest")),
        on_campaign("long-rest", N_("Long rest…"), "", lambda desk: later.verbs.long_rest(desk),
                    short=N_("Long rest")),
        on_campaign("rest", N_("Rest…"), "R", lambda desk: later.rest.RestDialog(desk, rests=True)),
        on_campaign("travel", N_("Travel…"), "", lambda desk: later.rest.RestDialog(desk, rests=False)),
        on_campaign("supplies", N_("Medical supplies…"), "",
                    lambda desk: later.amounts.supplies(desk),
                    lambda desk: "dress" in desk.campaign.rules.treatments, N_("Supplies")),
    ),
    N_("View"): (
        _page("combat", N_("Combat"), 1),
        _page("roster", N_("Roster"), 2),
        _page("recovery", N_("Recovery"), 3),
        _page("encounters", N_("Encounters"), 4),
        _page("journal", N_("Journal"), 5),
        _page("print", N_("Print"), 6),
        _page("rulings", N_("Rulings"), 7),
        _page("bestiary", N_("Bestiary"), 8),
        _page("tables", N_("Tables"), 9),
        None,
        Entry("players", N_("Players' window"), "F2", lambda window: window.toggle_players_window(), always),
        Entry("larger", N_("Larger text"), "Ctrl++ Ctrl+=", lambda window: window.change_text_size(1)),
        Entry("smaller", N_("Smaller text"), "Ctrl+-", lambda window: window.change_text_size(-1)),
    ),
    N_("Help"): (
        Entry("keys", N_("Keys"), "F1",
              lambda window: later.reading.key_list(window.menus.actions.values(), window.desk)),
        Entry("manual", N_("Manual"), "Shift+F1", lambda window: later.manual.ManualDialog()),
        Entry("about", N_("About GM Screen"), "", lambda window: later.about.AboutDialog()),
    ),
}
# fmt: on
