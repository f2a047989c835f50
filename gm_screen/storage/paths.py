"""The folders that the program keeps. `GM_SCREEN_HOME` moves them all."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

_NAME = "gm-screen"


def _home_or(usual: Callable[[], Path]) -> Path:
    home = os.environ.get("GM_SCREEN_HOME")
    return Path(home).expanduser() if home else usual()


def settings_file() -> Path:
    return _home_or(lambda: platformdirs.user_config_path(_NAME, appauthor=False)) / "settings.json"


def campaigns_folder() -> Path:
    return _home_or(lambda: platformdirs.user_documents_path() / "GM Screen")


def backups_folder() -> Path:
    """Return the backups' folder, which is apart from the campaigns so that a lost drive spares it."""
    return _home_or(lambda: platformdirs.user_data_path(_NAME, appauthor=False)) / "backups"


def error_log() -> Path:
    return _home_or(lambda: platformdirs.user_log_path(_NAME, appauthor=False)) / "errors.log"
