"""What every page and dialog shares: the open campaign, the selected creature, and one signal of change."""

from random import Random

from PySide6.QtCore import QObject, Signal

from gm_screen.domain.phrase import Refusal
from gm_screen.domain.rolls import DiceSource, TypedDice
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign, Report
from gm_screen.services.portrait import Portrait
from gm_screen.services.preferences import Preferences
from gm_screen.services.table import Action
from gm_screen.text.sentences import explain


class Desk(QObject):
    changed = Signal()
    selection_changed = Signal()
    told = Signal(str)
    refused = Signal(str)
    dialog_wanted = Signal(object)
    page_wanted = Signal(str)

    def __init__(self, campaign: Campaign, preferences: Preferences, random: Random) -> None:
        super().__init__()
        self.campaign = campaign
        self.preferences = preferences
        self.random = random
        self.selected_id: int | None = None
        self.last_attack: dict[int, tuple[int, int]] = {}
        """For each attacker, the weapon and the target that it chose last."""
        self.card_choices: dict[int, bool] = {}
        """Those ticked or unticked on the Cards page."""
        campaign.on_change = self.changed.emit

    @property
    def selected(self) -> Portrait | None:
        if self.selected_id is None or self.selected_id not in self.campaign.world.creatures:
            return None
        return self.campaign.portrait(self.selected_id)

    def select(self, creature_id: int | None) -> None:
        if creature_id != self.selected_id:
            self.selected_id = creature_id
            self.selection_changed.emit()

    def card_holders(self) -> list[Portrait]:
        party = queries.party(self.campaign)
        return [each for each in self.campaign.portraits() if self.card_choices.get(each.id, each in party)]

    def perform(self, action: Action, dice: DiceSource | None = None) -> Report | None:
        """For an action with no dialog of its own to show a refusal in."""
        try:
            return self.campaign.perform(action, dice or TypedDice(self.random))
        except Refusal as refusal:
            self.refused.emit(explain(refusal))
            return None
