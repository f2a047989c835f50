"""The forecasts that the Recovery page shows, worked out between events."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Signal

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import prognosis
from gm_screen.services.recovery.prognosis import Lane, Likely, Prognosis


class Outlook(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.likely: dict[int | None, Likely] = {}
        """The days until well: by patient, and under None for the whole party."""
        self.prognoses: dict[int, Prognosis] = {}
        self._state: CampaignState | None = None
        self._work = IdleWork(self)

    def follow(self, state: CampaignState, patients: Sequence[CreatureView]) -> None:
        if state is not self._state:
            self._state, self.likely, self.prognoses = state, {}, {}
            self._work.start(self._forecast(state, [each.id for each in patients]))

    def _forecast(self, state: CampaignState, ids: list[int]) -> Iterator[None]:
        for creature_id in ids:
            found = yield from prognosis.forecasting(state, creature_id)
            if found.lanes:
                self.prognoses[creature_id] = found
                self.changed.emit()
        self.likely = yield from prognosis.forecasting_party(state)
        self.changed.emit()

    def lanes(self, patient: CreatureView) -> tuple[Lane, ...]:
        """The patient's lanes. They have no dates until its prognosis is there."""
        found = self.prognoses.get(patient.id)
        return found.lanes if found else tuple(prognosis.lanes_of(patient.creature.state))

    def well(self, creature_id: int) -> Likely | None:
        found = self.prognoses.get(creature_id)
        return self.likely.get(creature_id) or (found.well if found else None)
