"""Chooses what a creature does with its turn. Both sides follow the same tactics."""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import NamedTuple

from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.features.model import Activation, Targets, Trigger, slug
from gm_screen.domain.messages import Refusal
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults, durations
from gm_screen.rules.features.situation import Situation, holds
from gm_screen.services.combat import grapples
from gm_screen.services.forecast import reach
from gm_screen.services.forecast.actions import AiAction, Aim, Cast, UseWeapon
from gm_screen.services.forecast.silent import SilentCopy
from gm_screen.services.forecast.trials import Kind, Trials
from gm_screen.services.recovery.medicine import share_left

_CURE_AT = 1 / 3
_THRIFT = 0.98
"""For each level of its slot, an action must be a little better to be chosen."""
_PARTS = (Activation.FREE, Activation.BONUS, Activation.ACTION, Activation.LEGENDARY)
_FREE, _BONUS, _ACTION, _LEGENDARY, _SURGE = range(len(_PARTS) + 1)
_health, _id, _reach = attrgetter("health"), attrgetter("creature.id"), attrgetter("reach")


class Sides(NamedTuple):
    """The fight as one side sees it, by id."""

    friends: list[int]
    standing: list[int]
    """The friends who are up."""
    enemies: list[int]
    """The enemies who are up."""


Plan = tuple[float, list[Actor]]
"""An action's worth, and its targets."""


def _bears(actor: Actor, name: str) -> bool:
    return any(each.origin == name for each in actor.state.conditions)


