"""Grim'n'Gritty, Kenneth S. Hood's variant for d20."""

from collections.abc import Mapping
from typing import ClassVar

from gm_screen.domain.creature import BODY_PARTS, Creature
from gm_screen.domain.homebrew import HomebrewContent
from gm_screen.rules.grim import (
    area_effects,
    healing,
    homebrew_fields,
    manoeuvres,
    reference_panels,
    status,
    tables,
    wounds,
)
from gm_screen.rules.grim import attack as attacks
from gm_screen.rules.grim import saves as saving
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.homebrew.editable_tables import ConversionTable, EditableTable
from gm_screen.rules.homebrew.items import with_own
from gm_screen.rules.protocol import RuleSet
from gm_screen.srd.edition import edition


class Grim(RuleSet[GrimActor]):
    id = "grim"
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]] = tables.RULINGS
    aims = (*BODY_PARTS, "chest", "aorta", "vitals", "threat", "pierce", "silent")
    aims_are_extension = False
    all_switches = attacks.SWITCHES
    attack_rolls = attacks.ROLLS
    target_switch_names = saving.SWITCHES
    saves: ClassVar[Mapping[str, str]] = {ability: save for save, ability in tables.SAVES.items()}
    spell_attack_switches = ("sneak", "flanking", "flat-footed", "invisible", "unarmoured")
    once_a_turn = ()
    higher_slots = False
    forms_have_health = False
    has_templates = True
    critical_drain = 2
    ready_moves_initiative = True
    turn_rolls = ("stabilise", "recharge")
    called_totals = ()
    bonuses = ("bonus_hp", "dodge", "other_defence", "magic_armour")
    unused_columns = ("defends_itself",)
    treatments = ("stabilise", "treat", "cure")
    round_of_care = "treat"
    counts_supplies = False
    names_its_rests = False
    remedies = ("spell", "dice", "hands", "temporary")
    cure_slots = range(5)
    table_stats = ("defence", "protection")
    panel_stats = ("defence", "speed", "protection", "wound_penalty", "fortitude", "dead_at")
    card_stats = ("defence", "protection", "speed", "dead_at")

    def __init__(self, rulings: Mapping[str, str], house: HomebrewContent | None = None) -> None:
        house = house or HomebrewContent()
        self.rulings = rulings
        self.edition = with_own(edition("srd35.toml"), house.items)

    def editable_tables(self) -> tuple[EditableTable, ...]:
        return ()

    def conversion(self) -> ConversionTable | None:
        return None

    def actor(self, creature: Creature) -> GrimActor:
        return GrimActor(creature, self.edition, self.rulings)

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
    start_turn = staticmethod(wounds.worsen)
    heal = staticmethod(healing.heal)
    stabilise = staticmethod(healing.stabilise)
    dress = staticmethod(healing.dress)
    treat = staticmethod(healing.treat)
    without_carer = staticmethod(healing.without_carer)
    cure = staticmethod(healing.cure)
    stock_cure = staticmethod(healing.stock_cure)
    short_rest = staticmethod(healing.short_rest)
    pass_day = staticmethod(healing.pass_day)
    panels = staticmethod(reference_panels.panels)
    need = staticmethod(healing.need)
    recovery_estimate = staticmethod(healing.recovery_estimate)
