"""The bestiary, with a box to search it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gm_screen.gui.models.columns import pattern_columns
from gm_screen.gui.widgets.creature_table import CreatureTable
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import _


class BestiaryList(QWidget):
    def __init__(self, campaign: Campaign, also: Sequence[Portrait] = ()) -> None:
        """`also` are creatures of the roster that may serve as patterns."""
        super().__init__()
        self.table = CreatureTable(_("Bestiary"), pattern_columns(campaign.rules))
        self.search = SearchBox(_("Find a monster"), self.table.step)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.search)
        column.addWidget(self.table)
        self.table.setFocusProxy(self.search)
        patterns = [queries.Seat(each) for each in (*queries.patterns(campaign), *also)]
        empty = _(
            "The bestiary is empty. Choose Campaign ▸ Import to bring in monsters from a sheet or a JSON "
            "file, or make one on the Roster page and duplicate it."
        )
        self.table.when_empty = _("No monster is called that.") if patterns else empty
        self.search.textChanged.connect(self.table.search)
        self.table.allow_sorting(0)
        self.table.display(patterns, None)

    @property
    def current(self) -> Portrait | None:
        return self.table.current.portrait if self.table.current else None
