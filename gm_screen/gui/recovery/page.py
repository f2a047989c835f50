"""The Recovery page: the wounded, what each needs next, and the days until they are well."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout

from gm_screen.domain.calendar import Date
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.gui.context import AppContext
from gm_screen.gui.page import Actions, EmptyState, TablePage
from gm_screen.gui.recovery.patient_table import PatientTable
from gm_screen.gui.recovery.treatment_dialog import TREATMENTS
from gm_screen.gui.roster.creature_panel import SidePanel
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.labels import Label, RichLabel
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.change import Topic
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.queries import CreatureListRow
from gm_screen.services.recovery import prognosis
from gm_screen.text import creatures, recovery
from gm_screen.text.dates import date_title, full_date
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, flat, paragraph, say

_HISTORY = 6


class PatientPanel(SidePanel):
    def __init__(self, campaign: Campaign, actions: Actions) -> None:
        buttons = {name: actions[name] for name in ("cure", "history", "correct", "print-one")}
        super().__init__("patient_panel", buttons)
        self._campaign = campaign
        self.act = self.form.get(KeyButton, "act")
        self.act.clicked.connect(actions["tend"].trigger)
        self.history = RichLabel()
        self.form.get(QVBoxLayout, "history").addWidget(self.history)

    def display(self, view: CreatureView) -> None:
        super().display(view)
        self.description.setText(creatures.health_text(view.own_health))
        estimate, healers = view.recovery_estimate, queries.healers(self._campaign, view)
        need = estimate.need
        if need is not None and view.rules.need(view.actor) is None:
            title, gain, need = say(need.title), _("It must leave the form first. Any rest ends it."), None
        elif need is not None:
            title, gain = say(need.title), say(need.gain)
            self.act.setText(f"{_(TREATMENTS[need.treatment])}…")
        elif estimate.obstacle:
            title, gain = creatures.obstacle_text(estimate), _("Only magic will mend this.")
        else:
            title, gain = _("Rest"), _("Nothing more can be done, short of magic.")
        self.form.get(Label, "need").setText(title)
        self.form.get(Label, "gain").setText(gain)
        best = creatures.healer_text(healers[0]) if need and healers else ""
        self.form.get(Label, "healer").display(best and _("Best healer: {who}").format(who=best))
        self.act.setVisible(need is not None)
        edition, calendar = view.rules.edition, self._campaign.state.calendar
        self.history.display(
            [Span(date_title(Date(entry.day, calendar)) + ":  ", "muted"), *paragraph(entry.events, edition)]
            for entry in queries.history(self._campaign, view)[:_HISTORY]
        )


class RecoveryPage(TablePage):
    topics = TablePage.topics | Topic.LOG

    def __init__(self, app: AppContext, actions: Actions) -> None:
        buttons = ("undo", "supplies", "short-rest", "long-rest", "travel", "tend-all")
        super().__init__(app, actions, buttons, ("rest",))
        self.title.setText(_("Recovery"))
        self._counts_supplies = app.campaign.rules.counts_supplies
        self.hidden_buttons = set() if self._counts_supplies else {"supplies"}
        self._estimated_for: CampaignState | None = None
        self._likely: dict[int | None, prognosis.Likely] = {}
        self.forecast = RichLabel("lead")
        self.forecast.setContentsMargins(12, 14, 12, 6)
        self.main.addWidget(self.forecast)
        self._actions = actions
        self._patients = PatientTable()
        self.use_table(self._patients, EmptyState(*self._empty_state()), self.main)
        self.table.doubleClicked.connect(actions["tend"].trigger)
        self.panel = PatientPanel(app.campaign, actions)
        self.side.addWidget(self.panel)

    def _empty_state(self) -> tuple[str, str, list[QAction]]:
        if recovery.hurt_of_party(self.app.campaign):
            advice = _("Resume it and end it, and they will appear here.")
            return _("The wounded are in a parked fight"), advice, [self._actions["resume"]]
        advice = _("The wounded appear here, with what each needs and the day on which they will be well.")
        return _("Nobody is hurt"), advice, [self._actions["travel"]]

    def rows(self) -> list[CreatureListRow]:
        return [CreatureListRow(each) for each in queries.patients(self.app.campaign)]

    def show_selected(self, row: CreatureListRow) -> None:
        self.panel.display(row.view)

    def refresh(self) -> None:
        campaign, state = self.app.campaign, self.app.campaign.state
        subtitle = _("{date} · medical supplies {n}") if self._counts_supplies else "{date}"
        self.subtitle.setText(subtitle.format(date=full_date(state.today), n=state.supplies))
        super().refresh()
        if self.table.isHidden():
            self.advice.display(*self._empty_state())
        if state is not self._estimated_for:
            self._estimated_for, self._likely = state, prognosis.likely_days(state)
        self._patients.set_scale(state.today, self.table.rows.rows, self._likely)
        asides = [Span(recovery.supplies_warning(campaign), "harm")]
        asides += [Span(" " + _("End the fight before anyone rests."), "muted")] * (state.fight is not None)
        paragraphs = [recovery.forecast(campaign, self._likely.get(None)), asides]
        self.forecast.display(each for each in paragraphs if self.table.rows.rows and flat(each))
