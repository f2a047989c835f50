"""Commands for conditions, counters and borrowed shapes."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.conditions import OWN, Boon
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import fold, pick
from gm_screen.domain.phrase import Refusal
from gm_screen.services import conditions, encounters, lookups
from gm_screen.services.conditions import Duration
from gm_screen.services.table import Table
from gm_screen.text.catalogue import N_

_ADDS = {
    "attack": "attack",
    "save": "save",
    "damage": "damage",
    "ac": "guard",
    "defence": "guard",
    "armour": "armour",
}


def _boon(call: Call) -> Boon:
    given = ((target, call.option(name)) for name, target in _ADDS.items())
    return Boon({target: Dice.parse(text) for target, text in given if text is not None})


def _duration(call: Call, bearer: Creature) -> Duration:
    rounds, until = call.number_option("rounds"), call.option("until")
    if until is None:
        return Duration(rounds)
    if rounds is not None:
        raise Refusal("contradiction", text=f"until={until}", piece=f"rounds={rounds}")
    moment, _colon, who = until.partition(":")
    if fold(moment) in ("start", "end"):
        return Duration(
            None, fold(moment), lookups.creature_named(call.campaign, who).id if who else bearer.id
        )
    if fold(until) not in ("rest", "cleared"):
        raise Refusal("unknown-option", text=until, choices="start:WHO, end:WHO, rest, cleared")
    return Duration(until=fold(until))


def _condition(call: Call) -> Reply:
    who, text, boon = call.creature(), call.word(), _boon(call)
    name = "" if boon.adds else lookups.affliction_named(call.campaign, text)
    duration, permanent = _duration(call, who), call.flag("permanent")
    if permanent and duration != conditions.AS_USUAL:
        piece = f"until={duration.until}" if duration.until else f"rounds={duration.rounds}"
        raise Refusal("contradiction", text="permanent", piece=piece)

    def action(table: Table) -> None:
        table.begin("condition")
        conditions.afflict(
            table, who.id, name or conditions.define(table, text, boon), duration, permanent=permanent
        )

    return call.perform(action)


def _clear(call: Call) -> Reply:
    who = call.creature()
    name = lookups.affliction_named(call.campaign, call.word(), who)
    return call.perform(lambda table: conditions.clear(table, who.id, name))


def _define(call: Call) -> Reply:
    name, boon = call.word(), _boon(call)
    return call.perform(lambda table: conditions.define(table, name, boon))


def _forget(call: Call) -> Reply:
    world = call.campaign.world
    known = [
        *((each, (True, each)) for each in world.boons),
        *((each, (False, each)) for each in world.encounters),
    ]
    is_condition, name = pick(call.word(), known, "unknown-document")
    if is_condition:
        return call.perform(lambda table: conditions.forget(table, OWN + name))
    return call.perform(lambda table: encounters.discard(table, name))


def _use(call: Call) -> Reply:
    who = call.campaign.portrait(call.creature().id)
    counter = lookups.counter_named(who, call.word())
    count = call.number() if call.has_word() else 1
    return call.perform(lambda table: conditions.use(table, who.id, counter, count))


def _shape(call: Call) -> Reply:
    who, pattern = call.creature(), lookups.pattern_named(call.campaign, call.word())
    return call.perform(lambda table: conditions.take_shape(table, who.id, pattern))


def _unshape(call: Call) -> Reply:
    who = call.creature()
    return call.perform(lambda table: conditions.leave_shape(table, who.id))


COMMANDS = (
    Command(
        "condition WHO NAME [rounds=N | until=start:WHO|end:WHO|rest] [permanent]",
        N_("Gives a condition or an injury."),
        _condition,
    ),
    Command("clear WHO NAME", N_("Ends a condition or an injury."), _clear),
    Command(
        "define TITLE [attack=DICE] [save=DICE] [damage=DICE] [ac=DICE] [armour=DICE]",
        N_("Makes a condition of your own."),
        _define,
    ),
    Command("forget TITLE", N_("Deletes an encounter, or a condition of your own."), _forget),
    Command("use WHO COUNTER [N]", N_("Spends a use; a negative number gives uses back."), _use),
    Command("shape WHO MONSTER", N_("Takes a monster's form."), _shape),
    Command("unshape WHO", N_("Leaves that form."), _unshape),
)
