"""The Combat page: the order of the fight, the log and the command bar."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from gm_screen.gui.desk import Desk
from gm_screen.gui.forms import Form
from gm_screen.gui.models.columns import order_columns
from gm_screen.gui.panels.creature import CreaturePanel
from gm_screen.gui.panels.page import Actions, Advice, TablePage
from gm_screen.gui.widgets.command_bar import CommandBar
from gm_screen.gui.widgets.creature_table import CreatureTable
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.log_view import LogView
from gm_screen.services import queries
from gm_screen.services.queries import Seat
from gm_screen.text.catalogue import _


class CombatPage(TablePage):
    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk, actions, ("undo", "add", "end", "attack"), ("fight", "next"))
        rules, host = desk.campaign.rules, QWidget()
        self.main.addWidget(host)
        form = Form("combat", host)
        advice = Advice(
            _("Nobody is here yet"),
            _("Import your party from a spreadsheet, or create them one by one. Then add their foes."),
            [actions["import"], actions["create"]],
        )
        self.use_table(
            CreatureTable(_("Order of the fight"), order_columns(rules)),
            advice,
            form.get(QVBoxLayout, "order"),
        )
        self.table.opened.connect(actions["edit"].trigger)
        self.panel = CreaturePanel(
            rules, {name: actions[name] for name in ("hurt", "heal", "condition", "stabilise", "correct")}
        )
        self.side.addWidget(self.panel)
        self._active_id: int | None = None

        self.log = LogView(desk.campaign)
        form.get(QVBoxLayout, "log").addWidget(self.log)
        self.command_bar = CommandBar(
            desk, actions["command"].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        )
        form.get(QVBoxLayout, "command").addWidget(self.command_bar)
        self.failure = form.get(Label, "failure")
        self.failure.hide()
        self.command_bar.failed.connect(self.failure.say)
        self.command_bar.replied.connect(self.log.refresh)
        self.command_bar.left.connect(self.take_focus)
        splitter = form.get(QSplitter, "splitter")
        splitter.setSizes([450, 240])
        splitter.setStretchFactor(0, 2)
        splitter.setStretchFactor(1, 1)

    def rows(self) -> list[Seat]:
        campaign = self.desk.campaign
        return queries.order(campaign) or [Seat(each) for each in queries.present(campaign)]

    def show_selected(self, row: Seat | None) -> None:
        if row is not None:
            self.panel.display(row.portrait)
            self.panel.buttons["stabilise"].setVisible(row.portrait.body.is_failing)

    def refresh(self) -> None:
        world = self.desk.campaign.world
        fight, day = world.fight, _("Day {n}").format(n=world.day)
        self.title.setText(fight.name if fight and fight.name else _("Combat"))
        state = _("Round {n}").format(n=fight.round) if fight else _("No fight under way")
        self.subtitle.setText(f"{state} · {day}")
        for name, shown in (
            ("fight", fight is None),
            ("end", fight is not None),
            ("next", fight is not None),
        ):
            self.buttons[name].setVisible(shown)
        self.table.setColumnHidden(0, fight is None)
        active_id = fight.active_id if fight else None
        if self.desk.selected_id is None and active_id is not None:
            opponent = queries.likely_opponent(self.desk.campaign, self.desk.campaign.portrait(active_id))
            self.desk.selected_id = opponent.id if opponent else None
        super().refresh()
        if active_id != self._active_id and (place := self.table.rows.place_of(active_id)) is not None:
            self.table.scrollTo(self.table.rows.index(place, 1))
        self._active_id = active_id
        self.log.refresh()
