"""What a feature's `when` is judged against."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from gm_screen.domain.conditions import size_change
from gm_screen.domain.creature import SIZES
from gm_screen.domain.features import predicates
from gm_screen.domain.features.model import Feature, Trigger, slug
from gm_screen.domain.features.modifiers import When
from gm_screen.domain.features.predicates import Predicate
from gm_screen.rules.views import ResolvedAttack
from gm_screen.srd.bestiary import challenge

if TYPE_CHECKING:
    from gm_screen.rules.actor import Actor

RIDERS = "riders"
"""The switch that stands for all of an attack's riders."""


class Situation(Struct, frozen=True):
    facts: frozenset[str] = frozenset()
    """The event's facts: `melee`, `type=fire`; and `on=ID` or `off=ID` for a switched feature."""
    other: "Actor | None" = None
    attack: ResolvedAttack | None = None
    """The attack that the owner is making, whose own features then count."""
    lost: int = 0
    slot: int = 0

    def plus(self, *facts: str) -> "Situation":
        return Situation(self.facts.union(facts), self.other, self.attack, self.lost, self.slot)

    def facing(self, other: "Actor | None") -> "Situation":
        """The same event as the other party meets it."""
        return Situation(self.facts, other, None, self.lost, self.slot)

    def is_on(self, feature: Feature) -> bool:
        if f"on={feature.id}" in self.facts:
            return True
        is_left_out = feature.trigger is Trigger.HIT and f"off={RIDERS}" in self.facts
        return not (feature.optional or is_left_out or f"off={feature.id}" in self.facts)

    def figure(self, feature: Feature) -> int:
        """The points, or the slot, that the GM chose for a feature."""
        start = f"figure={feature.id}:"
        return next((int(each.removeprefix(start)) for each in self.facts if each.startswith(start)), 0)


NOW = Situation()


@cache
def about(ability: str) -> Situation:
    """The situation of a save or a check."""
    return Situation(frozenset([f"ability={ability}"]))


def facts_of(attack: ResolvedAttack) -> frozenset[str]:
    is_spell = "spell" in attack.qualities
    kinds = (
        ()
        if "area" in attack.qualities
        else ("ranged" if attack.ranged else "melee", *["weapon"] * (not is_spell))
    )
    types = (attack.damage_type, *(each.type for each in attack.extras))
    return frozenset(
        (
            *kinds,
            *attack.facts,
            *attack.qualities & {"spell", "magic"},
            *(f"quality={each}" for each in attack.qualities),
            *(f"type={each}" for each in types if each),
        )
    )


def switch_facts(switches: Mapping[str, bool]) -> list[str]:
    return [f"{'on' if on else 'off'}={name}" for name, on in switches.items()]


def holds(when: When, owner: "Actor", situation: Situation, source_id: int | None = None) -> bool:
    """Whether every test holds. One about a target fails, even negated, where there is none."""
    for text in when:
        test = predicates.parse(text)
        who, other = (owner, situation.other) if test.subject != "target" else (situation.other, owner)
        if who is None:
            return False
        met = (
            _of_creature(test, who, other, situation, source_id)
            if test.subject
            else _of_event(test, who, situation)
        )
        if met == test.negated:
            return False
    return True


def _within(figure: float, test: Predicate, limit: float | Fraction) -> bool:
    return figure <= limit if test.operator == "<=" else figure >= limit


def _of_event(test: Predicate, owner: "Actor", situation: Situation) -> bool:
    if test.name == "wounded":
        return situation.lost > 0
    if test.name == "lost":
        return _within(situation.lost, test, owner.as_health(int(test.values[0])))
    if test.name == "slot":
        return _within(situation.slot, test, int(test.values[0]))
    if test.values:
        return any(f"{test.name}={each}" in situation.facts for each in test.values)
    return test.name in situation.facts


def _of_creature(
    test: Predicate, who: "Actor", other: "Actor | None", situation: Situation, source_id: int | None
) -> bool:
    match test.name:
        case "hurt":
            return who.is_hurt or who.state.nonlethal > 0
        case "bloodied":
            return 2 * who.health <= who.max_health
        case "down":
            return who.health <= 0
        case "dead":
            return who.is_dead
        case "acts":
            return who.acts
        case "unready":
            return who.has("surprised") or (test.subject == "target" and "unready" in situation.facts)
        case "metal":
            return who.wears_metal
        case "armour":
            return (who.armour.weight if who.armour else "none") in test.values
        case "shield":
            return who.has_shield
        case "feature":
            return not who.picked.ids.isdisjoint(test.values) or any(
                each.id in test.values for each in who.features
            )
        case "cr":
            rating = challenge(who.creature)
            return rating is not None and _within(rating, test, Fraction(test.values[0]))
        case "is-ally":
            return other is not None and other.creature.side == who.creature.side
        case "is-source":
            return who.creature.id == source_id
        case "held":
            return other is not None and who.is_held_by(other.creature.id)
        case "type":
            return any(f"-{each}-" in f"-{slug(who.sheet.type)}-" for each in test.values)
        case "has":
            return any(map(who.has_named, test.values))
        case "suffered":
            return not set(test.values).isdisjoint(who.state.suffered)
        case "size":
            size = SIZES.index(who.sheet.size) + size_change(who.state.conditions)
            return _within(size, test, SIZES.index(test.values[0]))
        case "hp" | "hd":
            return _within(who.notional_health if test.name == "hp" else who.level, test, int(test.values[0]))
    return _within(who.sheet.abilities[test.name] or 0, test, int(test.values[0]))
