"""Which pages the manual has, and in what order."""

from pathlib import Path

from msgspec import Struct

from gm_screen.bundled import bundled
from gm_screen.text.i18n import _, language

_POLISH = "szybki-start"
_FOR_EVERYONE = ("guide", "window", "editor", "files", "grim-n-gritty", "health-levels")
_FOR_DEVELOPERS = ("rule-sets", "architecture", "packaging", "performance")


class ManualPage(Struct, frozen=True):
    path: Path
    title: str
    markdown: str


def licence_file() -> Path:
    return bundled("LICENSE").resolve()


def notices_file() -> Path:
    return bundled("NOTICES.md").resolve()


def _place(path: Path) -> tuple[int, str]:
    """A page's sort key.

    One that is not named here stands in the middle, so a new one needs no change of code.
    """
    first = (_POLISH, *_FOR_EVERYONE) if language() == "pl" else _FOR_EVERYONE
    order = [*first, "", _POLISH, *_FOR_DEVELOPERS]
    return order.index(path.stem if path.stem in order else ""), path.stem


def _read(path: Path) -> ManualPage:
    text = path.read_text(encoding="utf-8", errors="replace")
    heading = next((line[2:] for line in text.splitlines() if line.startswith("# ")), path.stem)
    title = _("Licence") if path == licence_file() else heading
    return ManualPage(path, title, text)


def manual_pages() -> list[ManualPage]:
    paths = [*sorted(bundled("docs").glob("*.md"), key=_place), notices_file(), licence_file()]
    return [_read(path.resolve()) for path in paths if path.is_file()]