class Tactics:
    def __init__(
        self, work: SilentCopy, random: Random, trials: Trials, witness: reach.Witness, *, focused: bool
    ) -> None:
        self._work, self._random, self._trials = work, random, trials
        self._witness, self._focused = witness, focused
        self._weapons: dict[object, AiAction | None] = {}

    def _kind(self, actor: Actor) -> Kind:
        return actor.memoized(self._trials.kind_of)

    def _ready(self, actor: Actor) -> list[tuple[AiAction, ...]] | None:
        """What a creature can pay for, by `_PARTS` and then its surges; None if it loses its turn."""
        if not ai_defaults.takes_turn(actor):
            return None
        kind = self._trials.kind_of(actor)
        given = (each.feature for each in actor.triggered(Trigger.USE) if each.condition)
        found = [
            action
            for action in (
                *kind.actions,
                *(cast for each in given for cast in self._trials.granted(kind, each)),
            )
            if not (isinstance(action, Cast) and action.feature.concentration and actor.has(CONCENTRATING))
            and action.is_ready(actor, self._work.rules)
        ]
        surges = tuple(each for each in found if slug(each.name) in ai_defaults.GIVES_AN_ACTION)
        usual = [each for each in found if each not in surges]
        return [*(tuple(each for each in usual if each.activation is part) for part in _PARTS), surges]

    def take_turn(self, actor: Actor, sides: Sides) -> None:
        """Take what is free, a bonus action and an action."""
        work, actor_id = self._work, actor.creature.id
        if (ready := actor.memoized(self._ready)) is None:
            return
        if actor.state.conditions:
            if ai_defaults.tries_to_escape(actor):
                grapples.escape(work, actor_id)
                reach.settle(work, self._random, self._witness, actor)
                return
            work.put(actor := durations.get_up(actor, work.roller))
            ready = actor.memoized(self._ready) or ready
        for place in (_FREE, _BONUS):
            if ready[place] and self._act(actor, ready[place], sides):
                actor = work.actor(actor_id)
                if (ready := actor.memoized(self._ready)) is None:
                    return
                sides = Sides(sides.friends, self._standing(sides.friends), self._standing(sides.enemies))
        self._act(actor, ready[_ACTION], sides)
        for surge in ready[_SURGE]:
            self._act_again(work.actor(actor_id), surge, sides)

    def _act_again(self, actor: Actor, surge: AiAction, sides: Sides) -> None:
        sides = Sides(sides.friends, self._standing(sides.friends), self._standing(sides.enemies))
        if sides.enemies and _id(actor) in sides.standing and (ready := actor.memoized(self._ready)):
            surge.do(self._work, _id(actor), [], False)
            reach.settle(self._work, self._random, self._witness, actor)
            self._act(self._work.actor(_id(actor)), ready[_ACTION], sides)

    def take_legendary_action(self, actor: Actor, sides: Sides) -> None:
        if ready := actor.memoized(self._ready):
            self._act(actor, ready[_LEGENDARY], sides)

    def _standing(self, ids: Sequence[int]) -> list[int]:
        present = (each for each in ids if each in self._work.creatures)
        return [each for each in present if not self._work.actor(each).memoized(ai_defaults.is_out)]

    def _act(self, actor: Actor, actions: tuple[AiAction, ...], sides: Sides) -> bool:
        """Take the action that is worth most. Return whether any was worth taking."""
        enemies = list(map(self._work.actor, sides.enemies))
        if self._focused:
            enemies.sort(key=_health)
        else:
            self._random.shuffle(enemies)
        weapon = enemies and self._only_weapon(actor, actions, enemies[0])
        if not (chosen := (weapon, enemies) if weapon else self._best(actor, actions, sides, enemies)):
            return False
        action, targets = chosen
        # The rules may refuse what a trial allowed, and the turn is then lost.
        with suppress(Refusal):
            action.do(self._work, actor.creature.id, list(map(_id, targets)), len(sides.standing) > 1)
        reach.settle(self._work, self._random, self._witness, actor, action.name)
        return True

    def _only_weapon(self, actor: Actor, actions: tuple[AiAction, ...], enemy: Actor) -> AiAction | None:
        """The best weapon against an enemy, for one who has nothing but weapons, if any of them works."""
        kind = self._kind(enemy)
        key = kind, actions
        if key not in self._weapons:
            best: AiAction | None = None
            if len(actions) == 1 and isinstance(actions[0], UseWeapon):
                best = actions[0]
            elif actions and all(isinstance(each, UseWeapon) for each in actions):
                worths = {each: sum(self._trials.worth(each, self._kind(actor), kind)) for each in actions}
                best = max(actions, key=worths.__getitem__) if max(worths.values()) > 0 else None
            self._weapons[key] = best
        return self._weapons[key]

    def _of_cure(self, action: AiAction, actor: Actor, hurt: list[Actor]) -> Plan:
        """Cure the worst wounded."""
        patients = (
            hurt[: action.reach] if action.reach else [each for each in hurt if _id(each) == _id(actor)]
        )
        worths = (
            self._trials.of_cure(action, self._kind(actor), self._kind(each), is_down=each.health <= 0)
            for each in patients
        )
        return sum(worths), patients

    def _best(
        self, actor: Actor, actions: tuple[AiAction, ...], sides: Sides, enemies: list[Actor]
    ) -> tuple[AiAction, list[Actor]] | None:
        # With nothing that seems to work, a creature still swings its first weapon.
        first: AiAction | None = actions[0] if actions and not isinstance(actions[0], Cast) else None
        best: tuple[AiAction, list[Actor]] | None = None
        if enemies and first and first.aim is Aim.ENEMY:
            best = first, enemies
        most = 0.0
        user, kinds = self._kind(actor), [(each, self._kind(each)) for each in enemies]
        hurt = (each for each in map(self._work.actor, sides.friends) if share_left(each) <= _CURE_AT)
        patients = sorted(
            (each for each in hurt if not (each.is_dead or each.harmed_by_cures)), key=share_left
        )
        for action in sorted(actions, key=_reach, reverse=True):
            if action.aim is not Aim.PATIENT and most >= (action.reach or 1):
                # It could not do more, so it is spared its trials.
                continue
            if action.aim is Aim.ENEMY:
                worth, targets = self._against(action, actor, user, kinds)
            elif action.aim is Aim.PATIENT:
                worth, targets = self._of_cure(action, actor, patients) if patients else (0, [])
            elif isinstance(action, Cast) and enemies:
                friends = list(map(self._work.actor, sides.standing))
                worth, targets = self._in_aid(action, actor, friends, max(enemies, key=_health))
            else:
                continue
            worth *= _THRIFT**action.cost
            if isinstance(action, Cast) and action.activation is Activation.LEGENDARY:
                worth /= max(1, action.feature.cost)
            if worth > most:
                most, best = worth, (action, targets)
        return best

    def _against(self, action: AiAction, actor: Actor, user: Kind, enemies: list[tuple[Actor, Kind]]) -> Plan:
        """Aim at the first enemies on whom the action is worth anything."""
        total, targets = 0.0, list[Actor]()
        for enemy, kind in enemies:
            if isinstance(action, Cast) and not _can_affect(action, actor, enemy):
                continue
            now, later = self._trials.worth(action, user, kind)
            if later and (not enemy.acts or _bears(enemy, action.name) or _bears(actor, action.name)):
                later = 0
            if (worth := now + later * share_left(enemy)) > 0:
                total += worth
                targets.append(enemy)
                if len(targets) == action.reach:
                    break
        if targets and not isinstance(action, Cast):
            # The rest of a full attack goes on to the next enemy.
            targets += (enemy for enemy, _kind in enemies if enemy is not targets[0])
        return total, targets

    def _in_aid(self, action: Cast, actor: Actor, friends: list[Actor], enemy: Actor) -> Plan:
        """Give a boon to the sturdiest who lack it, weighed against the sturdiest enemy."""
        meant = [actor] if action.aim is Aim.SELF else sorted(friends, key=lambda each: -each.max_health)
        targets = [
            each for each in meant if not _bears(each, action.name) and _can_affect(action, actor, each)
        ]
        if not targets:
            return 0, []
        ally = None if _id(targets[0]) == _id(actor) else self._kind(targets[0])
        worth = sum(self._trials.worth(action, self._kind(actor), self._kind(enemy), ally))
        return worth * max(1, min(action.reach, len(targets))), targets


def _can_affect(action: Cast, actor: Actor, target: Actor) -> bool:
    feature = action.feature
    if feature.targets is Targets.HELD and not target.is_held_by(actor.creature.id):
        return False
    if target.state.safe_from and (actor.creature.id, feature.id) in target.state.safe_from:
        return False
    return not feature.when or holds(feature.when, actor, Situation(other=target))
