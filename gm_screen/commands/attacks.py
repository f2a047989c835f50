"""Commands that deal damage and heal it."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain import limits
from gm_screen.domain.features.model import Trigger, slug
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import nearest, pick
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.attack_line import read_extra
from gm_screen.rules.common.attacks import most_points
from gm_screen.rules.features import picks
from gm_screen.rules.features.situation import RIDERS
from gm_screen.rules.requests import COVERS, MANOEUVRES, AttackRequest, TargetOptions
from gm_screen.services import lookups, queries
from gm_screen.services.combat import attacks, grapples, revert
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.glossary import words
from gm_screen.text.i18n import N_

# Either rule set takes all of these, so that a habit from the other one does not stop an attack.
_SHARED_FLAGS = ("flat-footed", "flanking", "touch", "advantage", "disadvantage")


def _feature_switches(call: Call, attacker: CreatureView) -> dict[str, bool]:
    """Those of the attacker's features, of anyone's answers to an attack, and `no-riders`."""
    actor = attacker.actor
    own = [
        *picks.common_switches(actor.edition),
        *actor.features,
        *(each for attack in actor.attacks for each in attack.features),
    ]
    others = (
        each for view in queries.combatants(call.campaign) for each in view.actor.features if each.optional
    )
    theirs = [each for each in others if each.trigger in (Trigger.ALWAYS, *attacks.SWITCHED_WITH_ATTACK)]
    of_attacks = [each for each in own if each.trigger in (Trigger.ALWAYS, *attacks.SWITCHED_WITH_ATTACK)]
    given = call.switches([RIDERS])
    for word, name in actor.edition.switch_names.items():
        if said := call.switches([word]):
            given[name] = said[word]
    weapons = {slug(each.name) for each in actor.attacks}
    for name in dict.fromkeys(each.id for each in (*of_attacks, *theirs)):
        # A rider has its attack's name, and the bare word means the attack.
        given |= (
            ({name: False} if call.flag(f"no-{name}") else {}) if name in weapons else call.switches([name])
        )
    return given


def _points(call: Call, attacker: CreatureView) -> dict[str, int]:
    """The figures given as `power=3` or `FEATURE=3`, by the feature's id."""
    actor = attacker.actor
    own = (*actor.features, *(each for attack in actor.attacks for each in attack.features))
    takers = [each for each in (*own, *picks.lendable(actor.edition)) if most_points(actor, each)]
    names = {each.id: each.id for each in takers}
    names |= {word: name for word, name in actor.edition.switch_names.items() if name in names}
    return {name: points for word, name in names.items() if (points := call.number_option(word)) is not None}


def _request(call: Call, attacker: CreatureView) -> AttackRequest:
    """All but the weapon, which is a bare word like the flags and so is read after them."""
    rules = call.campaign.rules
    given = call.switches(tuple(dict.fromkeys((*rules.all_switches, *_SHARED_FLAGS))))
    call.remarks += [
        message("flag-unused", text=name)
        for name, on in given.items()
        if on and name not in rules.all_switches
    ]
    points = _points(call, attacker)
    features = _feature_switches(call, attacker) | {name: each > 0 for name, each in points.items()}
    manoeuvres = [each for each in MANOEUVRES if call.flag(each)]
    if len(manoeuvres) > 1:
        raise Refusal("contradiction", text=manoeuvres[0], piece=manoeuvres[1])
    aim, plus, slot = call.option("aim"), call.option("plus"), call.number_option("slot")
    if aim is not None and not rules.aims:
        raise Refusal("called-shots-off")
    spellings = words("aims").spellings(rules.aims)
    return AttackRequest(
        aims=()
        if aim is None
        else tuple(dict.fromkeys(pick(row, spellings, "unknown-aim") for row in aim.split("+"))),
        switches={name: on for name, on in given.items() if name in rules.all_switches} | features,
        cover=call.choice_option("cover", COVERS),
        bonus=call.number_option("bonus") or 0,
        extras=() if plus is None else (read_extra(plus),),
        manoeuvre=manoeuvres[0] if manoeuvres else "",
        slot=1 if slot is None else slot,
        points=tuple(points.items()),
    )


def named_attack(call: Call) -> tuple[int, int, AttackRequest]:
    """Who strikes whom, and how."""
    attacker, target = call.creature(), call.creature()
    request = _request(call, call.campaign.view(attacker.id))
    call.feature_switches()
    try:
        weapon = lookups.attack_named(call.campaign.view(attacker.id), call.word()) if call.has_word() else 0
    except Refusal as refusal:
        if refusal.code == "unknown-attack" and not refusal.nearest:
            refusal.nearest = nearest(
                str(refusal.message.values["text"]), (*call.campaign.rules.all_switches, *MANOEUVRES)
            )
        raise
    return attacker.id, target.id, replace(request, attack=weapon)


def _attack(call: Call) -> Reply:
    attacker_id, target_id, request = named_attack(call)
    call.typed_rolls(*call.campaign.rules.attack_rolls)
    call.feature_rolls()
    return call.perform(lambda work: attacks.attack(work, attacker_id, target_id, request))


def _full(call: Call) -> Reply:
    attacker = call.campaign.view(call.creature().id)
    request, named = _request(call, attacker), call.option("with")
    weapon = attacker.actor.first_of_routine if named is None else lookups.attack_named(attacker, named)
    call.typed_rolls(*call.campaign.rules.attack_rolls)
    call.feature_rolls()
    targets = call.creatures()
    return call.perform(
        lambda work: attacks.full_attack(work, attacker.id, targets, replace(request, attack=weapon))
    )


def _escape(call: Call) -> Reply:
    who, bonus = call.creature(), call.number_option("bonus") or 0
    options = TargetOptions(
        switches=call.switches(("advantage", "disadvantage")),
        bonus=within(bonus, -limits.BONUS, limits.BONUS),
    )
    call.feature_rolls()
    return call.perform(lambda work: grapples.escape(work, who.id, options))


def _hurt(call: Call) -> Reply:
    who, amount, nonlethal = call.creature(), call.number(), call.flag("nonlethal")
    call.feature_rolls()
    return call.perform(lambda work: attacks.hurt(work, who.id, amount, nonlethal=nonlethal))


def _heal(call: Call) -> Reply:
    who, amount, temporary = call.creature(), call.number(), call.flag("temporary")
    return call.perform(lambda work: attacks.heal(work, who.id, amount, temporary=temporary))


def _reverse(call: Call) -> Reply:
    entries = revert.recent(call.campaign, call.creature().id if call.has_word() else None)
    if not entries:
        raise Refusal("nothing-to-reverse")
    back = call.number_option("back")
    entry = entries[within(1 if back is None else back, 1, len(entries)) - 1]
    return call.perform(lambda work: revert.reverse(work, entry))


COMMANDS = (
    Command(
        "attack WHO TARGET [ATTACK] [aim=AIM] [FLAG...] [ROLL=N...]", N_("Plays a whole attack."), _attack
    ),
    Command("full WHO TARGET... [with=ATTACK] [FLAG...]", N_("Plays a full attack or multiattack."), _full),
    Command("escape WHO [bonus=N] [check=N]", N_("Tries to get out of a grapple or a web."), _escape),
    Command("hurt WHO N [nonlethal]", N_("Takes health as one hit, past all armour."), _hurt),
    Command("heal WHO N [temporary]", N_("Gives health back."), _heal),
    Command(
        "reverse [WHO] [back=N]",
        N_("Takes back one entry of damage or healing, and nothing after it."),
        _reverse,
    ),
)
