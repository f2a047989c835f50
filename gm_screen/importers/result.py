"""What a reader made of a file. Nothing is dropped or guessed without a line here."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, field

from gm_screen.domain.archive import Archive
from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Message, Refusal, message

Progress = Callable[[int, int], None]
"""A callback given how much is done, of how much. Stops the reading by raising `Cancelled`."""


class Cancelled(Exception):
    pass


def no_progress(done: int, total: int) -> None:
    pass


class ImportedCreature(Struct, frozen=True):
    creature: Creature
    remarks: tuple[Message, ...] = ()
    state: dict[str, tuple[str, Message]] = field(default_factory=dict)
    """Cells that only the rules can judge, such as present health: the text of each, and where it stands."""
    cells: dict[str, str] = field(default_factory=dict)
    """The filled cells of a roster's row, by column. A stat block has none."""
    picks: tuple[str, ...] = ()
    """The names of a character's race, subclass, feats and items, to look for in the edition's list."""


class ImportResult(Struct):
    found: list[ImportedCreature] = field(default_factory=list)
    skipped: list[Refusal] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    are_monsters: bool = False
    """Whether the file is a book of monsters rather than a roster, which suggests where they belong."""
    archive: Archive | None = None
    """A whole campaign, of which `found` is only the roster."""

    def add(self, other: "ImportResult") -> None:
        self.found += other.found
        self.skipped += other.skipped
        self.remarks += other.remarks
        self.are_monsters &= other.are_monsters


def each_entry(
    entries: Sequence[Any], read: Callable[[Any], ImportedCreature], file: str, progress: Progress
) -> ImportResult:
    """Reads every entry. A bad one is skipped and named."""
    imported = ImportResult(are_monsters=True)
    for number, entry in enumerate(entries, 1):
        progress(number - 1, len(entries))
        try:
            imported.found.append(read(entry))
        except Refusal as refusal:
            name = entry.get("name") or entry.get("Name") if isinstance(entry, dict) else None
            who = ascii(name) if isinstance(name, str) and not name.isprintable() else str(name or "–")
            place = message("in-whole-entry", file=file, row=number, who=who[:40])
            if refusal.place and "field" in refusal.place.values:
                place = message("in-entry", **place.values, column=refusal.place.values["field"])
            imported.skipped.append(refusal.at(place))
    return imported
