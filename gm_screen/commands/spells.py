"""Commands for spells, breath weapons and traps."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.commands.targets import TargetOptionsReader, ability_named
from gm_screen.domain.creature import DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.services import lookups
from gm_screen.services.combat import casting, spell_menu
from gm_screen.services.combat.attacks import SWITCHED_WITH_ATTACK
from gm_screen.services.features import prompts
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words
from gm_screen.text.i18n import N_, language


def _cast(call: Call) -> Reply:
    campaign, caster = call.campaign, call.creature()
    rules, means = campaign.rules, lookups.spell_named(campaign.view(caster.id), call.word())
    actor = campaign.view(caster.id).actor
    own = (each.id for each in actor.features if each.optional and each.trigger in SWITCHED_WITH_ATTACK)
    switches = (
        tuple(dict.fromkeys((*rules.all_switches, *rules.edition.switch_names, *own)))
        if spell_menu.attack_request(rules, actor, means)
        else rules.target_switch_names
    )
    options = TargetOptionsReader(call, switches)
    slot, dc, level = (call.number_option(name) for name in ("slot", "dc", "level"))
    asked = casting.CastRequest(means, slot, dc, level, call.option("with") or "", language())
    call.typed_rolls(*rules.attack_rolls, "dice", "initiative")
    call.feature_rolls()
    targets = options.of(call.creatures() if call.has_word() or casting.needs_targets(means) else [])
    return call.perform(lambda work: casting.cast(work, caster.id, asked, targets))


def _reach(call: Call) -> Reply:
    owner = call.campaign.view(call.creature().id)
    feature, inside = lookups.feature_named(owner, call.word()), not call.flag("out")
    call.feature_rolls()
    targets = call.creatures()

    def action(work: WorkingCopy) -> None:
        for each in targets:
            prompts.set_reach(work, owner.id, feature, each, inside)

    return call.perform(action)


def _blast(call: Call) -> Reply:
    dice, kind = (
        Dice.parse(call.word()),
        pick(call.word(), words("damage").spellings(), "unknown-damage-type"),
    )
    against, dc, negates, magic = (
        call.option("against"),
        call.number_option("dc"),
        call.flag("negates"),
        call.flag("magic"),
    )
    if dc is None and (against is not None or negates):
        raise Refusal("save-needs-dc")
    save = None if dc is None else Save(ability_named(against or "dex"), dc, not negates)
    target_options = TargetOptionsReader(call, call.campaign.rules.target_switch_names)
    call.typed_rolls(*call.campaign.rules.attack_rolls)
    call.feature_rolls()
    targets = target_options.of(call.creatures())
    return call.perform(lambda work: casting.blast(work, DamagePart(dice, kind, save), targets, magic=magic))


COMMANDS = (
    Command(
        "cast WHO SPELL TARGET... [slot=N] [dc=N] [level=N] [with=OPTION] [FLAG...] [ROLL=N...]",
        N_("Casts a spell, or uses a feature such as a breath."),
        _cast,
    ),
    Command("reach WHO FEATURE TARGET... [out]", N_("Says who stands in an aura, or is out of it."), _reach),
    Command(
        "blast DICE TYPE TARGET... [against=dex dc=N] [negates] [FLAG...] [ROLL=N...]",
        N_("Deals damage to several, with a save for each."),
        _blast,
    ),
)
