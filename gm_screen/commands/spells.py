"""Commands for spells, breath weapons and traps, and for lone saves and checks."""

from functools import partial

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.creature import ABILITIES, DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.rules.requests import COVERS, CheckRequest, TargetOptions
from gm_screen.services import lookups
from gm_screen.services.combat import attacks, casting, spell_menu
from gm_screen.services.features import prompts
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words
from gm_screen.text.i18n import N_, language

_SAVE_NAMES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def _ability(text: str) -> str:
    saves = ((name, _SAVE_NAMES[save]) for name, save in words("columns").spellings(_SAVE_NAMES))
    return pick(text, [*words("abilities").spellings(ABILITIES), *saves], "unknown-ability")


class _TargetOptionsReader:
    """Flags and cover for all the targets, or as `evasion:WHO` and `cover:WHO=half` for one."""

    def __init__(self, call: Call, switches: tuple[str, ...]) -> None:
        self._call = call
        self._for_all = self._read("", switches)
        addressed = {token.name.partition(":")[2] for token in call.tokens if ":" in token.name}
        self._for_one = {who: self._read(f":{who}", switches) for who in sorted(addressed)}

    def _read(self, suffix: str, switches: tuple[str, ...]) -> TargetOptions:
        call = self._call
        return TargetOptions(
            call.choice_option(f"cover{suffix}", COVERS),
            call.switches(switches, suffix),
            call.number_option(f"bonus{suffix}") or 0,
        )

    def of(self, target_ids: list[int]) -> dict[int, TargetOptions]:
        target_options = dict.fromkeys(target_ids, self._for_all)
        for who, own in self._for_one.items():
            if own == TargetOptions():
                continue
            creature = lookups.creature_named(self._call.campaign, who)
            if creature.id not in target_options:
                raise Refusal("not-a-target", who=creature.name)
            usual = target_options[creature.id]
            target_options[creature.id] = TargetOptions(
                own.cover or usual.cover, {**usual.switches, **own.switches}, own.bonus or usual.bonus
            )
        return target_options


def _cast(call: Call) -> Reply:
    campaign, caster = call.campaign, call.creature()
    rules, means = campaign.rules, lookups.spell_named(campaign.view(caster.id), call.word())
    switches = (
        rules.all_switches
        if spell_menu.attack_request(campaign.rules, campaign.view(caster.id).actor, means)
        else rules.target_switch_names
    )
    options = _TargetOptionsReader(call, switches)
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
    save = None if dc is None else Save(_ability(against or "dex"), dc, not negates)
    target_options = _TargetOptionsReader(call, call.campaign.rules.target_switch_names)
    call.typed_rolls(*call.campaign.rules.attack_rolls)
    call.feature_rolls()
    targets = target_options.of(call.creatures())
    return call.perform(lambda work: casting.blast(work, DamagePart(dice, kind, save), targets, magic=magic))


def _check(kind: str, call: Call) -> Reply:
    who, asked = call.creature(), CheckRequest(kind, _ability(call.word()), call.number_option("dc"))
    target_options = _TargetOptionsReader(call, call.campaign.rules.target_switch_names)
    call.typed_rolls(kind, "spend", "defence", "boon")
    call.feature_switches()
    targets = target_options.of([who.id])
    return call.perform(lambda work: attacks.check(work, asked, targets))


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
    Command(
        "save WHO ABILITY [dc=N] [bonus=N] [save=N]", N_("Makes one saving throw."), partial(_check, "save")
    ),
    Command(
        "check WHO ABILITY [dc=N] [bonus=N] [check=N]",
        N_("Makes one ability check."),
        partial(_check, "check"),
    ),
)
