"""What follows from a creature's sheet under either rule set: scores, gear, features and uses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Self

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import ABILITIES, SIZES, Creature, Resource
from gm_screen.domain.features.amounts import Scale, dice_of
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.structs import replace
from gm_screen.rules.common import counters
from gm_screen.rules.common.forms import in_form
from gm_screen.rules.features import picks, scores
from gm_screen.rules.features.active import Active, of_features, watched_damage
from gm_screen.srd.edition import Armour, Edition, Shield


def modifier_of(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


class SheetFigures(ABC):
    def __init__(self, creature: Creature, edition: Edition, rulings: Mapping[str, str]) -> None:
        self.creature = creature
        self.edition = edition
        self.rulings = rulings
        self.name = creature.name
        self.state = state = creature.state
        self.sheet = sheet = in_form(creature.sheet, state.form.sheet) if state.form else creature.sheet
        self.figures_key = scores.figures_key(state)
        self._own_scores = sheet.abilities
        self._worn = scores.of_features((*self.picked.features, *sheet.features))
        if self._worn or any(self.figures_key):
            self.sheet = replace(sheet, abilities=self.present_scores(sheet.abilities))

    # Scores

    def present_scores(self, own: scores.Scores) -> scores.Scores:
        changes = (*self._worn, *scores.of_conditions(self.state))
        return scores.harmed(scores.changed(own, changes, self.class_levels), self.state)

    def _with_scores(self, abilities: scores.Scores) -> Self:
        twin = copy(self)
        twin.sheet = replace(self.sheet, abilities=abilities)
        return twin

    def at_own_scores(self) -> Self:
        """The creature with the scores on its sheet, for which its typed totals were meant."""
        return self if self.sheet.abilities is self._own_scores else self._with_scores(self._own_scores)

    def ability(self, ability: str) -> Term:
        return Term(ability, modifier_of(self.sheet.abilities.get(ability)))

    def best_ability(self, *abilities: str) -> Term:
        return max(map(self.ability, abilities or ABILITIES), key=lambda term: term.value)

    def casting_ability(self) -> Term:
        known = (self.edition.classes.get(each) for each in self.class_levels)
        own = [each.casts_with for each in known if each and each.casts_with]
        return self.best_ability(*(own or ("int", "wis", "cha")))

    def shift(self, *abilities: str) -> int:
        """How far the modifiers of these abilities are from those of the scores on the sheet."""
        return sum(self.ability(each).value - modifier_of(self._own_scores[each]) for each in set(abilities))

    # Derived figures

    def extra(self, key: str) -> Term:
        return Term(key, self.sheet.bonuses.get(key, 0))

    def base_stat(self, key: str, *terms: Term) -> Breakdown:
        if key not in self.sheet.overrides:
            return Breakdown.of(*terms)
        return self.overridden(
            key, Breakdown.of(*terms), *(each.code for each in terms if each.code in ABILITIES)
        )

    def overridden(self, key: str, breakdown: Breakdown, *abilities: str) -> Breakdown:
        """The GM's total, if there is one. It moves with the scores that the figure depends on."""
        if (override := self.sheet.overrides.get(key)) is None:
            return breakdown
        return breakdown.becomes(override + self.shift(*abilities), "override")

    def more_health(self) -> tuple[list[Term], list[Term]]:
        """What features add to the maximum health as published, and what conditions add."""
        own = ((each.code, each.modifier) for each in self.own_active.modifiers.get(Selector.HEALTH, ()))
        return self._health_terms(own), self._health_terms(scores.of_conditions(self.state))

    def _health_terms(self, changes: Iterable[scores.Change]) -> list[Term]:
        found = ((code, each) for code, each in changes if each.on is Selector.HEALTH)
        return [
            Term(code, dice_of(each.value, self.scale(level=self.level)).modifier) for code, each in found
        ]

    # Levels and size

    @cached_property
    def class_levels(self) -> dict[str, int]:
        return picks.class_levels(self.sheet, self.edition)

    @cached_property
    def level(self) -> int:
        return max(1, self.sheet.hit_dice + sum(each.level for each in self.sheet.classes))

    def levels_in(self, class_id: str) -> int:
        return self.class_levels.get(class_id, 0)

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.sheet.size) - SIZES.index("medium")

    @property
    def level_due(self) -> bool:
        needed = self.xp_for(self.level + 1)
        return needed is not None and self.creature.xp >= needed

    def scale(self, slot: int = 0, level: int | None = None) -> Scale:
        """What the creature's amounts grow by. `slot` counts from the spell's own level."""
        figures = {each: self.ability(each).value for each in ABILITIES} | self.class_levels
        figures |= {"mod": self.casting_ability().value, "prof": self.training, "bab": self.training}
        return Scale(slot, level or self.caster_level.total or self.level, 0, figures)

    # Gear

    @property
    def armour(self) -> Armour | None:
        if (worn := self.sheet.armour) is None:
            return None
        return self.edition.armour[worn.id]

    @property
    def shield(self) -> Shield | None:
        return self.edition.shields[self.sheet.shield.id] if self.sheet.shield else None

    @property
    def has_shield(self) -> bool:
        return self.shield is not None and not self.shield.is_weapon

    @property
    def armour_bonus(self) -> int:
        return self.armour.bonus + self.sheet.armour.enhancement if self.armour and self.sheet.armour else 0

    def shield_bonus(self, *, ranged: bool) -> int:
        if not (self.shield and self.sheet.shield):
            return 0
        bonus = self.shield.ranged if ranged else self.shield.melee
        return bonus and bonus + self.sheet.shield.enhancement

    @property
    def wears_metal(self) -> bool:
        return bool(self.armour and self.armour.metal)

    # Features and uses

    @cached_property
    def picked(self) -> picks.Picked:
        return picks.of_sheet(self.sheet, self.edition)

    @cached_property
    def own_active(self) -> Active:
        """What the sheet gives the creature, whatever its state."""
        return of_features(self.sheet.features, self.picked.features)

    def has_trait(self, flag: Flag) -> bool:
        return flag in self.own_active.flags

    @cached_property
    def watched_damage(self) -> frozenset[str]:
        return watched_damage(each.feature for each in self.own_active.features)

    @cached_property
    def counters(self) -> tuple[Resource, ...]:
        """The counters on the sheet, and those from class and level that none of them stands for."""
        has_slots = picks.SPELLCASTING in self.picked.ids
        if not (has_slots or self.picked.uses):
            return self.sheet.counters
        # Uses a day do not come and go with a spell or a poison.
        steady = self._with_scores(scores.changed(self._own_scores, self._worn, self.class_levels))
        scale = steady.scale(level=self.level)
        uses = [(each, dice_of(each.count, scale).modifier) for each in self.picked.uses]
        return counters.merged(self.sheet.counters, steady.spell_slots() if has_slots else (), uses)

    # What each rule set decides for itself

    @property
    @abstractmethod
    def training(self) -> int:
        """The base attack bonus, or the proficiency bonus."""

    @cached_property
    @abstractmethod
    def caster_level(self) -> Breakdown: ...

    @abstractmethod
    def spell_slots(self) -> list[Resource]: ...

    @abstractmethod
    def xp_for(self, level: int) -> int | None: ...
