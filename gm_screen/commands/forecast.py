"""Commands."""

from gm_screen.commands.call import Command

COMMANDS: tuple[Command, ...] = ()
