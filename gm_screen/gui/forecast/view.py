"""A forecast as it comes in: in brief, or with who is at risk and, on request, the details."""

from collections.abc import Callable, Iterable
from itertools import chain
from textwrap import shorten

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.gui.forecast.chart import ForecastChart
from gm_screen.gui.forecast.job import WORKER, ForecastJob
from gm_screen.gui.widgets.buttons import ENTER_KEYS, KeyButton
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import ElidedLabel, Label, RichLabel, clear_layout
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.scroll_area import ScrollArea
from gm_screen.services.forecast.scenario import MOST_SEED, Scenario
from gm_screen.services.forecast.statistics import Forecast
from gm_screen.text import forecast as wording
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, explain

_TONES = {"easy": "relief", "risky": "warning", "stalemate": "warning"}
_BRIEF = 140
"""The characters that the summary has room for."""
_LASTING_COLUMN = 3


def verdict_span(forecast: Forecast) -> Span:
    return Span(wording.verdict(forecast), _TONES.get(forecast.verdict, "harm"), strong=True)


def _fill(labels: Iterable[Iterable[Label]], texts: Iterable[Iterable[str]]) -> None:
    for label, text in zip(chain(*labels), chain(*texts), strict=True):
        label.setText(text)


class ForecastSummary(QWidget):
    """Shows a forecast in brief, and runs it only while on screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Forecast"))
        self.run = ForecastJob(self)
        self._obstacle = ""
        self.verdict, self.status = RichLabel("title"), Label(role="muted", wraps=True)
        self.verdict.setWordWrap(False)
        self.chart, self.aftermath, self.unplayed = ForecastChart(), Label(wraps=True), RichLabel()
        self.head = pack(QHBoxLayout(), gap=10)
        self.head.addWidget(self.verdict, 0, Qt.AlignmentFlag.AlignVCenter)
        self.head.addWidget(self.status, 1)
        self.column = QVBoxLayout(self)
        pack(self.column, self.head, self.chart, self.aftermath, self.unplayed, margins=(0, 0, 0, 0))
        self.run.changed.connect(self._display)

    def set_scenario(self, scenario_of: Callable[[], Scenario]) -> None:
        """Forecast a scenario.

        A refusal is shown in place of the figures. An unchanged scenario keeps its figures.
        """
        try:
            scenario, self._obstacle = self._as_chosen(scenario_of()), ""
        except Refusal as refusal:
            self._obstacle = explain(refusal)
            self.run.reset(None)
            return
        if scenario != self.run.scenario:
            self.run.reset(scenario)
            if self.isVisible():
                self.run.start()

    def _as_chosen(self, scenario: Scenario) -> Scenario:
        return scenario

    def _progress_text(self) -> str:
        run = self.run
        if run.scenario is None:
            return self._obstacle
        if run.was_lost:
            return _("The forecast broke off.")
        played = run.forecast.fights if run.forecast else 0
        if run.is_done:
            return wording.fights_played(played)
        return (_("Fights so far: {n}") if run.is_running else _("Cancelled at {n}")).format(n=played)

    def _display(self) -> None:
        forecast, scenario = self.run.forecast, self.run.scenario
        self.status.setText(self._progress_text())
        self.verdict.display([[verdict_span(forecast) if forecast else Span(_("Forecast"), "muted")]])
        self.chart.display(wording.endings(forecast) if forecast else ())
        self.aftermath.setText(wording.aftermath(forecast) if forecast else "")
        left_out = wording.unplayed(forecast, wording.edition_of(scenario)) if forecast and scenario else []
        self.unplayed.display(self._unplayed_paragraphs(left_out) if left_out else [])

    def _unplayed_paragraphs(self, left_out: list[tuple[str, str]]) -> list[list[Span]]:
        text = shorten(
            "; ".join(f"{name}: {features}" for name, features in left_out), _BRIEF, placeholder="…"
        )
        return [[Span(_("Not played, or only in part"), "manual"), Span(f" {text}", "muted")]]

    def showEvent(self, event: QShowEvent) -> None:
        WORKER.warm_up()
        if not (event.spontaneous() or self.run.is_done):
            self.run.start()

    def hideEvent(self, event: QHideEvent) -> None:
        # A window that is only minimised goes on.
        if not event.spontaneous():
            self.run.stop()


class _SeedBox(QSpinBox):
    def event(self, event: QEvent) -> bool:
        """Make Enter end the typing, and neither start the encounter nor close the dialog."""
        if isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self.interpretText()
            event.accept()
            return True
        return super().event(event)


class ForecastView(ForecastSummary):
    def __init__(self) -> None:
        super().__init__()
        self.button = KeyButton(_("Cancel"))
        self.button.clicked.connect(self._cancel_or_run)
        self.head.addWidget(self.button)
        # The page is not to jump as the button goes.
        self.head.addStrut(self.button.sizeHint().height())
        self.risks: list[list[Label]] = []
        self._risk_grid = QGridLayout()
        self._risk_grid.setContentsMargins(0, 6, 0, 8)
        self._risk_grid.setHorizontalSpacing(16)
        self.details, self.details_button = self._details(), KeyButton(_("Details"))
        self.details_button.setCheckable(True)
        self.details_button.toggled.connect(self.details.setVisible)
        self.buttons = pack(QHBoxLayout(), self.details_button)
        self.buttons.addStretch()
        scroller = ScrollArea(_("Risks and tactics"))
        pack(scroller.column, self._risk_grid, self.unplayed, self.buttons, self.details).addStretch(1)
        pack(self.column, (scroller, 1))
        self.details.hide()

    def _details(self) -> QWidget:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        self.figures = [(Label(role="figure"), Label(role="small")) for _heading in wording.headings()]
        for place, heading in enumerate(wording.headings()):
            for row, label in enumerate((Label(heading, "small"), *self.figures[place])):
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)
        self.targets, self.seed = QComboBox(), _SeedBox(maximum=MOST_SEED, value=1)
        set_items(self.targets, ((_(text), name) for name, text in wording.TARGETS.items()))
        choices = QHBoxLayout()
        for name, control in ((_("Choice of targets"), self.targets), (_("Seed"), self.seed)):
            control.setAccessibleName(name)
            pack(choices, Label(name), control).addSpacing(8)
        choices.addStretch()
        self.targets.currentIndexChanged.connect(self._choose)
        self.seed.valueChanged.connect(self._choose)
        details, assumptions = QWidget(), RichLabel()
        pack(QVBoxLayout(details), grid, choices, assumptions, margins=(0, 6, 0, 0))
        assumptions.display(
            [Span(f"{lead}. ", strong=True), Span(text, "muted")] for lead, text in wording.assumptions()
        )
        return details

    def _unplayed_paragraphs(self, left_out: list[tuple[str, str]]) -> list[list[Span]]:
        rows = ([Span(f"{name}: ", strong=True), Span(features, "muted")] for name, features in left_out)
        return [[Span(_("Not played, or only in part"), "manual")], *rows]

    def _as_chosen(self, scenario: Scenario) -> Scenario:
        return replace(scenario, targeting=self.targets.currentData(), seed=self.seed.value())

    def _choose(self) -> None:
        if scenario := self.run.scenario:
            self.set_scenario(lambda: scenario)

    def _cancel_or_run(self) -> None:
        if self.run.is_running:
            self.run.stop()
        else:
            self.run.start()

    def _display(self) -> None:
        super()._display()
        run, forecast = self.run, self.run.forecast
        self.button.setVisible(run.scenario is not None and not run.is_done)
        self.button.setText(_("Cancel") if run.is_running else _("Run again"))
        _fill(self.figures, wording.figures(forecast) if forecast else [("—", "")] * len(self.figures))
        if forecast and run.scenario:
            risks = wording.risks(forecast, wording.edition_of(run.scenario))
            self._list_risks([("", *wording.risk_headings()), *risks])
            for row in self.risks:
                row[_LASTING_COLUMN].setVisible(bool(forecast.with_lasting))
        elif run.scenario is None:
            self._list_risks([])
        else:
            # The rows stay, so that the text beneath does not jump while the first figures are awaited.
            for label in (label for row in self.risks[1:] for label in row[1:]):
                label.setText("")

    def _list_risks(self, rows: list[tuple[str, ...]]) -> None:
        if len(rows) != len(self.risks):
            clear_layout(self._risk_grid)
            self.risks = []
            for place in range(len(rows)):
                role = "" if place else "small"
                chances = (Label(role=role) for _heading in wording.risk_headings()[:-1])
                self.risks.append([ElidedLabel(role="strong"), *chances, ElidedLabel(role=role)])
                for column, label in enumerate(self.risks[-1]):
                    self._risk_grid.addWidget(label, place, column)
            self._risk_grid.setColumnStretch(0, 1)
            self._risk_grid.setColumnStretch(len(wording.risk_headings()), 2)
        _fill(self.risks, rows)
