"""Commands for conditions, counters and borrowed shapes."""

from gm_screen.commands import afflictions
from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.conditions import OWN, Until
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, pick
from gm_screen.services import lookups
from gm_screen.services.afflictions import by_hand
from gm_screen.services.combat import conditions, encounters
from gm_screen.services.combat.conditions import Duration
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.text.i18n import N_

_ADDS = {
    **{each.value: each for each in conditions.OWN_TARGETS if each is not Selector.GUARD},
    "ac": Selector.GUARD,
    "defence": Selector.GUARD,
}


def _effect(call: Call) -> Effect:
    given = ((target, call.option(name)) for name, target in _ADDS.items())
    return conditions.own_effect({target: Dice.parse(text) for target, text in given if text is not None})


def _duration(call: Call, bearer: Creature) -> Duration:
    rounds, until = call.number_option("rounds"), call.option("until")
    if until is None:
        return Duration(rounds)
    if rounds is not None:
        raise Refusal("contradiction", text=f"until={until}", piece=f"rounds={rounds}")
    moment, _colon, who = until.partition(":")
    if fold(moment) in ("start", "end"):
        return Duration(
            None, Until(fold(moment)), lookups.creature_named(call.campaign, who).id if who else bearer.id
        )
    if fold(until) not in ("rest", "cleared"):
        raise Refusal("unknown-option", text=until, choices="start:WHO, end:WHO, rest, cleared")
    return Duration(until=Until.REST if fold(until) == "rest" else Until.CLEARED)


def _condition(call: Call) -> Reply:
    who, text, effect = call.creature(), call.word(), _effect(call)
    name = "" if effect.modifiers else lookups.condition_named(call.campaign, text)
    duration, permanent = _duration(call, who), call.flag("permanent")
    if permanent and duration != conditions.AS_USUAL:
        piece = (
            f"rounds={duration.rounds}" if duration.until is None else f"until={duration.until or 'cleared'}"
        )
        raise Refusal("contradiction", text="permanent", piece=piece)

    def action(work: WorkingCopy) -> None:
        work.begin("condition")
        conditions.afflict(
            work, who.id, name or conditions.define(work, text, effect), duration, permanent=permanent
        )

    return call.perform(action)


def _clear(call: Call) -> Reply:
    who = call.creature()
    text = call.word()
    name = by_hand.borne_named(who, call.campaign, text) or lookups.condition_named(call.campaign, text, who)
    return call.perform(lambda work: conditions.clear(work, who.id, name))


def _define(call: Call) -> Reply:
    name, effect = call.word(), _effect(call)
    return call.perform(lambda work: conditions.define(work, name, effect))


def _forget(call: Call) -> Reply:
    state = call.campaign.state
    known = [
        *((each, (True, each)) for each in state.boons),
        *((each, (False, each)) for each in state.encounters),
    ]
    is_condition, name = pick(call.word(), known, "unknown-document")
    if is_condition:
        return call.perform(lambda work: conditions.forget(work, OWN + name))
    return call.perform(lambda work: encounters.discard(work, name))


def _use(call: Call) -> Reply:
    who = call.campaign.view(call.creature().id)
    resource = lookups.resource_named(who, call.word())
    count = call.number() if call.has_word() else 1
    return call.perform(lambda work: conditions.use(work, who.id, resource, count))


def _shape(call: Call) -> Reply:
    who, pattern = call.creature(), lookups.pattern_named(call.campaign, call.word())
    return call.perform(lambda work: conditions.take_shape(work, who.id, pattern))


def _unshape(call: Call) -> Reply:
    who = call.creature()
    return call.perform(lambda work: conditions.leave_shape(work, who.id))


COMMANDS = (
    Command(
        "condition WHO NAME [rounds=N | until=start:WHO|end:WHO|rest] [permanent]",
        N_("Gives a condition or an injury."),
        _condition,
    ),
    Command("clear WHO NAME", N_("Ends a condition, an injury or an affliction."), _clear),
    Command(
        "define TITLE [attack=DICE] [save=DICE] [damage=DICE] [ac=DICE] [armour=DICE]",
        N_("Makes a condition of your own."),
        _define,
    ),
    Command("forget TITLE", N_("Deletes an encounter, or a condition of your own."), _forget),
    Command("use WHO COUNTER [N]", N_("Spends a use; a negative number gives uses back."), _use),
    Command("shape WHO MONSTER", N_("Takes a monster's form."), _shape),
    Command("unshape WHO", N_("Leaves that form."), _unshape),
    *afflictions.COMMANDS,
)
