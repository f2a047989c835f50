"""The bestiary, with a box to search it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.gui.itemviews.columns import kind, pattern_columns
from gm_screen.gui.itemviews.creature_model import Column
from gm_screen.gui.itemviews.creature_table import CreatureTable
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.rules import Rules
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import bestiary
from gm_screen.srd.bestiary import challenge
from gm_screen.text import creatures
from gm_screen.text.i18n import _, language


def size_and_type(row: queries.CreatureListRow) -> str:
    """Class levels are left out, since the Hit Dice have a column."""
    monster = row.view.creature
    if monster.sheet.classes:
        monster = Creature("", sheet=Sheet(monster.sheet.size, monster.sheet.type))
    return creatures.kind(monster, row.view.rules.edition)


def monster_columns(
    rules: Rules, aside: Callable[[queries.CreatureListRow], str] = size_and_type
) -> list[Column]:
    def rank(row: queries.CreatureListRow) -> float:
        rating = challenge(row.view.creature)
        return -1 if rating is None else rating

    def rating(row: queries.CreatureListRow) -> str:
        return row.view.creature.sheet.original.get("challenge", "")

    def most(row: queries.CreatureListRow) -> int:
        return row.view.health.maximum

    def searched(row: queries.CreatureListRow) -> str:
        has_classes = bool(row.view.creature.sheet.classes)
        return f"{row.view.name} {kind(row)} {size_and_type(row) if has_classes else ''}"

    name, level, health, *stats = pattern_columns(rules)
    others = bestiary.other_names(rules)
    name = replace(name, alias=lambda row: others.get(key(row.view.name), ""), aside=aside, searched=searched)
    # Defence dice follow from the Hit Dice.
    stats = [each for each, stat in zip(stats, rules.table_stats, strict=True) if stat != "defence_dice"]
    # Monsters are all unhurt, so a full bar on each row would say nothing.
    health = Column(health.title, lambda row: str(most(row)), 56, rank=most)
    return [name, Column(_("CR"), rating, 52, rank=rank), replace(level, title=_("HD")), health, *stats]


class BestiaryList(QWidget):
    def __init__(self, campaign: Campaign, also: Sequence[CreatureView] = ()) -> None:
        """`also` are creatures of the roster that may serve as patterns."""
        super().__init__()
        self.table = CreatureTable(_("Bestiary"), monster_columns(campaign.rules))
        self.search = SearchBox(_("Find a monster"), self.table.step)
        pack(QVBoxLayout(self), self.search, self.table, margins=(0, 0, 0, 0))
        self.table.setFocusProxy(self.search)
        patterns = (*queries.patterns(campaign, language()), *also)
        self.table.empty_text = _("No monster is called that.")
        self.search.textChanged.connect(self.table.search)
        self.table.allow_sorting(0)
        self.table.display([queries.CreatureListRow(each) for each in patterns], None)

    @property
    def current(self) -> CreatureView | None:
        return self.table.current.view if self.table.current else None
