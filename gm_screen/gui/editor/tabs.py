"""The editor's tabs, and which of them holds each of a creature's values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gm_screen.gui.editor import attacks, basics, defences, features, skills, spells
from gm_screen.gui.editor.controls import Section
from gm_screen.services.campaign import Campaign
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.text.i18n import _

_FIELDS = (
    (),
    ("attacks", "routine", "features", "picks"),
    ("spells", "slots"),
    ("skills", "skill_ranks"),
    ("resistances", "immunities", "vulnerabilities", "damage_reduction", "bonuses", "counters", "uses"),
    ("notes", "player", "group"),
)
"""By tab. The first has all the others."""


@dataclass(frozen=True, slots=True)
class Tab:
    title: str
    sections: Callable[[], list[Section]]


def tabs(draft: Draft, campaign: Campaign) -> list[Tab]:
    return [
        Tab(_("Basics"), partial(basics.sections, draft)),
        Tab(
            _("Attacks and features"),
            lambda: [*attacks.sections(draft, campaign), *features.sections(draft, campaign)],
        ),
        Tab(_("Spells"), partial(spells.sections, draft)),
        Tab(_("Skills"), partial(skills.sections, draft)),
        Tab(_("Defences and uses"), partial(defences.sections, draft)),
        Tab(_("Notes"), partial(basics.note_sections, draft)),
    ]


def place_of(path: Path) -> int | None:
    """Give the place of the tab that shows a value; None for an override, which the preview shows."""
    name = path[1] if path[0] == "sheet" else path[0]
    return (
        None
        if name == "overrides"
        else next((place for place, names in enumerate(_FIELDS) if name in names), 0)
    )


def holder_of(path: Path) -> Path:
    """Give what must be open for a value to be shown: its feature, its attack, its spell or its figure."""
    if path[1:2] == ("attacks",) and path[3:4] == ("features",):
        return path[:5]
    return path[:3] if path[1:2] in (("features",), ("attacks",), ("spells",), ("overrides",)) else ()
