"""The forecast of the fight as it stands, or with no fight, of everyone present by side."""

from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.widgets.forecast_view import ForecastView
from gm_screen.services.forecast.scenario import Scenario, scenario_of
from gm_screen.text.catalogue import _


class ForecastDialog(Dialog):
    def __init__(self, desk: Desk, asked: Scenario | None = None) -> None:
        """`asked` is what a typed command wants instead."""
        world = asked.world if asked else desk.campaign.world
        if asked and asked.encounter:
            hint = asked.encounter.name
        elif world.fight:
            hint = _("The fight as it stands, from the turn now under way.")
        else:
            hint = _("Everyone present, by side.")
        super().__init__(_("Forecast"), _("Close"), 720, 660, hint)
        self.cancel_button.hide()
        self.view = ForecastView()
        self.body.addWidget(self.view, 1)
        if asked:
            self.view.targets.setCurrentIndex(self.view.targets.findData(asked.targeting))
            self.view.seed.setValue(asked.seed)
        self.view.foresee(lambda: asked or scenario_of(world))
