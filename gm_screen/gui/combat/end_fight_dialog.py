"""The end of a fight: what it cost, the experience, and the clearing up."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout

from gm_screen.domain.creature import PARTY
from gm_screen.gui.context import AppContext
from gm_screen.gui.itemviews.columns import chips
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.health_bar import Chips, HealthStrip
from gm_screen.gui.widgets.labels import ElidedLabel, Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services import queries
from gm_screen.services.combat import awards, fights
from gm_screen.text import creatures
from gm_screen.text.awards import award_text
from gm_screen.text.breakdowns import days_count
from gm_screen.text.i18n import _
from gm_screen.text.numbers import signed


class EndFightDialog(Dialog):
    def __init__(self, app: AppContext) -> None:
        fight = app.campaign.state.fight
        assert fight is not None
        heading = _("The fight ends in round {n}").format(n=fight.round)
        super().__init__(heading, _("End the fight"), 940, hint=_("The wounded are handed to Recovery."))
        self._app = app
        form, scroller, grid = self.add_form("end_fight_dialog"), ScrollArea(), QGridLayout()
        form.get(QVBoxLayout, "summary").addWidget(scroller)
        scroller.column.addLayout(grid)
        grid.setHorizontalSpacing(16)
        self.xp = form.get(NumberBox, "xp")
        self.xp.setFixedWidth(96)
        self.clear_dead, self.clear_living = (
            form.get(QCheckBox, each) for each in ("clear_dead", "clear_living")
        )

        everyone = [(app.campaign.view(each.creature_id), each.health_at_start) for each in fight.order]
        party = [(who, before) for who, before in everyone if who.creature.side == PARTY]
        for row, (who, before) in enumerate(party):
            strip, marks, recovery_estimate = HealthStrip(), Chips(), who.recovery_estimate
            strip.display(who.health)
            marks.display(chips(queries.CreatureListRow(who)))
            change = Label(signed(who.health.now - before) if who.health.now != before else "", "strong")
            to_heal = (
                _("{days} to heal").format(days=days_count(recovery_estimate.days))
                if recovery_estimate.days
                else ""
            )
            prospect = Label(
                creatures.obstacle_text(recovery_estimate) if recovery_estimate.obstacle else to_heal, "muted"
            )
            for column, widget in enumerate(
                (ElidedLabel(who.name, "strong"), strip, change, marks, prospect)
            ):
                grid.addWidget(widget, row, column)
        grid.setColumnMinimumWidth(1, 200)
        grid.setColumnStretch(3, 1)
        foes = [who for who, _before in everyone if who.creature.side != PARTY]
        dead, living = ([who.name for who in foes if who.actor.is_dead is fallen] for fallen in (True, False))
        for names, text, box in (
            (dead, _("Foes slain: {names}."), self.clear_dead),
            (living, _("Foes surviving: {names}."), self.clear_living),
        ):
            box.setVisible(bool(names))
            if names:
                scroller.column.addWidget(Label(text.format(names=", ".join(names)), wraps=True))
        scroller.column.addSpacing(8)
        award, self.suggested = awards.of_fight(app.campaign), form.get(KeyButton, "suggested")
        self.suggested.setVisible(bool(award and award.each))
        if award:
            scroller.column.addWidget(Label(award_text(award), "muted", wraps=True))
            self.suggested.setText(_("Use {n}").format(n=award.each))
            self.suggested.clicked.connect(lambda: self._use(award.each))

    def _use(self, xp: int) -> None:
        self.xp.setText(str(xp))
        self.xp.setFocus()

    def begin(self) -> None:
        self.xp.setFocus()

    def apply(self) -> None:
        app, dead, living = self._app, self.clear_dead.isChecked(), self.clear_living.isChecked()
        app.do(lambda work: fights.conclude(work, self.xp.value or 0, clear_dead=dead, clear_living=living))
        if wounded := [each for each in queries.patients(app.campaign) if each.creature.side == PARTY]:
            app.select(wounded[0].id)
            app.page_wanted.emit("recovery")
