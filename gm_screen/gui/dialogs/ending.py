"""The end of a fight: what it cost, the experience, and the clearing up."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout

from gm_screen.domain.creature import PARTY
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.models.columns import chips
from gm_screen.gui.widgets.labels import ElidedLabel, Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.painting import Chips, HealthStrip
from gm_screen.gui.widgets.scroller import Scroller
from gm_screen.services import aftermath, queries
from gm_screen.text import creatures
from gm_screen.text.catalogue import _
from gm_screen.text.terms import signed
from gm_screen.text.workings import days_count


class EndDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        fight = desk.campaign.world.fight
        assert fight is not None
        heading = _("The fight ends in round {n}").format(n=fight.round)
        super().__init__(heading, _("End the fight"), 940, hint=_("The wounded are handed to Recovery."))
        self._desk = desk
        form, scroller, grid = self.add_form("ending"), Scroller(), QGridLayout()
        form.get(QVBoxLayout, "summary").addWidget(scroller)
        scroller.column.addLayout(grid)
        grid.setHorizontalSpacing(16)
        self.xp = form.get(NumberBox, "xp")
        self.xp.setFixedWidth(96)
        self.clear_dead, self.clear_living = (
            form.get(QCheckBox, each) for each in ("clear_dead", "clear_living")
        )

        everyone = [(desk.campaign.portrait(each.creature_id), each.health_at_start) for each in fight.order]
        party = [(who, before) for who, before in everyone if who.creature.side == PARTY]
        for row, (who, before) in enumerate(party):
            strip, marks, outlook = HealthStrip(), Chips(), who.outlook
            strip.display(who.health)
            marks.display(chips(queries.Seat(who)))
            change = Label(signed(who.health.now - before) if who.health.now != before else "", "strong")
            to_heal = _("{days} to heal").format(days=days_count(outlook.days)) if outlook.days else ""
            prospect = Label(creatures.obstacle_text(outlook) if outlook.obstacle else to_heal, "muted")
            for column, widget in enumerate(
                (ElidedLabel(who.name, "strong"), strip, change, marks, prospect)
            ):
                grid.addWidget(widget, row, column)
        grid.setColumnMinimumWidth(1, 200)
        grid.setColumnStretch(3, 1)
        foes = [who for who, _before in everyone if who.creature.side != PARTY]
        dead, living = ([who.name for who in foes if who.body.is_dead is fallen] for fallen in (True, False))
        for names, text, box in (
            (dead, _("Foes slain: {names}."), self.clear_dead),
            (living, _("Foes surviving: {names}."), self.clear_living),
        ):
            box.setVisible(bool(names))
            if names:
                scroller.column.addWidget(Label(text.format(names=", ".join(names)), wraps=True))
        scroller.column.addSpacing(8)

    def begin(self) -> None:
        self.xp.setFocus()

    def apply(self) -> None:
        desk, dead, living = self._desk, self.clear_dead.isChecked(), self.clear_living.isChecked()
        desk.do(
            lambda table: aftermath.conclude(table, self.xp.value or 0, clear_dead=dead, clear_living=living)
        )
        if wounded := [each for each in queries.patients(desk.campaign) if each.creature.side == PARTY]:
            desk.select(wounded[0].id)
            desk.page_wanted.emit("recovery")
