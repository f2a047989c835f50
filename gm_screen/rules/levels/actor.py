"""A creature's derived figures under Health Levels."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from gm_screen.domain.breakdown import CONVERTED, Breakdown, Term
from gm_screen.domain.creature import (
    ABILITIES,
    BODY_PARTS,
    PARTY,
    AlternateForm,
    Attack,
    Creature,
    Fate,
    Status,
    unsided,
)
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Flag, Mode, Selector
from gm_screen.domain.messages import Message, message
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import attacks, skills
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import NOW, Situation, about, facts_of
from gm_screen.rules.homebrew.items import TWO_HANDED_DIE
from gm_screen.rules.levels import arithmetic, tables
from gm_screen.rules.levels.conversion import convert
from gm_screen.rules.views import Health, ResolvedAttack, Severity, Stat, Style
from gm_screen.srd.edition import Edition

ROW_SEVERITY = {None: Severity.GOOD, 3: Severity.MILD, 2: Severity.BAD, 1: Severity.GRAVE, 0: Severity.GRAVE}


class LevelsActor(Actor):
    unit = "levels"

    def __init__(
        self, creature: Creature, edition: Edition, rulings: Mapping[str, str], drafts: tables.Tables
    ) -> None:
        super().__init__(creature, edition, rulings)
        self.drafts = drafts

    def of(self, creature: Creature) -> Self:
        return type(self)(creature, self.edition, self.rulings, self.drafts)

    def shaped(self, form: AlternateForm) -> Self:
        return self._in_state(form=replace(form, own_damage=self.unshaped().state.damage), damage=0)

    def unshaped(self) -> Self:
        return self._in_state(form=None, damage=self.state.form.own_damage) if self.state.form else self

    def converted(self, dice: Dice) -> int:
        return convert(dice, self.drafts, as_printed=self.rulings["conversion"] == "printed").pool

    def pool_from(self, dice: Dice) -> Term:
        return Term(f"{CONVERTED}{dice}", self.converted(dice))

    @property
    def proficiency(self) -> Term:
        return Term("proficiency", 2 + (self.level - 1) // 4)

    @cached_property
    def hit_die(self) -> int:
        by_class = [(self.levels_in(each.name), each.hit_die) for each in self.sheet.classes]
        return max(by_class)[1] if by_class else self.sheet.hit_die

    @property
    def makes_death_saves(self) -> bool:
        unfinished_hero = self.creature.side == PARTY and not self.sheet.hit_dice
        return bool(self.sheet.classes) or unfinished_hero or self.has_trait(Flag.DEATH_SAVES)

    # Health

    @cached_property
    def serious_levels(self) -> Breakdown:
        return self.base_stat("serious_levels", Term("size", self.drafts.sizes[self.sheet.size].serious))

    @cached_property
    def health_breakdown(self) -> Breakdown:
        if form := self.state.form:
            return self.of(Creature(form.name, sheet=form.sheet)).health_breakdown
        tier = bisect_right(self.drafts.tiers, self.level) - 1
        if self.sheet.classes:
            bonus = Term("class", self.drafts.class_bonus[str(min(12, max(6, self.hit_die // 2 * 2)))][tier])
        else:
            bonus = Term("hit-dice", self.drafts.monster_bonus[tier])
        light = Term("size", self.drafts.sizes[self.sheet.size].light)
        return self.base_stat("max_health", light, bonus, Term("serious", self.serious_levels.total))

    @property
    def health(self) -> int:
        return max(0, self.max_health - self.state.damage)

    @property
    def status(self) -> Status:
        if self.state.fate is Fate.DEAD:
            return Status.DEAD
        if self.health > 0:
            return Status.UP
        return Status(self.state.fate or (Status.DYING if self.makes_death_saves else Status.DEAD))

    def resized(self, before: Self) -> Self:
        return self.at_health(0) if before.health == 0 else super().resized(before)

    def row_at(self, health: int) -> int | None:
        """The row of the wound table, or None outside the serious levels."""
        if health > self.serious_levels.total or health >= self.max_health:
            return None
        return min(health, max(tables.WOUND_ROWS))

    @property
    def wound(self) -> tables.WoundRow | None:
        return tables.WOUND_ROWS.get(self.row_at(self.health) or 0)

    def health_view(self) -> Health:
        severity = ROW_SEVERITY[self.row_at(self.health)]
        serious = max(1, min(self.serious_levels.total, self.max_health))
        return Health(
            self.health, self.max_health, self.status, self.unit, severity, serious, self.state.temporary
        )

    # Penalties

    def implied_conditions(self) -> tuple[str, ...]:
        implied = {"blinded": "eye", "deafened": "ear", "prone": "leg"}
        return tuple(condition for condition, part in implied.items() if self.both_injured(part))

    def implied_effects(self) -> tuple[str, ...]:
        return (*self.injuries, *super().implied_effects())

    def effect_of(self, code: str) -> Effect | None:
        return self.edition.injuries.get(unsided(code)) if code in BODY_PARTS else super().effect_of(code)

    def advantage(self, selector: Selector, situation: Situation) -> Advantage:
        """The reasons for advantage or disadvantage on an attack, a save or a check, wounds included."""
        found = modifiers.advantage(self, selector, situation)
        is_hindered = self.hindering_wound is not None and selector in self.hindering_wound.hinders
        return Advantage(found.better, ("serious-wound",) * is_hindered + found.worse)

    @property
    def hindering_wound(self) -> tables.WoundRow | None:
        return None if self.has_trait(Flag.NO_WOUND_EFFECTS) else self.wound

    @property
    def recovers_on_turn(self) -> bool:
        return not self.is_dead and (self.health > 0 or self.has_trait(Flag.REVIVES))

    def as_health(self, hit_points: int) -> int:
        return self.converted(Dice(modifier=hit_points))

    def check_advantage(self, ability: str) -> Advantage:
        return self.advantage(Selector.CHECK, about(ability))

    def attack_hindrances(self, attack: ResolvedAttack) -> list[str]:
        parts = [f"{side}-{part}" for side in attacks.hands(attack) for part in ("arm", "hand")]
        return [part for part in parts + ["left-eye", "right-eye"] * attack.ranged if part in self.injuries]

    def speed(self) -> Breakdown:
        paces = [("serious-wound", self.hindering_wound.pace)] if self.hindering_wound else []
        paces += [(leg, Fraction(1, 2)) for leg in ("left-leg", "right-leg") if leg in self.injuries]
        breakdown = Breakdown.of(
            Term("base", self.sheet.speed), *modifiers.terms(self, Selector.SPEED)
        ).at_least(0)
        unslowed, pace = breakdown.total, Fraction(1)
        for name, factor in (*paces, *modifiers.paces(self)):
            pace *= factor
            breakdown = breakdown.becomes(arithmetic.slowed(unslowed, pace), name, factor)
        return breakdown

    # Defence

    def _unarmoured_defence(self) -> Term:
        monk = self.ability("wis").value if self.levels_in("monk") else 0
        barbarian = self.ability("con").value if self.levels_in("barbarian") else 0
        shielded = self.shield is not None and not self.shield.is_weapon
        usable = max(0, 0 if shielded else monk, barbarian)
        if self.armour or not usable:
            return Term("unarmoured-defence", max(0, monk, barbarian), "armoured")
        return Term("unarmoured-defence", usable)

    def _ac_before_override(self, *, ranged: bool) -> Breakdown:
        dex = self.ability("dex").value
        cap = self.armour.max_dex if self.armour and self.rulings["armour-caps-dex"] == "yes" else None
        capped = dex if cap is None else min(dex, cap)
        return Breakdown.of(
            Term("base", 10),
            Term("dex", capped),
            Term("dex", dex - capped, "armour-cap"),
            Term("size", getattr(self.drafts.sizes[self.sheet.size], self.rulings["size-ac"])),
            Term("shield", self.shield_bonus(ranged=ranged)),
            self._unarmoured_defence(),
            self.extra("other_ac"),
        )

    def ac(self, *, ranged: bool = False, situation: Situation = NOW) -> Breakdown:
        melee = self._ac_before_override(ranged=False)
        breakdown = self.overridden("ac", melee)
        if ranged:
            # An overridden AC holds against missiles too, less what the shield does not stop.
            moved = Term("override", breakdown.total - melee.total)
            breakdown = self.overridden("ac_ranged", self._ac_before_override(ranged=True).plus(moved))
        return breakdown.plus(
            *modifiers.terms(self, Selector.GUARD, situation.plus("ranged" if ranged else "melee"))
        )

    @property
    def armour_dice(self) -> Breakdown:
        layers = (
            Term("armour", self.armour_bonus),
            Term("natural-armour", self.sheet.natural_armour),
            modifiers.greatest(self, Selector.ARMOUR, Mode.SET),
        )
        best = max(layers, key=lambda layer: layer.value)
        worn = self.base_stat(
            "armour_dice", *(each if each is best else replace(each, off="not-highest") for each in layers)
        )
        return worn.plus(*modifiers.terms(self, Selector.ARMOUR)).at_least(0)

    @cached_property
    def soak_dice(self) -> Breakdown:
        return self.overridden("soak_dice", Breakdown.of(Term("base", 2), self.ability("con")).at_least(1))

    @cached_property
    def max_defence_dice(self) -> Breakdown:
        breakdown = Breakdown.of(
            Term("base", 4), Term("levels" if self.sheet.classes else "hit-dice", self.level)
        )
        if self.sheet.classes:
            breakdown = breakdown.becomes(min(breakdown.total, tables.MOST_DEFENCE_DICE), "maximum")
        return self.overridden("max_defence_dice", breakdown)

    @cached_property
    def defence_die(self) -> Breakdown:
        return self.base_stat("defence_die", Term("hit-die", self.hit_die))

    @property
    def defence_dice(self) -> int:
        return max(0, self.max_defence_dice.total - self.state.defence_dice_spent)

    @property
    def defence_dice_a_round(self) -> int:
        return arithmetic.defence_dice_a_round(self.max_defence_dice.total)

    def spendable(self, *, in_fight: bool) -> int:
        this_round = (
            self.defence_dice_a_round - self.state.spent_this_round if in_fight else self.defence_dice
        )
        return max(0, min(tables.DEFENCE_DICE_A_ROLL, self.defence_dice, this_round)) if self.acts else 0

    # Rolls

    def standing_save(self, ability: str) -> Breakdown:
        first = self.edition.classes.get(self.sheet.classes[0].name) if self.sheet.classes else None
        trained = [self.proficiency] if first and ability in first.good_saves else []
        return self.base_stat(f"save_{ability}", self.ability(ability), *trained)

    def initiative(self) -> tuple[Breakdown, Advantage]:
        own, check = modifiers.advantage(self, Selector.INITIATIVE), self.check_advantage("dex")
        bonus = self.base_stat("initiative", self.ability("dex")).plus(
            *modifiers.terms(self, Selector.INITIATIVE)
        )
        return bonus, Advantage(own.better + check.better, own.worse + check.worse)

    def medicine(self) -> tuple[Breakdown, Advantage]:
        found = skills.check(self, "medicine")
        return found.standing.as_one("medicine").plus(*found.changes), found.edge

    def skill_terms(self, skill_id: str) -> list[Term]:
        is_medic = skill_id == "medicine" and self.has_trait(Flag.MEDICINE_PROFICIENCY)
        times = min(2, self.sheet.skill_ranks.get(skill_id, int(is_medic)))
        return [Term("expertise" if times == 2 else "proficiency", times * self.proficiency.value)]

    def check_modifiers(self, situation: Situation) -> tuple[list[Term], Advantage]:
        edge = self.advantage(Selector.CHECK, situation)
        if "skill=stealth" in situation.facts and self.armour and self.armour.noisy:
            edge = Advantage(edge.better, (*edge.worse, "armour"))
        return modifiers.terms(self, Selector.CHECK, situation), edge

    @property
    def casts_cures(self) -> bool:
        return any(self.levels_in(name) >= level for name, level in tables.CURES_FROM.items())

    @cached_property
    def hands_pool(self) -> Breakdown:
        points = Dice(modifier=5 * self.levels_in("paladin"))
        return self.base_stat("lay_on_hands", Term("paladin-levels", self.converted(points)))

    def xp_for(self, level: int) -> int | None:
        return dict(enumerate((0, *self.drafts.experience), 1)).get(level)

    # Attacks

    def ready(self, attack: Attack) -> ResolvedAttack:
        weapon = attacks.weapon_of(self, attack)
        damage = weapon.damage
        if "versatile" in weapon.tags and attack.grip == "two-handed":
            damage = TWO_HANDED_DIE[damage]
        dice = Dice.parse(damage)
        martial = self.has_trait(Flag.MARTIAL_ARTS) and "monk" in weapon.tags
        if martial:
            monk_die = Dice.of(1, 4 + 2 * bisect_right((5, 11, 17), self.levels_in("monk")))
            dice = max(dice, monk_die, key=lambda each: each.average)
        if martial or "finesse" in weapon.tags:
            ability = self.best_ability("str", "dex")
        else:
            ability = self.ability("dex" if "ranged" in weapon.tags else "str")
        enhancement = Term("enhancement", attack.enhancement)
        modifier = Breakdown.of(ability, enhancement) if dice.highest else Breakdown()
        ready = attacks.assemble(
            self, attack, weapon, Breakdown.of(ability, self.proficiency, enhancement), dice, modifier
        )
        pool = Breakdown.of(Term("weapon", self.converted(ready.dice)), *ready.modifier.terms)
        # A monster's attack names no weapon, but its javelin is thrown all the same.
        namesake = self.edition.weapons.get(self.edition.weapon_names.find(attack.name) or "", weapon)
        ready = replace(ready, tags=ready.tags | {"thrown", "hurled"}.intersection(namesake.tags))
        return replace(ready, pool=pool.at_least(1) if ready.dice.highest > 0 else Breakdown())

    def attack_bonus(self, attack: ResolvedAttack, situation: Situation | None = None) -> Breakdown:
        terms = modifiers.terms(
            self, Selector.ATTACK, situation or Situation(facts_of(attack), attack=attack)
        )
        return attack.bonus.as_one("attack-bonus").plus(*terms)

    def own_routine(self, attack: int) -> tuple[tuple[int, int], ...]:
        gained = (bisect_right(levels, self.levels_in(name)) for name, levels in tables.EXTRA_ATTACKS.items())
        return ((attack, 0),) * (1 + max(gained))

    @cached_property
    def caster_level(self) -> Breakdown:
        return self.base_stat("caster_level", Term("levels", self.level))

    @property
    def spell_dc(self) -> Breakdown:
        return self.base_stat("spell_dc", Term("base", 8), self.casting_ability(), self.proficiency)

    @property
    def spell_attack(self) -> Breakdown:
        return self.base_stat("spell_attack", self.casting_ability(), self.proficiency)

    # Descriptions

    def hints(self) -> tuple[Message, ...]:
        if not self.levels_in("monk") or "martial-arts" in self.sheet.traits:
            return ()
        sheet = replace(self.creature.sheet, traits=(*self.sheet.traits, "martial-arts"))
        trained = self.of(replace(self.creature, sheet=sheet))
        return () if trained.attacks == self.attacks else (message("trait-would-help", term="martial-arts"),)

    def stats(self) -> tuple[Stat, ...]:
        signed, dice, sides = Style.SIGNED, Style.DICE, self.defence_die.total
        speed = self.speed()
        pool = self.max_defence_dice
        left = pool.as_one("full-pool").becomes(self.defence_dice, "spent")
        this_round = Breakdown.of(Term("spent", self.state.spent_this_round))
        return (
            self.stat("max_health", self.health_breakdown, lowest=1),
            self.stat("serious_levels", self.serious_levels, lowest=1),
            self.stat("ac", self.ac()),
            self.stat("ac_ranged", self.ac(ranged=True)),
            self.stat("armour_dice", self.armour_dice, dice, lowest=0),
            self.stat("soak_dice", self.soak_dice, dice, lowest=0),
            self.stat("max_defence_dice", pool, lowest=0),
            self.stat("defence_die", self.defence_die, Style.DIE, lowest=2),
            Stat("defence_dice", left, sides=sides, hampered=not self.defence_dice),
            Stat("this_round", this_round, out_of=self.defence_dice_a_round),
            Stat("speed", speed, Style.FEET, hampered=speed.total < self.sheet.speed),
            self.stat("initiative", self.initiative()[0], signed),
            self.stat("medicine", skills.medicine(self, "medicine"), signed),
            *(
                self.stat(
                    f"save_{ability}",
                    self.standing_save(ability).plus(*modifiers.terms(self, Selector.SAVE, about(ability))),
                    signed,
                )
                for ability in ABILITIES
            ),
            self.stat("caster_level", self.caster_level, lowest=0),
            self.stat("spell_dc", self.spell_dc),
            self.stat("spell_attack", self.spell_attack, signed),
            replace(self.stat("sneak_dice", self.sneak_dice, lowest=0), sides=6),
            self.stat("lay_on_hands", self.hands_pool, dice, lowest=0),
        )

    def public_attack_stats(self, attack: ResolvedAttack) -> dict[str, int]:
        return {"pool": attack.pool.total} if attack.pool else {}

    def public_stats(self) -> dict[str, int | bool]:
        return {
            "ac": self.ac().total,
            "ac_ranged": self.ac(ranged=True).total,
            "armour_dice": self.armour_dice.total,
            "soak_dice": self.soak_dice.total,
            "defence_dice": self.defence_dice,
            "max_defence_dice": self.max_defence_dice.total,
            "defence_die": self.defence_die.total,
            "dressed": self.state.dressed,
            "death_successes": self.state.death_successes,
            "death_failures": self.state.death_failures,
        }
