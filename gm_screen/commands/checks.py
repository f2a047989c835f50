"""Commands for lone saves, for ability and skill checks, and for the party's figures."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.commands.targets import TargetOptionsReader, ability_named
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import nearest, pick
from gm_screen.rules.requests import CheckRequest
from gm_screen.services.combat import attacks, checks
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import MEANS, find_skill, skill_names
from gm_screen.text.i18n import N_


def _skill_named(text: str, edition: Edition, unknown: str = "unknown-skill") -> str:
    return find_skill(text, edition) or pick(text, skill_names(edition).spellings(), unknown)


def _check_request(call: Call) -> CheckRequest:
    """Take an ability or a skill. A beginning that fits both is the ability's."""
    text, edition = call.word(), call.campaign.rules.edition
    dc, by = call.number_option("dc"), call.choice_option("by", MEANS)
    try:
        return CheckRequest("check", ability_named(text), dc, by=by)
    except Refusal:
        pass
    try:
        return checks.of_skill(_skill_named(text, edition, "unknown-check"), edition, dc, by)
    except Refusal as refusal:
        if refusal.code != "unknown-check":
            raise
    names = dict((*words("abilities").spellings(), *skill_names(edition).spellings()))
    raise Refusal("unknown-check", text=text, nearest=nearest(text, names))


def _options(call: Call, kind: str) -> TargetOptionsReader:
    switches = call.campaign.rules.target_switch_names + ("anyway",) * (kind == "check")
    options = TargetOptionsReader(call, switches)
    call.typed_rolls(kind, "spend", "defence", "boon")
    call.feature_switches()
    return options


def _save(call: Call) -> Reply:
    who, asked = call.creature(), CheckRequest("save", ability_named(call.word()), call.number_option("dc"))
    targets = _options(call, "save").of([who.id])
    return call.perform(lambda work: attacks.check(work, asked, targets))


def _check(call: Call) -> Reply:
    who, asked = call.creature(), _check_request(call)
    targets = _options(call, "check").of([who.id])
    return call.perform(lambda work: attacks.check(work, asked, targets))


COMMANDS = (
    Command("save WHO ABILITY [dc=N] [bonus=N] [save=N]", N_("Makes one saving throw."), _save),
    Command(
        "check WHO SKILL|ABILITY [dc=N] [by=sight|hearing|hand] [bonus=N] [check=N]",
        N_("Makes one skill or ability check."),
        _check,
    ),
)
