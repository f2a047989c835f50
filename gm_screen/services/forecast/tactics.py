"""What a creature does with its turn. Both sides follow the same tactics."""

from dataclasses import replace
from operator import attrgetter
from random import Random

from gm_screen.domain.creature import PARTY, Creature, State
from gm_screen.rules import effects, repertoire
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Remedy
from gm_screen.services import medicine
from gm_screen.services.forecast.deeds import AREA_TARGETS, Deed, deeds_of, has_slot
from gm_screen.services.forecast.quiet import QuietTable
from gm_screen.services.forecast.scenario import FOCUSED, Scenario

_TRIALS = 20
_CURE_AT = 1 / 3


def _rested(creature: Creature) -> Creature:
    return replace(creature, state=State(form=creature.state.form))


def _best(weighed: list[tuple[float, Deed]], enemies: int) -> Deed:
    return max(weighed, key=lambda each: each[0] * min(each[1].reach, enemies))[1]


class Tactics:
    def __init__(self, scenario: Scenario, table: QuietTable, random: Random) -> None:
        self._table, self._random, self._focused = table, random, scenario.targeting == FOCUSED
        table.lay_again()
        coming = (replace(band.pattern, id=-place) for place, band in enumerate(scenario.bands, 1))
        living = (body.creature for body in table.bodies.values() if not body.is_dead)
        self._cast = [_rested(each) for each in (*living, *coming)]
        self._trial_dice = Random()
        self._yard = QuietTable(replace(scenario.world, fight=None), self._trial_dice)
        self._by_sheet: dict[tuple[str, str], list[tuple[float, Deed]]] = {}
        self._by_creature: dict[tuple[int, bool], list[tuple[float, Deed]]] = {}
        self._means: dict[object, tuple[list[Deed], int]] = {}

    def take_turn(self, body: Body, friends: list[Body], enemies: list[Body]) -> None:
        """`friends` are the living of its side, and `enemies` those still standing."""
        if not repertoire.takes_turn(body):
            return
        stock = body.creature.id, bool(body.state.form), *body.state.uses_spent.items()
        deeds, cure_slot = self._means.get(stock) or self._means.setdefault(stock, self._means_of(body))
        if cure_slot:
            patient = min(friends, key=medicine.share_left)
            if medicine.share_left(patient) <= _CURE_AT:
                medicine.cure(self._table, patient.creature.id, body.creature.id, Remedy("spell", cure_slot))
                return
        if not (enemies and deeds):
            return
        if self._focused:
            enemies.sort(key=attrgetter("health"))
        else:
            self._random.shuffle(enemies)
        deed = deeds[min(len(enemies), AREA_TARGETS) - 1]
        deed.do(self._table, body.creature.id, [each.creature.id for each in enemies])

    def _means_of(self, body: Body) -> tuple[list[Deed], int]:
        """With the uses that it has left: its best deed against 1, 2… enemies, and its highest cure slot."""
        play = self._table.play
        slots = self._table.rules.cure_slots if repertoire.casts_cures(body) else ()
        cure_slot = next((each for each in reversed(slots) if has_slot(body, each, play)), 0)
        ready = [each for each in self._weighed(body) if each[1].is_ready(body, play)]
        return [_best(ready, enemies) for enemies in range(1, AREA_TARGETS + 1) if ready], cure_slot

    def _weighed(self, body: Body) -> list[tuple[float, Deed]]:
        who = body.creature.id, bool(body.state.form)
        if who not in self._by_creature:
            kind = body.creature.side, repr(body.sheet)
            if kind not in self._by_sheet:
                self._by_sheet[kind] = self._try_out(self._yard.memory.of(_rested(body.creature)))
            self._by_creature[who] = self._by_sheet[kind]
        return self._by_creature[who]

    def _try_out(self, actor: Body) -> list[tuple[float, Deed]]:
        """Each deed with the harm that it does to one enemy, found by doing it to each in turn."""
        yard, is_party = self._yard, actor.creature.side == PARTY
        deeds = list(deeds_of(actor, yard.play))
        enemies = [yard.memory.of(each) for each in self._cast if (each.side == PARTY) != is_party]
        if len(deeds) == 1:
            return [(1, deeds[0])]
        # By sheet, so that the order of the roster favours neither side.
        enemies.sort(key=lambda each: repr(each.sheet))
        weighed: list[tuple[float, Deed]] = []
        for deed in deeds:
            harm = 0
            for trial in range(_TRIALS):
                # Every deed meets the same luck, so that few trials tell them apart.
                self._trial_dice.seed(trial)
                target = enemies[trial % len(enemies)]
                yard.put(actor, target)
                deed.do(yard, actor.creature.id, [target.creature.id])
                harm += effects.harm_taken(target, yard.body(target.creature.id))
            # The half counts for harm too rare to have shown.
            weighed.append(((harm + 0.5) / _TRIALS, deed))
        return weighed
