"""The dialog for days of full rest or of travel, with what they would bring."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QRadioButton, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.names import key
from gm_screen.gui.context import AppContext
from gm_screen.gui.recovery.rest_plan_table import RestPlanTable
from gm_screen.gui.recovery.rest_table import RestTable
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.rolls.roll_sheet import RollSheet
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.info_dialog import InfoDialog
from gm_screen.gui.widgets.labels import RichLabel
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services import player_view, queries
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import rest
from gm_screen.services.working_copy import Action, WorkingCopy
from gm_screen.text import recovery, rest_digest
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say


class _TimeDialog(ActionDialog):
    """A dialog in which time passes, with the table of what that would do to the party."""

    def __init__(
        self, app: AppContext, title: str, width: int, height: int = 0, board: RollSheet | None = None
    ) -> None:
        super().__init__(app, title, width, height, board)
        self.outcome.refusals_only = True
        self.table = RestTable()
        self.rolls.column.insertWidget(self.rolls.column.indexOf(self.reminders) + 1, self.table)

    def company(self) -> list[CreatureView]:
        return queries.present(self.app.campaign)

    def resolve(self) -> None:
        super().resolve()
        campaign, after = self.app.campaign, self.report.after
        if after is None:
            self.table.hide()
            return
        ids = [each.id for each in self.company()]
        rows = rest_digest.rows(campaign.rules, campaign.state, after, self.report.entries, ids)
        self.table.display(rest_digest.heading(campaign.state, after), rows)


class BriefRestDialog(_TimeDialog):
    """The dialog for an hour's rest, or a night's."""

    def __init__(self, app: AppContext, *, overnight: bool) -> None:
        super().__init__(app, recovery.rest_name(app.campaign.rules, overnight=overnight), 900)
        self._overnight = overnight
        self.content.addWidget(self.rolls)

    def action(self) -> Action:
        return rest.long_rest if self._overnight else rest.short_rest


class RestDialog(_TimeDialog):
    def __init__(self, app: AppContext, *, rests: bool) -> None:
        campaign = app.campaign
        self._rolls = RollSheet(app.random, campaign.rules)
        title = _("Full rest") if rests else _("Travel and active days")
        super().__init__(app, title, 1340, 660, self._rolls)
        self._rests = rests
        form = self.add_form("rest_dialog")
        form.get(QVBoxLayout, "result").addWidget(self.rolls)
        self.days, self.group = form.get(QSpinBox, "days"), form.get(QComboBox, "group")
        self.stops, self.for_days = form.get(QCheckBox, "stops"), form.get(QRadioButton, "for_days")
        self.goals = {goal: form.get(QRadioButton, goal) for goal in ("well", "change")}
        self.days.setMaximum(limits.DAYS)
        groups = queries.groups(campaign)
        set_items(self.group, [(_("Everyone present"), ""), *((each, each) for each in groups)])
        self.group.setVisible(bool(groups))
        party = [each for each in queries.present(campaign) if each.creature.side == PARTY]
        self.plan, scroller = RestPlanTable(campaign, party, resting=rests), ScrollArea()
        pack(scroller.column, self.plan).addStretch()
        form.get(QVBoxLayout, "people").addWidget(scroller)
        self.keep_button = KeyButton(_("Only keep the plan"))
        self.buttons.addWidget(self.keep_button)
        for widget in (*self.goals.values(), self.keep_button):
            widget.setVisible(rests)

        form.get(KeyButton, "week").clicked.connect(lambda: self.days.setValue(campaign.state.calendar.week))
        self.keep_button.clicked.connect(self._keep_plan)
        self.days.valueChanged.connect(lambda: self.for_days.setChecked(True))
        self.stops.toggled.connect(self._roll_afresh)
        for signal in (self.days.valueChanged, self.group.currentIndexChanged, self.plan.changed):
            signal.connect(self.resolve)
        for choice in (self.for_days, *self.goals.values()):
            choice.clicked.connect(self.resolve)

    def begin(self) -> None:
        self.resolve()
        self.days.setFocus()
        self.days.selectAll()

    def company(self) -> list[CreatureView]:
        group = key(self.group.currentData())
        return [each for each in super().company() if group in ("", key(each.creature.group))]

    def _roll_afresh(self) -> None:
        self.sheet.reset()
        self.resolve_and_ask()

    def resolve(self) -> None:
        self._rolls.is_silent = not self.stops.isChecked()
        self.sheet.dice.rolls_the_rest |= self._rolls.is_silent
        super().resolve()

    def buttons_in_order(self) -> list[QWidget]:
        return [self.accept_button, self.keep_button, self.cancel_button]

    def _keep_plan(self) -> None:
        if self.app.perform(lambda work: rest.save_rest_plan(work, self.plan.rest_plan)):
            self.closed.emit()
            self.app.page_wanted.emit("recovery")

    def action(self) -> Action:
        days, group, plan = self.days.value(), self.group.currentData(), self.plan.rest_plan
        goal = next((goal for goal, choice in self.goals.items() if choice.isChecked()), "")

        def take_rest(work: WorkingCopy) -> None:
            if goal:
                rest.rest_until(work, goal, group=group, plan=plan)
            else:
                rest.pass_days(work, days, resting=self._rests, group=group, plan=plan)
            if self._rests:
                rest.save_rest_plan(work, plan)

        return take_rest

    def apply(self) -> None:
        campaign = self.app.campaign
        before, ids = campaign.state, [each.id for each in self.company() if not each.creature.hidden]
        report = campaign.perform(self.action(), self.sheet.dice)
        entries = player_view.public_entries(campaign, report.entries)
        rows = rest_digest.rows(campaign.rules, before, campaign.state, entries, ids)
        if any(row.days or row.before.own_health != row.after.own_health for row in rows):
            self.next_dialog = digest = InfoDialog(_("What the days brought"), 980)
            table, closing = RestTable(), RichLabel()
            pack(digest.column, table, closing)
            table.display(rest_digest.heading(before, campaign.state), rows)
            warnings = [[Span(say(each), "warning")] for each in report.reminders]
            closing.display([*warnings, recovery.forecast(campaign, aloud=True)])
