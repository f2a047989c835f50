"""Commands that start, order and end fights."""

from functools import partial

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, key, pick
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.services import lookups
from gm_screen.services.combat import awards, encounters, fights, initiative, turns
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words
from gm_screen.text.awards import award_text
from gm_screen.text.i18n import N_


def _initiatives(call: Call) -> dict[int, int | None]:
    call.typed_rolls("initiative", *call.campaign.rules.turn_rolls)
    named: dict[int, int | None] = {}
    for who, total in call.pairs():
        creature = call.named(who)
        if creature.id in named:
            raise Refusal("given-twice", text=creature.name)
        named[creature.id] = None if total is None else whole_number(total, -limits.BONUS, limits.BONUS)
    return named


def _fight(call: Call) -> Reply:
    group, name, together = call.group(), call.option("name") or "", call.flag("together")
    caught = call.option("surprised") or ""
    side = words("sides").find(caught)
    by_name = [] if side else [call.named(each).id for each in caught.split("+") if each]
    named = _initiatives(call)

    def action(work: WorkingCopy) -> None:
        others = work.present(group) if group or not named else []
        entrants = named | {each: None for each in others if each not in named}
        surprised = [*by_name, *(each for each in entrants if work.creatures[each].side == side)]
        fights.join(work, entrants, name, together=together, surprised=surprised)

    return call.perform(action, names_turn=True)


def _encounter(call: Call) -> Reply:
    name, hidden, arrives = call.word(), call.flag("hidden"), call.number_option("round")
    prepared = call.campaign.state.encounters
    known = next((each for title, each in prepared.items() if key(title) == key(name)), None)
    encounter = known or Encounter(name)
    if (caught := call.option("surprised")) is not None:
        side = words("sides").read(caught, "unknown-side") if caught else ""
        encounter = replace(encounter, surprised=side)
    if (notes := call.option("notes")) is not None:
        encounter = replace(encounter, notes=notes)
    for monster, count in call.pairs():
        pattern = lookups.pattern_named(call.campaign, monster)
        copies = whole_number(count or "1", 1, limits.COPIES)
        group = EncounterGroup(pattern, copies, hidden, 1 if arrives is None else arrives)
        encounter = replace(encounter, bands=(*encounter.bands, group))
    reply = call.perform(lambda work: encounters.prepare(work, encounter, known.name if known else ""))
    if call.previewing or not (worth := award_text(awards.of_encounter(call.campaign, encounter))):
        return reply
    return replace(reply, text=f"{reply.text}\n{worth}", aside=f"{reply.aside}\n{worth}".strip())


def _start(call: Call) -> Reply:
    encounter = pick(call.word(), call.campaign.state.encounters.items(), "unknown-encounter")
    group, named = call.group(), _initiatives(call)

    def action(work: WorkingCopy) -> None:
        present = [] if work.fight else work.present(group)
        party = [each for each in present if work.creatures[each].side == PARTY]
        fights.launch(work, encounter, dict.fromkeys(party) | named)

    return call.perform(action, names_turn=True)


def _turn(call: Call, *, waits: str = "") -> Reply:
    call.typed_rolls(*call.campaign.rules.turn_rolls)
    call.feature_rolls()
    return call.perform(partial(turns.wait, how=waits) if waits else turns.next_turn, names_turn=True)


def _act(call: Call) -> Reply:
    who = call.creature()
    return call.perform(lambda work: turns.step_in(work, who.id), names_turn=True)


def _move(call: Call) -> Reply:
    who, where = call.creature(), call.word()
    step = {"up": -1, "down": 1}.get(fold(where))
    place = 0 if step else whole_number(where, 1, limits.AMOUNT) - 1

    def action(work: WorkingCopy) -> None:
        ids = initiative.current(work).ids
        fights.move(work, who.id, ids.index(who.id) + step if step and who.id in ids else place)

    return call.perform(action, shows_order=True)


def _leave(call: Call) -> Reply:
    who = call.creature()
    call.typed_rolls(*call.campaign.rules.turn_rolls)
    return call.perform(lambda work: fights.leave(work, who.id), names_turn=True)


def _resume(call: Call) -> Reply:
    state = call.campaign.state
    by_name = [(fight.name, fight.id) for fight in state.parked if fight.name]
    by_member = [(state.creatures[each].name, fight.id) for fight in state.parked for each in fight.ids]
    wanted = pick(call.word(), [*by_name, *by_member], "unknown-fight") if call.has_word() else None
    return call.perform(lambda work: fights.resume(work, wanted), names_turn=True)


def _end(call: Call) -> Reply:
    xp, clear = call.number_option("xp") or 0, call.flag("clear")
    return call.perform(lambda work: fights.conclude(work, xp, clear_dead=clear))


COMMANDS = (
    Command(
        "fight [WHO[=INITIATIVE]...] [group=NAME] [name=TITLE] [together] [surprised=SIDE]",
        N_("Starts or joins a fight."),
        _fight,
    ),
    Command(
        "encounter TITLE MONSTER[=COUNT]... [round=N] [hidden] [surprised=SIDE] [notes=TEXT]",
        N_("Prepares an encounter, or adds to one."),
        _encounter,
    ),
    Command("start ENCOUNTER [WHO=INITIATIVE...] [group=NAME]", N_("Starts a prepared encounter."), _start),
    Command("next [ROLL=N]", N_("Starts the next turn."), _turn),
    Command("delay", N_("Passes the turn, to take it later."), partial(_turn, waits="delay")),
    Command("ready", N_("Ends the turn with an action ready."), partial(_turn, waits="ready")),
    Command("act WHO", N_("Lets one who delayed or readied act now."), _act),
    Command("move WHO up|down|PLACE", N_("Moves a creature in the order."), _move),
    Command("leave WHO", N_("Takes a creature out of the fight."), _leave),
    Command("park", N_("Sets the fight aside."), lambda call: call.perform(fights.park)),
    Command("resume [TITLE|WHO]", N_("Takes up a parked fight."), _resume),
    Command("end [xp=N] [clear]", N_("Ends the fight."), _end),
)
