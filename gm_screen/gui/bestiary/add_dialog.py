"""Dialogs that take a monster from the bestiary: to add copies of it, or to borrow its shape."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QVBoxLayout

from gm_screen.domain import limits
from gm_screen.domain.creature import FOES, PARTY
from gm_screen.gui.bestiary.monster_list import BestiaryList
from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.services import queries
from gm_screen.services.combat import conditions, fights
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import creatures
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.text.i18n import _
from gm_screen.text.numbers import dice_text
from gm_screen.text.terms import word


class _MonsterDialog(Dialog):
    def __init__(self, heading: str, accept: str, hint: str, monsters: BestiaryList) -> None:
        super().__init__(heading, accept, 900, 580, hint)
        self.monsters, self.first_focus = monsters, monsters.search
        monsters.table.picked.connect(self._allow)
        monsters.table.opened.connect(self.accept)
        self._allow()

    def _allow(self) -> None:
        self.accept_button.setEnabled(self.monsters.current is not None)


class AddDialog(_MonsterDialog):
    def __init__(self, app: AppContext) -> None:
        hint = _("Type a few letters; Tab leads to the number.")
        super().__init__(_("Add from the bestiary"), _("Add"), hint, BestiaryList(app.campaign))
        self._app = app
        form = self.add_form("add_dialog")
        form.get(QVBoxLayout, "list").addWidget(self.monsters)
        self.count, self.side = form.get(QSpinBox, "count"), form.get(QComboBox, "side")
        self.join, self.initiative = form.get(QCheckBox, "join"), form.get(NumberBox, "initiative")
        self.count.setMaximum(limits.COPIES)
        set_items(self.side, ((word("sides", each), each) for each in (FOES, PARTY)))
        self.initiative.setPlaceholderText(dice_text("d20"))
        self.join.toggled.connect(self.initiative.setEnabled)
        for widget in (self.join, self.initiative, form.get(Label, "initiative_label")):
            widget.setVisible(app.campaign.state.fight is not None)
        self.set_tab_order(self.monsters.search, self.count, self.side, self.join, self.initiative)

    def apply(self) -> None:
        pattern, first = self.monsters.current, self._app.campaign.state.next_id
        self.count.interpretText()

        def action(work: WorkingCopy) -> None:
            assert pattern is not None
            added = creatures.add_copies(work, pattern.creature, self.count.value(), self.side.currentData())
            if work.fight is not None and self.join.isChecked():
                fights.join(work, dict.fromkeys(added, self.initiative.value), together=True)

        self._app.do(action)
        self._app.select(first)


class ShapeDialog(_MonsterDialog):
    def __init__(self, app: AppContext, who: CreatureView) -> None:
        monsters = BestiaryList(app.campaign, queries.roster_patterns(app.campaign))
        heading = _("A form for {who}").format(who=who.name)
        hint = _("For wild shape and polymorph. The same key leaves the form.")
        super().__init__(heading, _("Take the form"), hint, monsters)
        self._app, self._who = app, who
        self.content.addWidget(monsters)

    def apply(self) -> None:
        if pattern := self.monsters.current:
            self._app.do(lambda work: conditions.take_shape(work, self._who.id, pattern.creature))
