"""Days of full rest or of travel, with what they would bring."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from gm_screen.domain import limits
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import ActionDialog
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.choices import offer
from gm_screen.gui.widgets.labels import Label
from gm_screen.services import queries, resting
from gm_screen.services.table import Action
from gm_screen.text.catalogue import _

_WEEK = 7


class RestDialog(ActionDialog):
    def __init__(self, desk: Desk, *, rests: bool) -> None:
        super().__init__(desk, _("Full rest") if rests else _("Travel and active days"))
        self._rests = rests
        form = self.add_form("rest", 0)
        self.body.addWidget(self.rolls)
        self.days, self.group = form.get(QSpinBox, "days"), form.get(QComboBox, "group")
        self.days.setMaximum(limits.DAYS)
        groups = queries.groups(desk.campaign)
        offer(self.group, [(_("Everyone present"), ""), *((each, each) for each in groups)])
        for widget in (self.group, form.get(Label, "group_label")):
            widget.setVisible(bool(groups))
        longest = queries.days_until_fit(desk.campaign)
        self.until_well = form.get(KeyButton, "until_well")
        self.until_well.setVisible(rests and longest > 0)
        self.until_well.clicked.connect(lambda: self._choose(longest))
        form.get(KeyButton, "week").clicked.connect(lambda: self._choose(_WEEK))
        self.days.valueChanged.connect(self.resolve)
        self.group.currentIndexChanged.connect(self.resolve)

    def _choose(self, days: int) -> None:
        self.days.setValue(days)
        self.sheet.focus_what_is_awaited()

    def begin(self) -> None:
        self.resolve()
        self.days.setFocus()
        self.days.selectAll()

    def action(self) -> Action:
        days, group = self.days.value(), self.group.currentData()
        return lambda table: resting.pass_days(table, days, resting=self._rests, group=group)
