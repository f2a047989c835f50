"""The words of a usage line and of argparse. Commands and flags stay English, as they are typed."""

import re

from gm_screen.text.i18n import N_, _

# fmt: off
PLACEHOLDERS = {
    N_("SKILL"),
    N_("TEMPLATE"),
    N_("ABILITY"), N_("AIM"), N_("ATTACK"), N_("CAMPAIGN"), N_("COLUMN"), N_("COMMAND"), N_("COUNT"),
    N_("COUNTER"), N_("DATE"), N_("DICE"), N_("ENCOUNTER"), N_("FILE"), N_("FLAG"), N_("INITIATIVE"),
    N_("LIST"), N_("MONSTER"), N_("NAME"), N_("PLACE"), N_("POTION"), N_("ROLL"), N_("SCRIPT"), N_("SIDE"),
    N_("FEATURE"), N_("OPTION"),
    N_("SLOT"), N_("SPELL"), N_("TARGET"), N_("TEXT"), N_("TITLE"), N_("TYPE"), N_("VALUE"), N_("WHO"),
}
# fmt: on
# Those of its texts that our parsers can come to show. Only whole numbers can be an invalid value.
ARGPARSE = {
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("ignored explicit argument %r"),
}


def usage_text(usage: str) -> str:
    """Translate a usage line: `hurt WHO N` becomes `hurt KTO N`."""
    return re.sub("[A-Z]{2,}", lambda word: _(word[0]), usage)


def argparse_text(message: str) -> str:
    return _(message) if message in ARGPARSE else message
