"""The text commands, for the command bar and for `gm-screen run`."""

from random import Random

from gm_screen.commands import (
    attacks,
    checks,
    conditions,
    forecast,
    initiative,
    odds,
    queries,
    recovery,
    roster,
    spells,
)
from gm_screen.commands.call import Call, Command, Reply
from gm_screen.commands.tokens import tokenize
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, nearest
from gm_screen.services.campaign import Campaign
from gm_screen.text.i18n import N_, _
from gm_screen.text.messages.usage import usage_text


def _help(call: Call) -> Reply:
    chosen = [_command(call.word())] if call.has_word() else COMMANDS.values()
    call.finish()
    lines = (f"{usage_text(each.usage)}\n    {_(each.purpose)}" for each in chosen)
    return Reply("\n".join(lines), [each.name for each in chosen])


COMMANDS = {
    command.name: command
    for module in (roster, initiative, attacks, spells, checks, conditions, recovery, queries, odds, forecast)
    for command in module.COMMANDS
} | {"help": Command("help [COMMAND]", N_("Lists the commands."), _help, only_looks=True)}
_SPELLINGS = {"stabilize": "stabilise"}


def _command(text: str) -> Command:
    """Find a command by its whole name: a prefix would turn ambiguous when commands are added."""
    name = _SPELLINGS.get(fold(text), fold(text))
    if name not in COMMANDS:
        raise Refusal("unknown-command", text=text, nearest=nearest(text, COMMANDS))
    return COMMANDS[name]


def execute(campaign: Campaign, line: str, random: Random, *, previewing: bool = False) -> Reply | None:
    """Run one line, or with a preview say what it would do. Return None if it holds no command."""
    tokens = tokenize(line)
    if not tokens:
        return None
    command = _command(tokens[0].text)
    if not previewing:
        campaign.refresh()
    elif command.only_looks:
        return Reply(_(command.purpose))
    return command.run(Call(campaign, random, command.usage, tokens[1:], previewing))
