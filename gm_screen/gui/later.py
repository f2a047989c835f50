"""Modules that the window loads on first use, as `later.rest.RestDialog`, to keep the start quick."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = [
    "about", "adding", "amounts", "calendar", "commands", "completion", "condition", "correct", "editor",
    "encounter", "ending", "exchange", "fighting", "forecast", "initiative", "manual", "new_campaign",
    "paper", "picking", "players_window", "reading", "rest", "restore", "targets", "treatment", "verbs",
]  # fmt: skip
_OUTSIDE_DIALOGS = {
    "commands": "gm_screen",
    "completion": "gm_screen.commands",
    **dict.fromkeys(("exchange", "fighting", "paper", "players_window", "verbs"), "gm_screen.gui"),
}

if TYPE_CHECKING:
    from gm_screen import commands
    from gm_screen.commands import completion
    from gm_screen.gui import exchange, fighting, paper, players_window, verbs
    from gm_screen.gui.dialogs import (
        about,
        adding,
        amounts,
        calendar,
        condition,
        correct,
        editor,
        encounter,
        ending,
        forecast,
        initiative,
        manual,
        new_campaign,
        picking,
        reading,
        rest,
        restore,
        targets,
        treatment,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{_OUTSIDE_DIALOGS.get(name, 'gm_screen.gui.dialogs')}.{name}")
