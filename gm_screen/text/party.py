"""The party's figures side by side."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gm_screen.rules.common import skills
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.skills import has_ranks, skills_of
from gm_screen.text import skills as wording
from gm_screen.text.breakdowns import stat_text, sum_text
from gm_screen.text.i18n import _
from gm_screen.text.numbers import number, signed
from gm_screen.text.terms import title

_NO_DEFENCE = ("wound_penalty", "this_round", "dead_at")
_EDGES = {1: " ▲", 0: "", -1: " ▼"}


class Cell(Struct, frozen=True):
    text: str
    value: int | None
    """None for a check that fails without a roll, or needs training that the creature lacks."""
    working: str


class Row(Struct, frozen=True):
    id: str
    title: str
    cells: tuple[Cell, ...]
    roll: str = ""
    """The roll that tries the figure, as the check dialog names it."""

    @property
    def best(self) -> list[int]:
        """The places of the highest figures, unless all are alike."""
        values = [each.value for each in self.cells]
        top = max((each for each in values if each is not None), default=None)
        return [place for place, each in enumerate(values) if each == top and len(set(values)) > 1]


def _stat_row(key: str, views: Sequence[CreatureView], roll: str = "") -> Row:
    stats = (each.stats[key] for each in views)
    cells = tuple(Cell(stat_text(each), each.value, sum_text(each.breakdown)) for each in stats)
    return Row(key, title(key), cells, roll)


def _skill_cell(view: CreatureView, skill_id: str, *, passive: bool) -> Cell:
    check = skills.check(view.actor, skill_id)
    if check.barred_by:
        return Cell("–", None, wording.working(check))
    if passive:
        return Cell(number(check.passive.total), check.passive.total, sum_text(check.passive))
    total = check.bonus.total
    if skills.lacks_training(view.actor, skill_id):
        return Cell(
            f"({signed(total)})", None, "; ".join(filter(None, (wording.working(check), _("untrained"))))
        )
    return Cell(signed(total) + _EDGES[check.edge.sign], total, wording.working(check))


def _skill_row(skill_id: str, views: Sequence[CreatureView], template: str = "") -> Row:
    name = wording.skill_name(skill_id)
    cells = tuple(_skill_cell(each, skill_id, passive=bool(template)) for each in views)
    if template:
        return Row(f"passive-{skill_id}", template.format(skill=name), cells, f"skill {skill_id}")
    return Row(skill_id, name, cells, f"skill {skill_id}")


def rows(views: Sequence[CreatureView], skill_ids: Sequence[str]) -> Iterator[Row]:
    """Give the defences, saves, passive scores and chosen skills of at least one creature."""
    rules = views[0].rules
    saves = {key: f"save {ability}" for ability, key in rules.saves.items()}
    defences = (each for each in rules.panel_stats if each not in (*_NO_DEFENCE, *saves, "speed"))
    for key in (*defences, "speed", "initiative", *saves):
        yield _stat_row(key, views, saves.get(key, ""))
    passive = _("{skill}, taking 10") if has_ranks(rules.edition) else _("Passive {skill}")
    for skill_id in wording.in_order(id_ for id_, each in skills_of(rules.edition).items() if each.passive):
        yield _skill_row(skill_id, views, passive)
    for skill_id in wording.in_order(skill_ids):
        yield _skill_row(skill_id, views)


def table_text(views: Sequence[CreatureView], found: Sequence[Row]) -> str:
    lines = [["", *(each.name for each in views)]]
    lines += [[row.title, *(each.text for each in row.cells)] for row in found]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
