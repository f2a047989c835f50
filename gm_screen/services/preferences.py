"""What the program remembers between runs, apart from any campaign."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from gm_screen.storage.paths import settings_file

_MOST_RECENT = 8


class Preferences(Struct):
    language: str = ""
    """The language's code; empty follows the system."""
    theme: str = "dark"
    paper: str = "a4"
    recent: list[str] = field(default_factory=list)
    last_open: str = ""
    page: str = ""
    """The page on which the last campaign was left."""
    text_size: int = 100
    geometry: bytes = b""
    log_height: int = 210
    columns: dict[str, dict[int, int]] = field(default_factory=dict)
    """For each page, the widths that the GM has dragged."""

    party_view: bool = False
    """The Roster shows the party's figures, and not everyone."""
    party_skills: dict[str, list[str]] = field(default_factory=dict)
    """For each edition, the skills that the GM chose for the party view."""

    unsaved_notes: dict[str, str] = field(default_factory=dict)
    """By campaign: what was typed while its file could not be written."""

    told_of_old_copies: list[str] = field(default_factory=list)
    """The campaigns in which the GM has heard that monsters can be updated."""

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(settings_file().read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        # These are conveniences: a home that cannot be written must not stop the game.
        with suppress(OSError, UnicodeError):
            file = settings_file()
            file.parent.mkdir(parents=True, exist_ok=True)
            temporary = file.with_suffix(".tmp")
            temporary.write_bytes(msgspec.json.format(msgspec.json.encode(self)))
            temporary.replace(file)

    def opened(self, path: Path | None) -> None:
        before, self.last_open = self.last_open, str(path.resolve()) if path else ""
        self.page = self.page if before == self.last_open else ""
        self.recent = list(dict.fromkeys(filter(None, [self.last_open, *self.recent])))[:_MOST_RECENT]
        self.save()
