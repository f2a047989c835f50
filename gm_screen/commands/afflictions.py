"""Commands for drain, poisons, diseases and curses, and their keys in the JSON of a creature."""

from typing import Any

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.features.model import NAMED
from gm_screen.domain.lasting_harm import EXHAUSTION, LEVEL, MAXIMUM
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.rules.common import afflictions
from gm_screen.services.afflictions import by_hand, draining
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import prognosis
from gm_screen.srd.glossary import words
from gm_screen.text.afflictions import lanes, state
from gm_screen.text.i18n import N_, language
from gm_screen.text.terms import attack_name

_FIGURES = {
    LEVEL: ("levels", "poziom", "poziomy"),
    MAXIMUM: ("max", "maksimum"),
    EXHAUSTION: ("wyczerpanie",),
}


def creature_data(view: CreatureView) -> dict[str, Any]:
    lasting = view.creature.state.lasting
    return {
        "ability_damage": {
            each: lasting.lost(each) for each in view.actor.sheet.abilities if lasting.lost(each)
        },
        "ability_drain": lasting.ability_drain,
        "negative_levels": lasting.negative_levels,
        "drained_maximum": lasting.drained_maximum,
        "exhaustion": lasting.exhaustion,
        "afflictions": [
            {
                "name": each.id.removeprefix(NAMED),
                "kind": course.step.type,
                "hidden": course.incubating,
                "dc": each.dc or None,
                "successes": course.successes,
                "text": state.state_text(each, view.rules),
            }
            for each, course in afflictions.borne(view.creature.state)
        ],
    }


def _drain(call: Call) -> Reply:
    permanent, dc = call.flag("permanent"), call.number_option("dc")
    who, text, known = call.creature(), call.word(), draining.drainable(call.campaign.rules)
    spellings = [(name, of) for of in known if of in _FIGURES for name in (of, *_FIGURES[of])]
    try:
        of = pick(text, [*words("abilities").spellings(), *spellings], "unknown-ability")
    except Refusal:
        raise Refusal("unknown-option", text=text, choices=", ".join(known)) from None
    amount = call.number()
    return call.perform(lambda work: draining.drain(work, who.id, of, amount, permanent=permanent, dc=dc))


def _afflict(call: Call) -> Reply:
    who, known, dc = call.creature(), by_hand.named(call.campaign, call.word()), call.number_option("dc")
    call.typed_rolls("drain", "rounds", "damage", "save", "soak")
    return call.perform(lambda work: by_hand.afflict(work, who.id, known, dc))


def _afflictions(call: Call) -> Reply:
    call.finish()
    rules, known = call.campaign.rules, by_hand.choices(call.campaign)
    texts = [state.catalogue_text(each.feature, rules) for each in known]
    owners = [each.owner_in(language()) for each in known]
    lines = [
        f"{attack_name(each.name, rules.edition)}{f' ({owner})' * bool(owner)}: {text}"
        for each, owner, text in zip(known, owners, texts, strict=True)
    ]
    data = [
        {"name": each.name, "kind": each.kind, "of": each.owner or None, "text": text}
        for each, text in zip(known, texts, strict=True)
    ]
    return Reply("\n".join(lines), data)


def _prognosis(call: Call) -> Reply:
    who = call.creature()
    call.finish()
    found = prognosis.of_creature(call.campaign.state, who.id)
    data = [
        {
            "name": each.id.removeprefix(NAMED),
            "kind": each.kind,
            "hidden": each.hidden,
            "days": each.likely and [each.likely.soonest, each.likely.latest],
            "death": each.death,
        }
        for each in found.lanes
    ]
    well = found.well and [found.well.soonest, found.well.latest]
    text = lanes.prognosis_text(who.name, found, call.campaign.rules, call.campaign.state.today)
    return Reply(text, {"lanes": data, "days": well, "death": found.death})


COMMANDS = (
    Command(
        "drain WHO ABILITY|level|maximum|exhaustion N [permanent] [dc=N]",
        N_("Ability damage or drain, or other lasting harm. A negative number restores."),
        _drain,
    ),
    Command(
        "afflict WHO NAME [dc=N] [rounds=N] [drain=N]",
        N_("Gives a poison, a disease or a curse, as if the first save had failed."),
        _afflict,
    ),
    Command("afflictions", N_("Lists the poisons, diseases and curses."), _afflictions, only_looks=True),
    Command(
        "prognosis WHO",
        N_("Forecasts the recovery from lasting harm and afflictions."),
        _prognosis,
        only_looks=True,
    ),
)
