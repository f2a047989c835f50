"""Health Levels, house rules for 5e, draft 0.2.2."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from gm_screen.domain.creature import ABILITIES, BODY_PARTS, Creature
from gm_screen.domain.homebrew import HomebrewContent
from gm_screen.rules.homebrew.editable_tables import ConversionTable, EditableTable
from gm_screen.rules.homebrew.items import with_own
from gm_screen.rules.levels import (
    area_effects,
    death_saves,
    editable_tables,
    healing,
    homebrew_fields,
    magical_healing,
    manoeuvres,
    reference_panels,
    status,
    tables,
    wounds,
)
from gm_screen.rules.levels import attack as attacks
from gm_screen.rules.levels import saves as saving
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.protocol import RuleSet
from gm_screen.srd.edition import edition


class Levels(RuleSet[LevelsActor]):
    id = "levels"
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]] = tables.RULINGS
    aims_are_extension = True
    all_switches = attacks.SWITCHES
    attack_rolls = attacks.ROLLS
    target_switch_names = saving.SWITCHES
    saves: ClassVar[Mapping[str, str]] = {ability: f"save_{ability}" for ability in ABILITIES}
    spell_attack_switches = (
        "advantage",
        "disadvantage",
        "invisible",
        "unarmoured",
        "unsoaked",
        "shield-spell",
    )
    once_a_turn = ("sneak",)
    higher_slots = True
    forms_have_health = True
    has_templates = False
    critical_drain = 1
    ready_moves_initiative = False
    turn_rolls = ("death-save", "recharge", "regeneration")
    called_totals = ("attack", "save", "check", "concentration", "opposed", "resist")
    bonuses = ("other_ac",)
    unused_columns = ("damage_reduction",)
    treatments = ("stabilise", "dress", "treat", "cure")
    round_of_care = "dress"
    counts_supplies = True
    names_its_rests = True
    remedies = ("spell", "dice", "hands", "temporary")
    cure_slots = range(1, 10)
    table_stats = ("ac", "defence_dice")
    panel_stats = ("ac", "speed", "armour_dice", "soak_dice", "defence_dice", "this_round")
    card_stats = ("ac", "speed", "armour_dice", "soak_dice")

    def __init__(self, rulings: Mapping[str, str], house: HomebrewContent | None = None) -> None:
        house = house or HomebrewContent()
        self.rulings = rulings
        self.aims = BODY_PARTS if rulings["called-shots"] == "on" else ()
        self.edition = with_own(edition("srd51.toml"), house.items)
        self.drafts = editable_tables.amended(house.drafts)

    def editable_tables(self) -> tuple[EditableTable, ...]:
        return editable_tables.editable_tables(self.drafts)

    def conversion(self) -> ConversionTable | None:
        return self._conversion

    @cached_property
    def _conversion(self) -> ConversionTable:
        return editable_tables.conversion_table(
            self.drafts, as_printed=self.rulings["conversion"] == "printed"
        )

    def actor(self, creature: Creature) -> LevelsActor:
        return LevelsActor(creature, self.edition, self.rulings, self.drafts)

    item_fields = staticmethod(homebrew_fields.item_fields)
    status_entries = staticmethod(status.status_entries)
    tracks = staticmethod(status.tracks)
    editable_fields = staticmethod(status.editable_fields)
    corrected = staticmethod(status.corrected)
    aim_penalties = staticmethod(attacks.aim_penalties)
    switches = staticmethod(attacks.switches)
    attack = staticmethod(attacks.attack)
    casting = staticmethod(area_effects.casting)
    target_switches = staticmethod(saving.target_switches)
    roll_area_effect = staticmethod(area_effects.roll_area_effect)
    contest = staticmethod(manoeuvres.contest)
    is_immune = staticmethod(area_effects.is_immune)
    take_damage = staticmethod(area_effects.take_damage)
    saving_throw = staticmethod(saving.saving_throw)
    evasion = staticmethod(saving.evasion)
    before_first_turn = staticmethod(status.before_first_turn)
    after_harm = staticmethod(saving.after_harm)
    hurt = staticmethod(wounds.hurt)
    start_turn = staticmethod(death_saves.death_save)
    heal = staticmethod(magical_healing.heal)
    stabilise = staticmethod(healing.stabilise)
    dress = staticmethod(healing.dress)
    treat = staticmethod(healing.treat)
    without_carer = staticmethod(healing.without_carer)
    cure = staticmethod(magical_healing.cure)
    stock_cure = staticmethod(magical_healing.stock_cure)
    short_rest = staticmethod(healing.short_rest)
    pass_day = staticmethod(healing.pass_day)
    panels = staticmethod(reference_panels.panels)
    need = staticmethod(healing.need)
    recovery_estimate = staticmethod(healing.recovery_estimate)
