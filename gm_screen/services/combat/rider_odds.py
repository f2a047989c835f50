"""The chance of each rider of an attack, found by playing the rider after every loss that a hit can deal."""

from collections.abc import Generator, Hashable
from contextlib import suppress
from functools import partial

from msgspec import Struct

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.features.model import Feature, SaveStep, Trigger
from gm_screen.domain.rolls import Answer, DiceSource, Roll, RollKind, RollPending
from gm_screen.rules.common.attacks import WITHSTOOD
from gm_screen.rules.features.active import HeldFeature
from gm_screen.rules.features.situation import Situation
from gm_screen.rules.odds import distributions
from gm_screen.rules.odds.attack import AttackChances
from gm_screen.rules.odds.distributions import Odds
from gm_screen.services.campaign import Campaign
from gm_screen.services.features import triggers
from gm_screen.services.working_copy import WorkingCopy

_SAVES = {"saves": False, "fails-save": True}
_RESISTED = {"is-immune-to", "is-unaffected", "is-safe-today", *WITHSTOOD.values()}
_ANNOUNCED = {"feature-fires", "uses-left"}
_PLAYS_IN_A_SLICE = 12


class RiderChance(Struct, frozen=True):
    feature: Feature
    chance: float
    """Per attack made: that it fires, and that its first save fails or its contest is won."""


class _Trial:
    """One play of a rider, as far as the verdict of its first save or contest."""

    def __init__(self, state: CampaignState, dice: DiceSource | None) -> None:
        self._dice, self.work = dice, WorkingCopy(state, self)
        self.deciding: list[Hashable] = []

    def answer(self, roll: Roll) -> Answer:
        if roll.kind in (RollKind.CHOICE, RollKind.SWITCH):
            return Answer(next(iter(distributions.of_roll(roll))))
        if any(step.verdict for step in self.work.roller.steps):
            raise RollPending(roll)
        if roll.kind is RollKind.CHECK or roll.name == "boon":
            self.deciding.append((roll.name, roll.dice, roll.bonus, roll.edge.sign, repr(roll.note)))
            if self._dice:
                return self._dice.answer(roll)
        return Answer(roll.bounds[0])

    def takes_hold(self, attacker_id: int, rider: HeldFeature, hit: Situation) -> bool:
        assert hit.other is not None
        self.work.put(hit.other)
        with suppress(RollPending):
            triggers.play(self.work, attacker_id, rider, hit, in_entry=True)
        self.work.end_entry()
        codes = [event.code for entry in self.work.entries for event in entry.events]
        if any(isinstance(each, SaveStep) for each in rider.feature.steps):
            return next((_SAVES[each] for each in codes if each in _SAVES), False)
        return bool(set(codes) - _ANNOUNCED) and _RESISTED.isdisjoint(codes)


def _played(
    state: CampaignState, attacker_id: int, rider: HeldFeature, hit: Situation, dice: DiceSource
) -> bool:
    return _Trial(state, dice).takes_hold(attacker_id, rider, hit)


def in_slices(
    campaign: Campaign, attacker_id: int, attack: AttackChances, odds: Odds
) -> Generator[None, None, list[RiderChance]]:
    """Work out the riders that are switched on, pausing often so that a dialog can take keys meanwhile."""
    state, plain = campaign.state, attack.after_hit(0, critical=False)
    riders = triggers.listening(campaign.view(attacker_id).actor, Trigger.HIT, plain)
    found = []
    for rider in (each for each in riders if each.feature.steps and plain.is_on(each.feature)):
        # Losses after which the same rolls are asked for share one enumeration.
        known: dict[Hashable, float] = {}
        chance = 0.0
        for (loss, critical), share in odds.landed.items():
            hit, probe = attack.after_hit(loss, critical=critical), _Trial(state, None)
            case = (probe.takes_hold(attacker_id, rider, hit), *probe.deciding)
            if case not in known:
                known[case] = 0.0
                ways = distributions.ways(partial(_played, state, attacker_id, rider, hit))
                for count, (holds, its) in enumerate(ways, 1):
                    known[case] += holds * its
                    if not count % _PLAYS_IN_A_SLICE:
                        yield
            chance += share * known[case]
            yield
        found.append(RiderChance(rider.feature, min(1.0, chance)))
    return found


def of_riders(campaign: Campaign, attacker_id: int, attack: AttackChances, odds: Odds) -> list[RiderChance]:
    slices = in_slices(campaign, attacker_id, attack, odds)
    while True:
        try:
            next(slices)
        except StopIteration as end:
            found: list[RiderChance] = end.value
            return found
