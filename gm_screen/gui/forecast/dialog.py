"""The forecast of the fight as it stands, or with no fight, of everyone present by side."""

from gm_screen.gui.context import AppContext
from gm_screen.gui.forecast.view import ForecastView
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.services.forecast.scenario import Scenario, scenario_of
from gm_screen.text.i18n import _


class ForecastDialog(Dialog):
    def __init__(self, app: AppContext, asked: Scenario | None = None) -> None:
        """`asked` is what a typed command wants instead."""
        state = asked.state if asked else app.campaign.state
        if asked and asked.encounter:
            hint = asked.encounter.name
        elif state.fight:
            hint = _("The fight as it stands, from the turn now under way.")
        else:
            hint = _("Everyone present, by side.")
        super().__init__(_("Forecast"), _("Close"), 720, 660, hint)
        self.cancel_button.hide()
        self.view = ForecastView()
        self.content.addWidget(self.view, 1)
        if asked:
            self.view.targets.setCurrentIndex(self.view.targets.findData(asked.targeting))
            self.view.seed.setValue(asked.seed)
        self.view.set_scenario(lambda: asked or scenario_of(state))
