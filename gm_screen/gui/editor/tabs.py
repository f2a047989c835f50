"""The editor's tabs, and which of them holds each of a creature's values."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gm_screen.gui.editor import attacks, basics, defences, features, skills, spells
from gm_screen.gui.editor.controls import Section
from gm_screen.services.campaign import Campaign
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.text.i18n import _

_FIELDS = {
    "figures": (),
    "attacks": ("attacks", "routine", "features", "picks"),
    "spells": ("spells", "slots"),
    "skills": ("skills", "skill_ranks"),
    "defences": (
        "resistances",
        "immunities",
        "vulnerabilities",
        "damage_reduction",
        "bonuses",
        "counters",
        "uses",
    ),
    "notes": ("notes", "player", "group"),
}
"""By the subject of their tab. The first has all the others."""


class Tab(Struct, frozen=True):
    subject: str
    title: str
    sections: Callable[[], list[Section]]


def tabs(draft: Draft, campaign: Campaign) -> list[Tab]:
    return [
        Tab("figures", _("Basics"), partial(basics.sections, draft)),
        Tab(
            "attacks",
            _("Attacks and features"),
            lambda: [*attacks.sections(draft, campaign), *features.sections(draft, campaign)],
        ),
        Tab("spells", _("Spells"), partial(spells.sections, draft)),
        Tab("skills", _("Skills"), partial(skills.sections, draft)),
        Tab("defences", _("Defences and uses"), partial(defences.sections, draft)),
        Tab("notes", _("Notes"), partial(basics.note_sections, draft)),
    ]


def place_of(path: Path) -> int | None:
    """Give the place of the tab that shows a value; None for an override, which the preview shows."""
    name = path[1] if path[0] == "sheet" else path[0]
    places = (place for place, names in enumerate(_FIELDS.values()) if name in names)
    return None if name == "overrides" else next(places, 0)


def holder_of(path: Path) -> Path:
    """Give what must be open for a value to be shown: its feature, its attack, its spell or its figure."""
    if path[1:2] == ("attacks",) and path[3:4] == ("features",):
        return path[:5]
    return path[:3] if path[1:2] in (("features",), ("attacks",), ("spells",), ("overrides",)) else ()
