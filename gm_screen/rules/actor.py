"""A creature as a rule set sees it: the part that both rule sets share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, TypeVarTuple

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import ABILITIES, SIZES, AlternateForm, Attack, Creature, Injury, Sheet, Status
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message
from gm_screen.domain.names import place_among
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.views import Health, ResolvedAttack, Stat, Style
from gm_screen.srd.edition import Armour, Edition, Shield

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

DOWN = (Status.DYING, Status.STABLE, Status.DEAD)
_BODILY = ("str", "dex", "con")
# The figures that go with the body, and so with a borrowed shape.
_BODILY_FIGURES = (
    "ac", "ac_ranged", "other_ac", "armour_dice", "soak_dice", "serious_levels", "defence", "protection",
)  # fmt: skip


def _in_form(own: Sheet, form: Sheet) -> Sheet:
    """The form's body and attacks, with the creature's own mind, training and counters."""

    def merged(mine: dict[str, int], its: dict[str, int]) -> dict[str, int]:
        kept = {key: value for key, value in mine.items() if key not in _BODILY_FIGURES}
        return kept | {key: value for key, value in its.items() if key in _BODILY_FIGURES}

    return replace(
        form,
        classes=own.classes,
        hit_dice=own.hit_dice,
        hit_die=own.hit_die,
        abilities={**own.abilities, **{each: form.abilities[each] for each in _BODILY}},
        traits=own.traits,
        bonuses=merged(own.bonuses, form.bonuses),
        overrides=merged(own.overrides, form.overrides),
        counters=(*own.counters, *form.counters),
    )


class Actor(ABC):
    unit: ClassVar[str]

    def __init__(self, creature: Creature, edition: Edition, rulings: Mapping[str, str]) -> None:
        self.creature = creature
        self.edition = edition
        self.rulings = rulings
        self.name = creature.name
        self.state = creature.state
        self.sheet = _in_form(creature.sheet, self.state.form.sheet) if self.state.form else creature.sheet

    def with_state(self, **changes: Any) -> Self:
        """The same creature in another state. What is cached depends on the sheet alone, so it stays."""
        changed = copy(self)
        changed.state = replace(self.state, **changes)
        changed.creature = replace(self.creature, state=changed.state)
        return changed

    def memoized(self, work: Callable[[Self, *Ts], T], *args: *Ts) -> T:
        """Roll-free figures. A forecast remembers them, so they must hold no body and never be changed."""
        return work(self, *args)

    def memoized_pair(self, target: Self, work: Callable[[Self, Self, *Ts], T], *args: *Ts) -> T:
        """As `memoized`, for figures of two creatures."""
        return work(self, target, *args)

    @abstractmethod
    def of(self, creature: Creature) -> Self:
        """Another creature under the same rules."""

    @abstractmethod
    def shaped(self, form: AlternateForm) -> Self: ...

    @abstractmethod
    def unshaped(self) -> Self:
        """In its own shape."""

    def _in_state(self, **changes: Any) -> Self:
        """As `with_state`, for a change of form, after which nothing cached holds."""
        return self.of(replace(self.creature, state=replace(self.state, **changes)))

    # The sheet

    @property
    def level(self) -> int:
        return max(1, self.sheet.hit_dice + sum(each.level for each in self.sheet.classes))

    def levels_in(self, class_id: str) -> int:
        return sum(each.level for each in self.sheet.classes if each.name == class_id)

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.sheet.size) - SIZES.index("medium")

    def ability(self, ability: str) -> Term:
        score = self.sheet.abilities.get(ability)
        return Term(ability, 0 if score is None else (score - 10) // 2)

    def best_ability(self, *abilities: str) -> Term:
        return max(map(self.ability, abilities or ABILITIES), key=lambda term: term.value)

    def casting_ability(self) -> Term:
        known = (self.edition.classes.get(each.name) for each in self.sheet.classes)
        own = [each.casts_with for each in known if each and each.casts_with]
        return self.best_ability(*(own or ("int", "wis", "cha")))

    def extra(self, key: str) -> Term:
        return Term(key, self.sheet.bonuses.get(key, 0))

    def base_stat(self, key: str, *terms: Term) -> Breakdown:
        return self.overridden(key, Breakdown.of(*terms))

    def overridden(self, key: str, breakdown: Breakdown) -> Breakdown:
        override = self.sheet.overrides.get(key)
        return breakdown if override is None else breakdown.becomes(override, "override")

    @property
    def armour(self) -> Armour | None:
        return self.edition.armour[self.sheet.armour.id] if self.sheet.armour else None

    @property
    def shield(self) -> Shield | None:
        return self.edition.shields[self.sheet.shield.id] if self.sheet.shield else None

    @property
    def armour_bonus(self) -> int:
        return self.armour.bonus + self.sheet.armour.enhancement if self.armour and self.sheet.armour else 0

    def shield_bonus(self, *, ranged: bool) -> int:
        if not (self.shield and self.sheet.shield):
            return 0
        bonus = self.shield.ranged if ranged else self.shield.melee
        return bonus and bonus + self.sheet.shield.enhancement

    @cached_property
    def sneak_dice(self) -> Breakdown:
        return self.base_stat("sneak_dice", Term("rogue-levels", (self.levels_in("rogue") + 1) // 2))

    @cached_property
    def attacks(self) -> tuple[ResolvedAttack, ...]:
        unarmed = Attack(self.edition.weapons["unarmed-strike"].names[0], "unarmed-strike")
        return tuple(self.ready(attack) for attack in self.sheet.attacks or (unarmed,))

    @property
    def level_due(self) -> bool:
        needed = self.xp_for(self.level + 1)
        return needed is not None and self.creature.xp >= needed

    # The present state

    @cached_property
    def max_health(self) -> int:
        return self.health_breakdown.total

    @property
    def is_hurt(self) -> bool:
        return self.state.damage > 0

    @property
    def is_dead(self) -> bool:
        return self.status is Status.DEAD

    @property
    def is_failing(self) -> bool:
        """It gets worse round by round unless someone helps."""
        return self.status is Status.DYING or (self.has("bleeding") and not self.is_dead)

    @property
    def is_conscious(self) -> bool:
        return self.status not in DOWN and "unconscious" not in self.conditions

    @property
    def incapacity(self) -> str:
        """Why it can neither attack nor treat anyone; empty if it can."""
        return "" if self.is_conscious else "dead" if self.is_dead else "unconscious"

    @property
    def injuries(self) -> tuple[str, ...]:
        return tuple(injury.part for injury in self.state.injuries)

    def both_injured(self, part: str) -> bool:
        return f"left-{part}" in self.injuries and f"right-{part}" in self.injuries

    @property
    def conditions(self) -> tuple[str, ...]:
        """Those it bears, and those that follow from its injuries and wounds."""
        borne = (condition.id for condition in self.state.conditions)
        return tuple(dict.fromkeys((*borne, *self.implied_conditions())))

    def has(self, condition_id: str) -> bool:
        return any(condition.id == condition_id for condition in self.state.conditions)

    def with_condition(self, condition_id: str, rounds: int | None = None) -> Self:
        return self.add_condition(Condition(condition_id, rounds))

    def add_condition(self, condition: Condition) -> Self:
        """Bear a condition, one instance for each source. A second blow from a source never shortens it."""
        kept = []
        for borne in self.state.conditions:
            endless = borne.rounds is None and borne.until_id is None
            if (borne.id, borne.source_id) != (condition.id, condition.source_id):
                kept.append(borne)
            elif endless or (borne.rounds or 0) > (condition.rounds or limits.ROUNDS):
                return self
        return self.with_state(conditions=(*kept, condition))

    @property
    def loses_turn_unready(self) -> bool:
        """Whether the turn that is ending leaves it as it was before its first."""
        return self.has("surprised")

    def _added(self, targets: tuple[str, ...]) -> list[tuple[str, Dice]]:
        boons = {each.id: each.boon.adds for each in self.state.conditions if each.boon}.items()
        return [(code, adds[target]) for code, adds in boons for target in targets if target in adds]

    def boon_terms(self, *targets: str) -> list[Term]:
        return [Term(code, dice.modifier) for code, dice in self._added(targets)]

    def boon_dice(self, *targets: str) -> tuple[tuple[str, Dice], ...]:
        return tuple((code, Dice(dice.groups)) for code, dice in self._added(targets) if dice.groups)

    def perks(self, *wanted: str) -> tuple[str, ...]:
        """The conditions that give one of these."""
        return tuple(
            each.id
            for each in self.state.conditions
            if each.boon and not set(wanted).isdisjoint(each.boon.perks)
        )

    def with_injury(self, part: str, *, permanent: bool = False) -> Self:
        if part in self.injuries:
            return self
        return self.with_state(injuries=(*self.state.injuries, Injury(part, permanent)))

    def without(self, name: str) -> Self:
        """Less the condition or injury of this name."""
        return self.with_state(
            conditions=tuple(each for each in self.state.conditions if each.id != name),
            injuries=tuple(each for each in self.state.injuries if each.part != name),
        )

    def at_health(self, health: int, **changes: Any) -> Self:
        return self.with_state(damage=self.max_health - health, **changes)

    def resized(self, before: Self) -> Self:
        """The actor after a change of its maximum health, which keeps the damage and raises no corpse."""
        return self.at_health(min(before.health, self.max_health)) if before.is_dead else self

    def stat(
        self,
        key: str,
        standing: Breakdown,
        style: Style = Style.PLAIN,
        *,
        now: Breakdown | None = None,
        lowest: int = -limits.BONUS,
    ) -> Stat:
        now = standing if now is None else now
        return Stat(key, now, style, hampered=now.total < standing.total, lowest=lowest)

    def hints(self) -> tuple[Message, ...]:
        """What its classes would give it, if the GM switched that on."""
        return ()

    def save_name(self, ability: str) -> str:
        """The term by which the log names this ability's save."""
        return ability

    # What each rule set decides for itself

    @cached_property
    @abstractmethod
    def health_breakdown(self) -> Breakdown: ...

    @property
    @abstractmethod
    def health(self) -> int: ...

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @property
    @abstractmethod
    def acts(self) -> bool:
        """It can take actions and reactions."""

    @property
    @abstractmethod
    def casts_cures(self) -> bool:
        """By its own classes. Anyone else needs a wand or the like."""

    @abstractmethod
    def health_view(self) -> Health: ...

    @abstractmethod
    def implied_conditions(self) -> tuple[str, ...]: ...

    @abstractmethod
    def speed(self) -> Breakdown: ...

    @abstractmethod
    def initiative(self) -> tuple[Breakdown, Advantage]: ...

    @abstractmethod
    def medicine(self) -> tuple[Breakdown, Advantage]: ...

    @abstractmethod
    def xp_for(self, level: int) -> int | None: ...

    @abstractmethod
    def ready(self, attack: Attack) -> ResolvedAttack: ...

    @abstractmethod
    def attack_bonus(self, attack: ResolvedAttack) -> Breakdown:
        """With the penalties that the creature suffers now."""

    @abstractmethod
    def own_routine(self, attack: int) -> tuple[tuple[int, int], ...]:
        """The full attack that its levels give it with this weapon: each attack's place and penalty."""

    def _stated_routine(self) -> list[int]:
        places = (place_among(name, (each.name for each in self.attacks)) for name in self.sheet.routine)
        return [place for place in places if place is not None]

    @property
    def first_of_routine(self) -> int:
        return next(iter(self._stated_routine()), 0)

    def routine(self, attack: int) -> tuple[tuple[int, int], ...]:
        """The routine on its sheet if this attack is part of that, and otherwise its own."""
        stated = self._stated_routine()
        chosen = tuple((place, 0) for place in stated) if attack in stated else self.own_routine(attack)
        return ((attack, 0),) * bool(self.perks("extra-attack")) + chosen

    @abstractmethod
    def stats(self) -> tuple[Stat, ...]: ...

    @abstractmethod
    def public_stats(self) -> dict[str, int | bool]:
        """This rule set's own keys in the JSON of `show`."""
