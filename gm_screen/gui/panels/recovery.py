"""The Recovery page: the wounded, what each needs next, and the days until they are well."""

from PySide6.QtWidgets import QVBoxLayout

from gm_screen.domain.creature import PARTY
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.treatment import TREATMENTS
from gm_screen.gui.panels.creature import SidePanel
from gm_screen.gui.panels.page import Actions, Advice, TablePage
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.labels import Label, RichLabel
from gm_screen.gui.widgets.timeline import PatientTable
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.portrait import Portrait
from gm_screen.services.queries import Seat
from gm_screen.text import creatures
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import Span, paragraph, say
from gm_screen.text.workings import days_count

_HISTORY = 6


class PatientPanel(SidePanel):
    def __init__(self, campaign: Campaign, actions: Actions) -> None:
        super().__init__("patient_panel", {name: actions[name] for name in ("cure", "correct", "print-one")})
        self._campaign = campaign
        self.act = self.form.get(KeyButton, "act")
        self.act.clicked.connect(actions["tend"].trigger)
        self.history = RichLabel()
        self.form.get(QVBoxLayout, "history").addWidget(self.history)

    def display(self, portrait: Portrait) -> None:
        super().display(portrait)
        self.description.setText(creatures.health_text(portrait.health))
        outlook, healers = portrait.outlook, queries.healers(self._campaign, portrait)
        need = outlook.need
        if need is not None:
            title, gain = say(need.title), say(need.gain)
            self.act.setText(f"{_(TREATMENTS[need.treatment])}…")
        elif outlook.obstacle:
            title, gain = creatures.obstacle_text(outlook), _("Only magic will mend this.")
        else:
            title, gain = _("Rest"), _("Nothing more can be done, short of magic.")
        self.form.get(Label, "need").setText(title)
        self.form.get(Label, "gain").setText(gain)
        best = (
            _("Best healer: {who}").format(who=creatures.healer_text(healers[0])) if need and healers else ""
        )
        self.form.get(Label, "healer").say(best)
        self.act.setVisible(need is not None)
        edition = portrait.rules.edition
        self.history.say(
            [Span(_("Day {n}").format(n=entry.day) + "  ", "muted"), *paragraph(entry.events, edition)]
            for entry in queries.history(self._campaign, portrait)[:_HISTORY]
        )


class RecoveryPage(TablePage):
    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk, actions, ("undo", "supplies", "short-rest", "long-rest", "travel"), ("rest",))
        self.title.setText(_("Recovery"))
        self._counts_supplies = "dress" in desk.campaign.rules.treatments
        self.left_out = set() if self._counts_supplies else {"supplies"}
        self.forecast = RichLabel("lead")
        self.forecast.setContentsMargins(12, 14, 12, 6)
        self.main.addWidget(self.forecast)
        advice = Advice(
            _("Nobody is hurt"),
            _("The wounded appear here, with what each needs and the day on which they will be well."),
            [actions["travel"]],
        )
        self._patients = PatientTable()
        self.use_table(self._patients, advice, self.main)
        self.table.doubleClicked.connect(actions["tend"].trigger)
        self.panel = PatientPanel(desk.campaign, actions)
        self.side.addWidget(self.panel)

    def rows(self) -> list[Seat]:
        return [Seat(each) for each in queries.patients(self.desk.campaign)]

    def show_selected(self, row: Seat) -> None:
        self.panel.display(row.portrait)

    def refresh(self) -> None:
        world = self.desk.campaign.world
        with_supplies = _("Day {day} · medical supplies {n}").format(day=world.day, n=world.supplies)
        self.subtitle.setText(with_supplies if self._counts_supplies else _("Day {n}").format(n=world.day))
        super().refresh()
        self._patients.set_scale(world.day, self.table.rows.rows)
        spans = self._forecast() if self.table.rows.rows else []
        self.forecast.say([spans] if spans else [])

    def _forecast(self) -> list[Span]:
        campaign = self.desk.campaign
        party = [each for each in queries.patients(campaign) if each.creature.side == PARTY]
        stuck = ", ".join(each.name for each in party if each.outlook.obstacle)
        spans = [] if party else [Span(_("The party is fit.") + " ")]
        if days := queries.days_until_fit(campaign):
            fit = (
                _("With full rest the others are fit on day {day}, in {days}.")
                if stuck
                else _("With full rest the party is fit on day {day}, in {days}.")
            )
            spans.append(Span(fit.format(day=campaign.world.day + days, days=days_count(days)) + " "))
        if stuck:
            spans.insert(0, Span(_("Not healing: {names}.").format(names=stuck) + " ", "warning"))
        if campaign.world.fight is not None:
            spans.append(Span(_("End the fight before anyone rests."), "muted"))
        return spans
