"""Modules of the window that load when first used, as `later.rest.RestDialog`, to keep the start quick."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = [
    "about", "adding", "amounts", "calendar", "condition", "correct", "editor", "encounter", "ending",
    "exchange", "fighting", "forecast", "initiative", "manual", "new_campaign", "paper", "picking",
    "players_window", "reading", "rest", "restore", "targets", "treatment", "verbs",
]  # fmt: skip
_OUTSIDE_DIALOGS = ("exchange", "fighting", "paper", "players_window", "verbs")

if TYPE_CHECKING:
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
        return import_module(
            f"gm_screen.gui.{name}" if name in _OUTSIDE_DIALOGS else f"gm_screen.gui.dialogs.{name}"
        )
