"""The editor's dialog: its tabs beside the preview, and Apply."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QApplication, QTabWidget, QVBoxLayout

from gm_screen.domain.creature import PARTY, Creature, Sheet
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.editor import tabs
from gm_screen.gui.editor.controls import Act, controls_of
from gm_screen.gui.editor.form_view import FormView, field_of
from gm_screen.gui.editor.preview import Preview
from gm_screen.gui.editor.search import SearchWidget
from gm_screen.gui.editor.widgets import EntryWidget
from gm_screen.gui.roster.level_report import level_report
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.editor import saving
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.services.editor.remarks import remarks
from gm_screen.text.editor.listing import remark_text
from gm_screen.text.i18n import _
from gm_screen.text.render import explain

_WIDTH, _HEIGHT = 1346, 900


class _Editor(Dialog):
    def __init__(self, app: AppContext, draft: Draft, heading: str, accept: str, first: Path) -> None:
        """Build the dialog. The field at `first` has the focus when it opens."""
        hint = _(
            "Only the name is needed. A faint figure is worked out, and stays so until you type over it."
        )
        super().__init__(heading, accept, _WIDTH, _HEIGHT, hint)
        self._app, self.draft, self._first = app, draft, first
        self._described = tabs.tabs(draft, app.campaign)
        self.content.setContentsMargins(0, 0, 0, 0)
        frame = self.add_form("editor")
        # Being opaque spares the page beneath a repaint at every key.
        frame.root.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        frame.root.setAutoFillBackground(True)
        self.tabs = frame.get(QTabWidget, "tabs")
        self._forms: list[FormView] = []
        self._scrollers: list[ScrollArea] = []
        for tab in self._described:
            form, scroller = FormView(self), ScrollArea()
            scroller.column.setContentsMargins(4, 12, 10, 12)
            scroller.column.addWidget(form)
            scroller.column.addStretch()
            self._forms.append(form)
            self._scrollers.append(scroller)
            self.tabs.addTab(scroller, tab.title)
        self.preview = Preview(self)
        frame.get(QVBoxLayout, "preview").addWidget(self.preview)
        self.preview.opened.connect(self._open)
        self.tabs.currentChanged.connect(self._refresh)
        self._stops: list[object] = []
        self._is_leaving = False
        self.undo_button = KeyButton(_("Undo"))
        self.undo_button.clicked.connect(self._undo)
        self.buttons.addWidget(self.undo_button)
        for place in range(self.tabs.count()):
            QShortcut(QKeySequence(f"Alt+{place + 1}"), self, partial(self.tabs.setCurrentIndex, place))

    @property
    def form(self) -> FormView:
        return self._forms[self.tabs.currentIndex()]

    def begin(self) -> None:
        self.reveal(self._first)

    def change(self, act: Act) -> None:
        """Make a change to the draft, and show what follows from it."""
        draft = self.draft
        shown, opened = set(self.form.widgets), draft.opened
        draft.change(act)
        if draft.opened != opened and draft.opened:
            self._show_tab_of(draft.opened)
            QTimer.singleShot(0, self, self._scroll_to_details)
        elif draft.opened == opened and draft.unread:
            described = controls_of(self._described[self.tabs.currentIndex()].sections())
            draft.forget(shown.difference(each.key for each in described))
        self._refresh()
        if draft.focus:
            self._focus(draft.focus)
            draft.focus = ()
        elif not self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.setFocus()

    def _open(self, path: Path) -> None:
        """Show the details of what was clicked in the preview."""
        self.change(lambda: setattr(self.draft, "opened", path))
        self._show_tab_of(path)

    def _undo(self) -> None:
        self.draft.undo()
        self.setFocus()
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ask for a second Esc before dropping changes, since one also shuts a menu or a list."""
        is_changed = self.draft.creature != self.draft.original
        if event.key() == Qt.Key.Key_Escape and is_changed and not self._is_leaving:
            self._is_leaving = True
            self.set_hint(_("Press Esc again to drop your changes."), "warning")
        else:
            super().keyPressEvent(event)

    def _show_tab_of(self, path: Path) -> None:
        if (place := tabs.place_of(path)) is not None:
            self.tabs.setCurrentIndex(place)

    def _refresh(self) -> None:
        draft = self.draft
        self._is_leaving = False
        self.undo_button.setEnabled(bool(draft.history))
        faults = {path: explain(refusal) for path, refusal in draft.faults.items()}
        self.form.display(self._described[self.tabs.currentIndex()].sections(), faults)
        self.preview.display(faults, self._described[self.tabs.currentIndex()].subject)
        if faults:
            self.set_hint(next(iter(faults.values())))
        else:
            told = (remark_text(code, about, draft.edition) for code, about in remarks(draft))
            self.set_hint(next(told, ""), "warning")
        stops = [self.tabs.tabBar(), *self.form.tab_stops(), *self.preview.tab_stops()]
        if stops != self._stops:
            self._stops = list(stops)
            self.set_tab_order(*stops, self.undo_button, self.cancel_button, self.accept_button)

    def _settle(self) -> None:
        """Lay the form out now, so that its widgets can be scrolled to."""
        for _level in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _scroll_to_details(self) -> None:
        self._settle()
        self.preview.scroll_to_opened()
        if box := self.form.box():
            scroller = self._scrollers[self.tabs.currentIndex()]
            top = box.mapTo(scroller.content, box.rect().topLeft()).y()
            lowest = top + box.height() + 12 - scroller.viewport().height()
            bar = scroller.verticalScrollBar()
            bar.setValue(min(max(bar.value(), lowest), top - 48))

    def _focus(self, path: Path) -> None:
        if widget := self.form.widgets.get(path) or self.preview.working.widgets.get(path):
            field_of(widget).setFocus()
            if isinstance(widget, EntryWidget):
                widget.selectAll()
            self._settle()
            if self.form.isAncestorOf(widget):
                self._scrollers[self.tabs.currentIndex()].ensureWidgetVisible(widget)
            if isinstance(widget, SearchWidget):
                widget.drop_down()

    def reveal(self, path: Path) -> None:
        """Bring a field into view, with its tab and whatever it is a part of, and give it the focus."""
        self.draft.opened = tabs.holder_of(path) or self.draft.opened
        self._show_tab_of(path)
        self._refresh()
        self._focus(path)

    def _store(self, save: Callable[..., None]) -> None:
        if fault := saving.first_fault(self.draft):
            self.reveal(fault[0])
            raise fault[1]
        try:
            report = self._app.do(partial(save, draft=self.draft))
        except Refusal as refusal:
            if refusal.place and refusal.place.values.get("field") == "name":
                refusal.place = None
                self.reveal(saving.NAME)
            raise
        self.next_dialog = level_report(report, self.draft.edition)


