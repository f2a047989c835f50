"""Fits an encounter to the party: the verdict at each number of one of its monsters."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QRadioButton

from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.gui.context import AppContext
from gm_screen.gui.forecast.job import ForecastJob
from gm_screen.gui.forecast.view import verdict_span
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import Label, RichLabel, clear_layout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services.combat import encounters
from gm_screen.services.forecast.scenario import scenario_of, with_count
from gm_screen.text import forecast as wording
from gm_screen.text.i18n import _
from gm_screen.text.render import explain

_FIGHTS, _LAST_COUNT = 200, 20
_FIGURES = 3


def _group_name(group: EncounterGroup) -> str:
    later = _("arrives in round {n}").format(n=group.round)
    return f"{group.pattern.name} ({later})" if group.round > 1 else group.pattern.name


class FitDialog(Dialog):
    def __init__(self, app: AppContext, encounter: Encounter) -> None:
        hint = _("The verdict at each number of one monster. The rest of the encounter stays as it is.")
        super().__init__(_("Fit to the party"), _("Use this number"), 700, 620, hint)
        self._app, self._encounter = app, encounter
        self.monster, self.status = QComboBox(), Label(role="muted", wraps=True)
        self.monster.setAccessibleName(_("Monster"))
        names = map(_group_name, encounter.bands)
        set_items(self.monster, ((name, place) for place, name in enumerate(names)))
        self.counts, self._grid = QButtonGroup(self), QGridLayout()
        self.rows: list[tuple[RichLabel, list[Label]]] = []
        scroller = ScrollArea()
        pack(scroller.column, self._grid, self.status).addStretch(1)
        pack(self.content, self.monster, (scroller, 1))
        self.first_focus = self.monster
        self.run = ForecastJob(self)
        self.counts.idToggled.connect(self._offer)
        self.run.changed.connect(self._display)
        self.monster.currentIndexChanged.connect(self._begin)

    def _begin(self) -> None:
        self.run.reset(None)
        for button in self.counts.buttons():
            self.counts.removeButton(button)
        clear_layout(self._grid)
        self.rows = []
        self._offer()
        for column, heading in enumerate((_("How many"), "", *wording.headings()[:_FIGURES])):
            self._grid.addWidget(Label(heading, "small"), 0, column)
            self._grid.setColumnStretch(column, 1 if heading else 2)
        self._try_one_more()

    def _offer(self) -> None:
        self.accept_button.setEnabled(self.counts.checkedId() > 0)

    def _try_one_more(self) -> None:
        place, count = self.monster.currentData(), len(self.rows) + 1
        try:
            scenario = scenario_of(self._app.campaign.state, with_count(self._encounter, place, count))
        except Refusal as refusal:
            self.status.setText(explain(refusal))
            return
        button, verdict, figures = (
            QRadioButton(str(count)),
            RichLabel(),
            [Label() for _each in range(_FIGURES)],
        )
        self.counts.addButton(button, count)
        if count == self._encounter.bands[place].count and self.counts.checkedId() < 0:
            button.setChecked(True)
        verdict.setWordWrap(False)
        for column, widget in enumerate((button, verdict, *figures)):
            self._grid.addWidget(widget, count, column, Qt.AlignmentFlag.AlignVCenter)
        self.rows.append((verdict, figures))
        self.run.reset(replace(scenario, fights=_FIGHTS))
        self.run.start()

    def _display(self) -> None:
        forecast = self.run.forecast
        self.status.setText(_("The forecast broke off.") if self.run.was_lost else "…" * self.run.is_running)
        if forecast is None:
            return
        verdict, labels = self.rows[-1]
        verdict.display([[verdict_span(forecast)]])
        for label, (figure, _margin) in zip(labels, wording.figures(forecast), strict=False):
            label.setText(figure)
        if self.run.is_done and forecast.verdict != "hopeless" and len(self.rows) < _LAST_COUNT:
            self._try_one_more()

    def apply(self) -> None:
        if (count := self.counts.checkedId()) > 0:
            fitted = with_count(self._encounter, self.monster.currentData(), count)
            self._app.do(lambda work: encounters.prepare(work, fitted, fitted.name))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.rows:
            self._begin()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self.run.reset(None)
