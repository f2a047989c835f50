"""Copies of a campaign file, made through SQLite so that each is whole."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from gm_screen.domain.phrase import Refusal


def folder_for(campaign: Path) -> Path:
    home = os.environ.get("GM_SCREEN_HOME")
    return Path(home).expanduser() / "backups" if home else campaign.parent


def back_up(campaign: Path, occasion: str) -> Path:
    """Never takes the place of an earlier copy, and leaves no part of one behind."""
    folder = folder_for(campaign)
    names = (f"{campaign.name}.{occasion}{f'-{n}' * (n > 1)}.bak" for n in count(1))
    copy = next(folder / name for name in names if not os.path.lexists(folder / name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(campaign)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            copy.unlink()
        raise Refusal("cannot-write", path=str(copy)) from error
    return copy