class EditorDialog(_Editor):
    """Edits someone on the roster, or with `who` None makes a new creature."""

    def __init__(self, app: AppContext, who: CreatureView | None, field: str = "name") -> None:
        self._is_new = who is None
        draft = Draft(who.creature if who else Creature("", side=PARTY), app.campaign.rules)
        heading = _("Edit: {who}").format(who=who.name) if who else _("New creature")
        super().__init__(app, draft, heading, _("Apply") if who else _("Create"), (field,))

    def apply(self) -> None:
        newcomer = self._app.campaign.state.next_id
        self._store(saving.create if self._is_new else saving.update)
        if self._is_new:
            self._app.select(newcomer)


class MonsterDialog(_Editor):
    """Edits an entry of the campaign's bestiary, or with `monster` None makes one from nothing."""

    saved = Signal(str)

    def __init__(self, app: AppContext, monster: Creature | None, replaces: str = "") -> None:
        """Build the dialog. `replaces` names the entry that is edited; without it a new one is made."""
        self._replaces = replaces
        blank = Creature("", sheet=Sheet(hit_dice=1))
        draft = Draft(monster or blank, app.campaign.rules, in_play=False)
        heading = _("Bestiary: {who}").format(who=monster.name) if monster else _("New monster")
        super().__init__(app, draft, heading, _("Apply") if replaces else _("Create"), saving.NAME)

    def apply(self) -> None:
        self._store(partial(saving.save_monster, replaces=self._replaces))
        self.saved.emit(self.draft.creature.name)
