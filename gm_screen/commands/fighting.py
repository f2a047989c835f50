"""Commands of a fight."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain import limits
from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key, nearest, pick
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers.attack_line import read_extra
from gm_screen.reference.words import words
from gm_screen.rules.requests import COVERS, Blow
from gm_screen.services import combat, queries, turns
from gm_screen.services.table import Table
from gm_screen.text.catalogue import N_

# Either rule set takes all of these, so that a habit from the other one does not stop an attack.
_SHARED_FLAGS = ("flat-footed", "flanking", "touch", "advantage", "disadvantage")


def _fight(call: Call) -> Reply:
    group, name = call.group(), call.option("name") or ""
    call.typed_rolls("initiative", *call.campaign.rules.turn_rolls)
    named: dict[int, int | None] = {}
    for who, total in call.pairs():
        creature = queries.creature_named(call.campaign, who)
        if creature.id in named:
            raise Refusal("given-twice", text=creature.name)
        named[creature.id] = None if total is None else whole_number(total, -limits.BONUS, limits.BONUS)

    def action(table: Table) -> None:
        others = table.present(group) if group or not named else []
        turns.join(table, named | {each: None for each in others if each not in named}, name)

    return call.perform(action, names_turn=True)


def _next(call: Call) -> Reply:
    call.typed_rolls(*call.campaign.rules.turn_rolls)
    return call.perform(turns.next_turn, names_turn=True)


def _leave(call: Call) -> Reply:
    who = call.creature()
    call.typed_rolls(*call.campaign.rules.turn_rolls)
    return call.perform(lambda table: turns.leave(table, who.id), names_turn=True)


def _switches(call: Call) -> dict[str, bool]:
    known = call.campaign.rules.all_switches
    switches = {}
    for name in dict.fromkeys((*known, *_SHARED_FLAGS)):
        on, off = call.flag(name), call.flag(f"no-{name}")
        if on and off:
            raise Refusal("contradiction", text=name, piece=f"no-{name}")
        if name not in known:
            call.remarks += [phrase("flag-unused", text=name)] * on
        elif on or off:
            switches[name] = on
    return switches


def _blow(call: Call, attacker: Creature) -> Blow:
    rules, switches = call.campaign.rules, _switches(call)
    aim, plus = call.option("aim"), call.option("plus")
    spellings = words("aims").spellings(rules.aims)
    aims = (
        ()
        if aim is None
        else tuple(dict.fromkeys(pick(row, spellings, "unknown-aim") for row in aim.split("+")))
    )
    return Blow(
        attack=queries.attack_named(call.campaign.portrait(attacker.id), call.word())
        if call.has_word()
        else 0,
        aims=aims,
        switches=switches,
        cover=call.choice_option("cover", COVERS),
        bonus=call.number_option("bonus") or 0,
        extras=() if plus is None else (read_extra(plus),),
    )


def _attack(call: Call) -> Reply:
    attacker, target = call.creature(), call.creature()
    try:
        blow = _blow(call, attacker)
    except Refusal as refusal:
        if refusal.code == "unknown-attack" and not refusal.nearest:
            refusal.nearest = nearest(str(refusal.phrase.values["text"]), call.campaign.rules.all_switches)
        raise
    call.typed_rolls(*call.campaign.rules.attack_rolls)
    return call.perform(lambda table: combat.attack(table, attacker.id, target.id, blow))


def _hurt(call: Call) -> Reply:
    who, amount, nonlethal = call.creature(), call.number(), call.flag("nonlethal")
    return call.perform(lambda table: combat.hurt(table, who.id, amount, nonlethal=nonlethal))


def _heal(call: Call) -> Reply:
    who, amount = call.creature(), call.number()
    return call.perform(lambda table: combat.heal(table, who.id, amount))


def _affliction(call: Call) -> str:
    """An id goes before the other names, or `stun` would be torn between `stunned` and stunning pain."""
    text, rules = call.word(), call.campaign.rules
    try:
        return queries.affliction_named(rules, text)
    except Refusal as refusal:
        fitting = [each for each in rules.conditions if key(each).startswith(key(text))]
        if refusal.code == "ambiguous" and len(fitting) == 1 and len(text) > 2:
            return fitting[0]
        raise


def _condition(call: Call) -> Reply:
    who, name = call.creature(), _affliction(call)
    rounds, permanent = call.number_option("rounds"), call.flag("permanent")
    if permanent and rounds is not None:
        raise Refusal("contradiction", text="permanent", piece=f"rounds={rounds}")
    return call.perform(lambda table: combat.afflict(table, who.id, name, rounds, permanent=permanent))


def _clear(call: Call) -> Reply:
    who, name = call.creature(), _affliction(call)
    return call.perform(lambda table: combat.clear(table, who.id, name))


COMMANDS = (
    Command("fight [WHO[=INITIATIVE]...] [group=NAME] [name=TITLE]", N_("Starts or joins a fight."), _fight),
    Command("next [ROLL=N]", N_("Starts the next turn."), _next),
    Command("leave WHO", N_("Takes a creature out of the fight."), _leave),
    Command("end", N_("Ends the fight."), lambda call: call.perform(turns.end)),
    Command(
        "attack WHO TARGET [ATTACK] [aim=AIM] [FLAG...] [ROLL=N...]", N_("Plays a whole attack."), _attack
    ),
    Command("hurt WHO N [nonlethal]", N_("Takes health as one hit, past all armour."), _hurt),
    Command("heal WHO N", N_("Gives health back."), _heal),
    Command("condition WHO NAME [rounds=N] [permanent]", N_("Gives a condition or an injury."), _condition),
    Command("clear WHO NAME", N_("Ends a condition or an injury."), _clear),
)
