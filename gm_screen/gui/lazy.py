"""Modules that the window imports on first use, as `lazy.rest_dialog.RestDialog`, to keep the start quick."""

# mypy: implicit-reexport
# ruff: noqa: F401
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

_MODULES = {
    "about": "gm_screen.gui.help.about",
    "add_dialog": "gm_screen.gui.bestiary.add_dialog",
    "affliction_dialog": "gm_screen.gui.recovery.affliction_dialog",
    "amount_dialog": "gm_screen.gui.combat.amount_dialog",
    "calendar_dialog": "gm_screen.gui.campaign.calendar_dialog",
    "check_dialog": "gm_screen.gui.combat.check_dialog",
    "combat": "gm_screen.gui.actions.combat",
    "commands": "gm_screen.commands",
    "completion": "gm_screen.commands.completion",
    "condition_dialog": "gm_screen.gui.combat.condition_dialog",
    "edit_state_dialog": "gm_screen.gui.roster.edit_state_dialog",
    "editor": "gm_screen.gui.editor.dialog",
    "encounter_dialog": "gm_screen.gui.encounters.dialog",
    "end_fight_dialog": "gm_screen.gui.combat.end_fight_dialog",
    "forecast_dialog": "gm_screen.gui.forecast.dialog",
    "general": "gm_screen.gui.actions.general",
    "import_export": "gm_screen.gui.campaign.import_export",
    "info_dialog": "gm_screen.gui.widgets.info_dialog",
    "initiative_dialog": "gm_screen.gui.combat.initiative_dialog",
    "key_list": "gm_screen.gui.help.key_list",
    "manual": "gm_screen.gui.help.manual",
    "new_dialog": "gm_screen.gui.campaign.new_dialog",
    "pickers": "gm_screen.gui.combat.pickers",
    "players_window": "gm_screen.gui.players_window",
    "print_output": "gm_screen.gui.printing.output",
    "healing_dialog": "gm_screen.gui.recovery.healing_dialog",
    "potions_dialog": "gm_screen.gui.recovery.potions_dialog",
    "tend_all_dialog": "gm_screen.gui.recovery.tend_all_dialog",
    "reports": "gm_screen.gui.recovery.reports",
    "rest_dialog": "gm_screen.gui.recovery.rest_dialog",
    "restore_dialog": "gm_screen.gui.campaign.restore_dialog",
    "spell_dialog": "gm_screen.gui.combat.spell_dialog",
    "treatment_dialog": "gm_screen.gui.recovery.treatment_dialog",
    "turn": "gm_screen.gui.actions.turn",
}

if TYPE_CHECKING:
    from gm_screen import commands
    from gm_screen.commands import completion
    from gm_screen.gui import players_window
    from gm_screen.gui.actions import combat, general, turn
    from gm_screen.gui.bestiary import add_dialog
    from gm_screen.gui.campaign import calendar_dialog, import_export, new_dialog, restore_dialog
    from gm_screen.gui.combat import (
        amount_dialog,
        check_dialog,
        condition_dialog,
        end_fight_dialog,
        initiative_dialog,
        pickers,
        spell_dialog,
    )
    from gm_screen.gui.editor import dialog as editor
    from gm_screen.gui.encounters import dialog as encounter_dialog
    from gm_screen.gui.forecast import dialog as forecast_dialog
    from gm_screen.gui.help import about, key_list, manual
    from gm_screen.gui.printing import output as print_output
    from gm_screen.gui.recovery import (
        affliction_dialog,
        healing_dialog,
        potions_dialog,
        reports,
        rest_dialog,
        tend_all_dialog,
        treatment_dialog,
    )
    from gm_screen.gui.roster import edit_state_dialog
    from gm_screen.gui.widgets import info_dialog
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in _MODULES:
            raise AttributeError(name)
        return import_module(_MODULES[name])
