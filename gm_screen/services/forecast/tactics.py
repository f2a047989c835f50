"""What a creature does with its turn. Both sides follow the same tactics."""

from dataclasses import replace
from operator import attrgetter
from random import Random

from gm_screen.domain.creature import PARTY, Creature, State
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults
from gm_screen.rules.common.harm import harm_taken
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.forecast.actions import AREA_TARGETS, AiAction, deeds_of, has_slot
from gm_screen.services.forecast.scenario import FOCUSED, Scenario
from gm_screen.services.forecast.silent import SilentCopy
from gm_screen.services.recovery import medicine

_TRIALS = 20
_CURE_AT = 1 / 3


def _rested(creature: Creature) -> Creature:
    return replace(creature, state=State(form=creature.state.form))


def _best(weighed: list[tuple[float, AiAction]], enemies: int) -> AiAction:
    return max(weighed, key=lambda each: each[0] * min(each[1].reach, enemies))[1]


class Tactics:
    def __init__(self, scenario: Scenario, work: SilentCopy, random: Random) -> None:
        self._work, self._random, self._focused = work, random, scenario.targeting == FOCUSED
        work.reset()
        coming = (replace(group.pattern, id=-place) for place, group in enumerate(scenario.bands, 1))
        living = (actor.creature for actor in work.actors.values() if not actor.is_dead)
        self._cast = [_rested(each) for each in (*living, *coming)]
        self._check_dice = Random()
        self._yard = SilentCopy(replace(scenario.state, fight=None), self._check_dice)
        self._by_sheet: dict[tuple[str, str], list[tuple[float, AiAction]]] = {}
        self._by_creature: dict[tuple[int, bool], list[tuple[float, AiAction]]] = {}
        self._means: dict[object, tuple[list[AiAction], int]] = {}

    def take_turn(self, actor: Actor, friends: list[Actor], enemies: list[Actor]) -> None:
        """`friends` are the living of its side, and `enemies` those still standing."""
        if not ai_defaults.takes_turn(actor):
            return
        stock = actor.creature.id, bool(actor.state.form), *actor.state.uses_spent.items()
        deeds, cure_slot = self._means.get(stock) or self._means.setdefault(stock, self._means_of(actor))
        if cure_slot:
            patient = min(friends, key=medicine.share_left)
            if medicine.share_left(patient) <= _CURE_AT:
                medicine.cure(
                    self._work, patient.creature.id, actor.creature.id, HealingRequest("spell", cure_slot)
                )
                return
        if not (enemies and deeds):
            return
        if self._focused:
            enemies.sort(key=attrgetter("health"))
        else:
            self._random.shuffle(enemies)
        deed = deeds[min(len(enemies), AREA_TARGETS) - 1]
        deed.do(self._work, actor.creature.id, [each.creature.id for each in enemies])

    def _means_of(self, actor: Actor) -> tuple[list[AiAction], int]:
        """With the uses that it has left: its best deed against 1, 2… enemies, and its highest cure slot."""
        roller = self._work.roller
        slots = self._work.rules.cure_slots if ai_defaults.casts_cures(actor) else ()
        cure_slot = next((each for each in reversed(slots) if has_slot(actor, each, roller)), 0)
        ready = [each for each in self._weighed(actor) if each[1].is_ready(actor, roller)]
        return [_best(ready, enemies) for enemies in range(1, AREA_TARGETS + 1) if ready], cure_slot

    def _weighed(self, actor: Actor) -> list[tuple[float, AiAction]]:
        who = actor.creature.id, bool(actor.state.form)
        if who not in self._by_creature:
            kind = actor.creature.side, repr(actor.sheet)
            if kind not in self._by_sheet:
                self._by_sheet[kind] = self._try_out(self._yard.memory.of(_rested(actor.creature)))
            self._by_creature[who] = self._by_sheet[kind]
        return self._by_creature[who]

    def _try_out(self, actor: Actor) -> list[tuple[float, AiAction]]:
        """Each deed with the harm that it does to one enemy, found by doing it to each in turn."""
        yard, is_party = self._yard, actor.creature.side == PARTY
        deeds = list(deeds_of(actor, yard.roller))
        enemies = [yard.memory.of(each) for each in self._cast if (each.side == PARTY) != is_party]
        if len(deeds) == 1:
            return [(1, deeds[0])]
        # By sheet, so that the order of the roster favours neither side.
        enemies.sort(key=lambda each: repr(each.sheet))
        weighed: list[tuple[float, AiAction]] = []
        for deed in deeds:
            harm = 0
            for check in range(_TRIALS):
                # Every deed meets the same luck, so that few trials tell them apart.
                self._check_dice.seed(check)
                target = enemies[check % len(enemies)]
                yard.put(actor, target)
                deed.do(yard, actor.creature.id, [target.creature.id])
                harm += harm_taken(target, yard.actor(target.creature.id))
            # The half counts for harm too rare to have shown.
            weighed.append(((harm + 0.5) / _TRIALS, deed))
        return weighed
