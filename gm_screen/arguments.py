"""Reads the command line's arguments, with its help and its complaints in the language in use."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from gm_screen import __version__
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services.preferences import Preferences
from gm_screen.text.i18n import LANGUAGES, _, use_language
from gm_screen.text.messages.usage import argparse_text, usage_text

PROGRAM = "gm-screen"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        cure = _("see --help")
        self.exit(2, f"{self.prog}: {' '.join(message.split())} ({cure})\n")


@contextmanager
def _argparse_translated() -> Iterator[None]:
    """Make argparse use our catalogue. Its own follows the environment, and knows nothing of --lang."""
    names = vars(argparse)
    before, names["_"] = names["_"], argparse_text
    try:
        yield
    finally:
        names["_"] = before


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language of messages and printouts"))


def _command_parser() -> tuple[_Parser, list[str]]:
    parser = _Parser(
        prog=PROGRAM,
        usage=usage_text(f"{PROGRAM} [CAMPAIGN | COMMAND ...] [--lang en|pl]"),
        description=_("With no command it opens the window, on the given campaign or the last one."),
    )
    version = f"{PROGRAM} {__version__}"
    parser.add_argument("--version", action="version", version=version, help=_("show the version and exit"))
    _add_language(parser)
    word, file, script, campaign = map(usage_text, ("COMMAND", "FILE", "SCRIPT", "CAMPAIGN"))
    commands = parser.add_subparsers(dest="command", metavar=word, prog=PROGRAM, required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        _add_language(added)
        if name != "convert":
            added.add_argument("campaign", type=Path, metavar=campaign, help=_("the campaign's file"))
        return added

    new = command("new", _("create a campaign; never overwrites"))
    new.add_argument("--rules", choices=RULE_SET_IDS, required=True, help=_("the rules to play by"))
    new.add_argument("--demo", action="store_true", help=_("with a party and a fight under way"))
    take = command("import", _("import spreadsheets, stat blocks or monster files"))
    take.add_argument("files", type=Path, nargs="+", metavar=file, help=_("the files to read"))
    where = take.add_mutually_exclusive_group()
    where.add_argument("--bestiary", action="store_true", help=_("into the bestiary, not the roster"))
    where.add_argument("--update", action="store_true", help=_("update the characters already on the roster"))
    give = command("export", _("save the whole campaign as .json, or the roster as .csv"))
    give.add_argument("file", type=Path, metavar=file, help=_("the file to write"))
    give.add_argument("--bestiary", action="store_true", help=_("your own bestiary entries instead, as JSON"))
    back = command("restore", _("list the campaign's backups, or restore the one of that number"))
    back.add_argument("number", type=int, nargs="?", metavar="N", help=_("the backup's number in the list"))
    run = command("run", _("run commands from a file or standard input"))
    run.add_argument("script", type=Path, nargs="?", metavar=script, help=_("one command to a line"))
    run.add_argument("--json", action="store_true", help=_("print one line of JSON for each command"))
    run.add_argument("--seed", type=int, metavar="N", help=_("make the rolls repeatable"))
    run.add_argument("--keep-going", action="store_true", help=_("go on after a refused command"))
    paper = command("print", _("save cards, an encounter, reference panels or the party's timeline as a PDF"))
    paper.add_argument("file", type=Path, metavar=f"{file}.pdf", help=_("the file to write"))
    paper.add_argument(
        "--what",
        choices=["cards", "spells", "deck", "encounter", "reference", "recovery"],
        default="cards",
        help=_("the printout; by default, the party's cards"),
    )
    paper.add_argument(
        "--who", action="append", metavar=usage_text("WHO"), help=_("whose cards or spells; may be repeated")
    )
    paper.add_argument(
        "--encounter", default="", metavar=usage_text("TITLE"), help=_("which encounter; by default, all")
    )
    paper.add_argument(
        "--paper", choices=["a4", "letter"], default="a4", type=str.lower, help=_("the size of the paper")
    )
    convert = command("convert", _("convert dice to a Health Levels pool"))
    convert.add_argument("dice", nargs="+", metavar=usage_text("DICE"), help=_("such as 8d6"))
    return parser, list(commands.choices)


def _choose_language(argv: Sequence[str]) -> tuple[str, list[str]]:
    """Set the language. Return the one asked for, if any, and the other arguments."""
    # A complaint about --lang itself needs a language too.
    use_language(preferred := Preferences.load().language)
    parser = _Parser(prog=PROGRAM, add_help=False)
    _add_language(parser)
    chosen, rest = parser.parse_known_args(argv)
    use_language(wanted := chosen.lang or preferred)
    return wanted, rest


@_argparse_translated()
def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Parse the arguments and set the language. A `command` of None asks for the window."""
    wanted, rest = _choose_language(argv)
    parser, commands = _command_parser()
    if not rest or (len(rest) == 1 and rest[0] not in commands and not rest[0].startswith("-")):
        return argparse.Namespace(command=None, campaign=Path(rest[0]) if rest else None, lang=wanted)
    arguments, strays = parser.parse_known_args(rest)
    # argparse gives up on an optional positional once a flag has come before it.
    if getattr(arguments, "script", "") is None and len(strays) == 1 and not strays[0].startswith("--"):
        arguments.script = Path(strays.pop())
    if hasattr(arguments, "files") and not any(stray.startswith("-") for stray in strays):
        arguments.files += map(Path, strays)
        strays = []
    if strays:
        parser.error(_("unrecognised arguments: {text}").format(text=" ".join(strays)))
    return arguments
