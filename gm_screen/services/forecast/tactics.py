"""Chooses what a creature does with its turn. Both sides follow the same tactics."""

from dataclasses import replace
from operator import attrgetter
from random import Random

from gm_screen.domain.creature import PARTY, Creature, State
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults, durations
from gm_screen.rules.common.harm import harm_taken
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.combat import grapples
from gm_screen.services.forecast.actions import AREA_TARGETS, AiAction, actions_of, has_slot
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
        self._creatures = [_rested(each) for each in (*living, *coming)]
        self._trial_dice = Random()
        self._scratch = SilentCopy(replace(scenario.state, fight=None), self._trial_dice)
        self._by_sheet: dict[tuple[str, str], list[tuple[float, AiAction]]] = {}
        self._by_creature: dict[tuple[int, bool], list[tuple[float, AiAction]]] = {}
        self._options: dict[object, tuple[list[AiAction], int]] = {}

    def take_turn(self, actor: Actor, friends: list[Actor], enemies: list[Actor]) -> None:
        """Cure or attack. `friends` are the living allies, and `enemies` those still standing."""
        if not ai_defaults.takes_turn(actor):
            return
        if actor.state.conditions:
            if ai_defaults.tries_to_escape(actor):
                grapples.escape(self._work, actor.creature.id)
                return
            self._work.put(actor := durations.get_up(actor, self._work.roller))
        key = actor.creature.id, bool(actor.state.form), *actor.state.uses_spent.items()
        actions, cure_slot = self._options.get(key) or self._options.setdefault(key, self._options_of(actor))
        if cure_slot:
            patient = min(friends, key=medicine.share_left)
            if medicine.share_left(patient) <= _CURE_AT:
                request = HealingRequest("spell", cure_slot)
                medicine.cure(self._work, patient.creature.id, actor.creature.id, request)
                return
        if not (enemies and actions):
            return
        if self._focused:
            enemies.sort(key=attrgetter("health"))
        else:
            self._random.shuffle(enemies)
        action = actions[min(len(enemies), AREA_TARGETS) - 1]
        action.do(self._work, actor.creature.id, [each.creature.id for each in enemies])

    def _options_of(self, actor: Actor) -> tuple[list[AiAction], int]:
        """Return the best action still usable against 1, 2… enemies, and the highest cure slot left."""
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
                self._by_sheet[kind] = self._try_out(self._scratch.memory.of(_rested(actor.creature)))
            self._by_creature[who] = self._by_sheet[kind]
        return self._by_creature[who]

    def _try_out(self, actor: Actor) -> list[tuple[float, AiAction]]:
        """Pair each action with its mean harm to one enemy, found by trying it on each in turn."""
        scratch, is_party = self._scratch, actor.creature.side == PARTY
        actions = list(actions_of(actor, scratch.roller))
        enemies = [scratch.memory.of(each) for each in self._creatures if (each.side == PARTY) != is_party]
        if len(actions) == 1:
            return [(1, actions[0])]
        # By sheet, so that the order of the roster favours neither side.
        enemies.sort(key=lambda each: repr(each.sheet))
        weighed: list[tuple[float, AiAction]] = []
        for action in actions:
            harm = 0
            for trial in range(_TRIALS):
                # Every action meets the same luck, so that few trials tell them apart.
                self._trial_dice.seed(trial)
                target = enemies[trial % len(enemies)]
                scratch.put(actor, target)
                action.do(scratch, actor.creature.id, [target.creature.id])
                harm += harm_taken(target, scratch.actor(target.creature.id))
            # The half counts for harm too rare to have shown.
            weighed.append(((harm + 0.5) / _TRIALS, action))
        return weighed
