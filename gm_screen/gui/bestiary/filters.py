"""What narrows the Bestiary page: a search box and its filters."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.search_box import SearchBox
from gm_screen.services.roster.bestiary import CHALLENGES, HIT_DICE, BestiaryFilter, Range
from gm_screen.srd.edition import Edition
from gm_screen.text.i18n import _
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import capital, word

_Keys = QKeySequence.StandardKey
_EDITING = (_Keys.SelectAll, _Keys.Copy, _Keys.Cut)
_FOR_PARTY = -1
_POWERS = (
    BestiaryFilter(),
    *(BestiaryFilter(challenge=each) for each in CHALLENGES),
    *(BestiaryFilter(hit_dice=each) for each in HIT_DICE),
)


class _PageSearch(SearchBox):
    """The page's search box. It nearly always has the focus, so it leaves Undo and Paste to the window."""

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            # Windows reports the AltGr of Polish letters as Ctrl and Alt.
            and not event.modifiers() & Qt.KeyboardModifier.AltModifier
            and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            and not self._is_editing(event)
        ):
            event.ignore()
            return False
        return super().event(event)

    def _is_editing(self, event: QKeyEvent) -> bool:
        if event.matches(_Keys.Paste):
            text = QGuiApplication.clipboard().text().strip()
            return bool(text) and not any(mark in text for mark in ("\n", "{", "<", "://"))
        return any(map(event.matches, _EDITING))


def _range_text(band: Range) -> str:
    low, high = band
    return f"{low}+" if high is None else f"{low}–{high}".replace("0.5", "1/2")


def _named(section: str, ids: Iterable[str]) -> list[tuple[str, str]]:
    return [(capital(word(section, each)), each) for each in ids]


class BestiaryFilters(QWidget):
    changed = Signal()

    def __init__(self, edition: Edition, step: Callable[[int], None]) -> None:
        super().__init__()
        self.search = _PageSearch(_("Find a monster"), step)
        self._line = FlowLayout()
        pack(QVBoxLayout(self), self.search, self._line, margins=(10, 10, 10, 4))
        self.sizes, self.types = self._box(_("Size")), self._box(_("Type"))
        self.power, self.source = self._box(_("Challenge or Hit Dice")), self._box(_("Source"))
        self.boxes = (self.sizes, self.types, self.power, self.source)
        set_items(self.sizes, [(_("Any size"), ""), *_named("sizes", edition.sizes)])
        self._for_party: Range | None = None
        self._is_cleared = False
        self._offer_powers(0)
        self.power.activated.connect(self._note_choice)
        set_items(self.source, [(_("Any source"), ""), (_("Built in"), "built-in"), (_("Your own"), "own")])

    def _box(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.setMaxVisibleItems(20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.currentIndexChanged.connect(self.changed)
        self._line.addWidget(box)
        return box

    def _offer_powers(self, chosen: int) -> None:
        powers = [
            _("Any challenge"),
            *(_("Challenge {n}").format(n=_range_text(each)) for each in CHALLENGES),
            *(_("Hit Dice {n}").format(n=_range_text(each)) for each in HIT_DICE),
        ]
        items = [(text, place) for place, text in enumerate(powers)]
        if self._for_party:
            items.insert(
                1, (_("For the party: challenge {n}").format(n=_range_text(self._for_party)), _FOR_PARTY)
            )
        set_items(self.power, items, chosen)

    def _note_choice(self) -> None:
        self._is_cleared = self.power.currentData() != _FOR_PARTY

    def set_party(self, challenges: Range | None) -> None:
        """Offer what suits the party, and choose it unless the GM has chosen otherwise."""
        if challenges != self._for_party:
            self._for_party, chosen = challenges, self.power.currentData()
            if chosen in (0, _FOR_PARTY):
                chosen = _FOR_PARTY if challenges and not self._is_cleared else 0
            self._offer_powers(chosen)
            self.changed.emit()

    @property
    def for_party(self) -> Range | None:
        """The challenges that are listed while nothing is searched for, if that is chosen."""
        return self._for_party if self.power.currentData() == _FOR_PARTY else None

    def set_types(self, types: Iterable[str]) -> None:
        """Offer the creature types in the bestiary, since an imported book may bring its own."""
        named = sorted(_named("types", set(types)), key=lambda pair: alphabetical(pair[0]))
        set_items(self.types, [(_("Any type"), ""), *named], self.types.currentData())

    @property
    def chosen_filter(self) -> BestiaryFilter:
        power, own = _POWERS[max(0, self.power.currentData())], {"built-in": False, "own": True}
        size, kind = self.sizes.currentData(), self.types.currentData()
        return BestiaryFilter(size, kind, power.challenge, power.hit_dice, own.get(self.source.currentData()))

    def clear(self) -> None:
        self._is_cleared = True
        self.search.clear()
        for box in self.boxes:
            box.setCurrentIndex(0)
