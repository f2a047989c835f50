"""Commands for lone saves, for ability and skill checks, and for the party's figures."""

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.commands.targets import TargetOptionsReader, ability_named
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import nearest, pick
from gm_screen.rules.requests import CheckRequest
from gm_screen.services.combat import attacks, checks
from gm_screen.services.roster import party
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import MEANS, find_skill, skill_names
from gm_screen.text.i18n import N_
from gm_screen.text.party import rows, table_text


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


def _group_check(call: Call) -> Reply:
    asked, group = _check_request(call), call.group()
    options = _options(call, "check")
    named = call.creatures() if call.has_word() else None
    targets = options.of(named or [each.id for each in party.require_members(call.campaign, group)])
    return call.perform(lambda work: attacks.check(work, asked, targets))


def _party(call: Call) -> Reply:
    campaign = call.campaign
    members, named = party.require_members(campaign, call.group()), []
    while call.has_word():
        named.append(_skill_named(call.word(), campaign.rules.edition))
    call.finish()
    found = list(rows(members, list(dict.fromkeys(named)) or party.usual_skills(campaign, members)))
    data = {
        each.name: {row.id: row.cells[place].value for row in found} for place, each in enumerate(members)
    }
    return Reply(table_text(members, found), data)


COMMANDS = (
    Command("save WHO ABILITY [dc=N] [bonus=N] [save=N]", N_("Makes one saving throw."), _save),
    Command(
        "check WHO SKILL|ABILITY [dc=N] [by=sight|hearing|hand] [bonus=N] [check=N]",
        N_("Makes one skill or ability check."),
        _check,
    ),
    Command(
        "group-check SKILL|ABILITY [WHO...] [group=NAME] [dc=N] [check:WHO=N...]",
        N_("Makes one check for each of the party, or of those named."),
        _group_check,
    ),
    Command(
        "party [SKILL...] [group=NAME]",
        N_("Shows the party's defences, saves, passive scores and skills."),
        _party,
        only_looks=True,
    ),
)
