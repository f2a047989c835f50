"""Health Levels, house rules for 5e, draft 0.2.2."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from gm_screen.domain.creature import ABILITIES, BODY_PARTS, Creature
from gm_screen.domain.house import HomebrewContent
from gm_screen.reference.edition import edition
from gm_screen.rules.drafts import ConversionTable, EditableTable
from gm_screen.rules.homebrew import with_own
from gm_screen.rules.levels import attack as attacks
from gm_screen.rules.levels import bursts, describe, drafts, fields, harm, healing, magic, reference, tables
from gm_screen.rules.levels.body import LevelsActor
from gm_screen.rules.protocol import RuleSet


class Levels(RuleSet[LevelsActor]):
    id = "levels"
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]] = tables.RULINGS
    aims = BODY_PARTS
    aims_are_extension = True
    all_switches = attacks.SWITCHES
    attack_rolls = attacks.ROLLS
    target_switch_names = bursts.SWITCHES
    saves: ClassVar[Mapping[str, str]] = {ability: f"save_{ability}" for ability in ABILITIES}
    once_a_turn = ("smite", "sneak")
    higher_slots = True
    forms_have_health = True
    ready_moves_initiative = False
    turn_rolls = ("death-save", "recharge", "regeneration")
    called_totals = ("attack", "save", "check", "concentration", "opposed", "resist")
    conditions = tuple(tables.CONDITIONS)
    traits = ("mage-armour", "martial-arts", "medicine-proficiency", "death-saves", "evasion", "shield-spell")
    bonuses = ("other_ac",)
    unused_columns = ("damage_reduction",)
    treatments = ("stabilise", "dress", "treat", "cure")
    remedies = ("spell", "dice", "hands", "temporary")
    cure_slots = range(1, 10)
    table_stats = ("ac", "defence_dice")
    panel_stats = ("ac", "speed", "armour_dice", "soak_dice", "defence_dice", "this_round")
    card_stats = ("ac", "speed", "armour_dice", "soak_dice")

    def __init__(self, rulings: Mapping[str, str], house: HomebrewContent | None = None) -> None:
        house = house or HomebrewContent()
        self.rulings = rulings
        self.edition = with_own(edition("srd51.toml"), house.items)
        self.drafts = drafts.amended(house.drafts)

    def editable_tables(self) -> tuple[EditableTable, ...]:
        return drafts.editable_tables(self.drafts)

    def conversion(self) -> ConversionTable | None:
        return self._conversion

    @cached_property
    def _conversion(self) -> ConversionTable:
        return drafts.conversion_table(self.drafts, as_printed=self.rulings["conversion"] == "printed")

    def actor(self, creature: Creature) -> LevelsActor:
        return LevelsActor(creature, self.edition, self.rulings, self.drafts)

    item_fields = staticmethod(fields.item_fields)
    status_entries = staticmethod(describe.status_entries)
    tracks = staticmethod(describe.tracks)
    editable_fields = staticmethod(describe.editable_fields)
    corrected = staticmethod(describe.corrected)
    aim_penalties = staticmethod(attacks.aim_penalties)
    switches = staticmethod(attacks.switches)
    attack = staticmethod(attacks.attack)
    boon = staticmethod(describe.boon)
    casting = staticmethod(bursts.casting)
    target_switches = staticmethod(bursts.target_switches)
    roll_area_effect = staticmethod(bursts.roll_area_effect)
    apply_area_effect = staticmethod(bursts.apply_area_effect)
    check = staticmethod(bursts.check)
    after_harm = staticmethod(bursts.after_harm)
    hurt = staticmethod(harm.hurt)
    start_turn = staticmethod(magic.start_turn)
    heal = staticmethod(magic.heal)
    stabilise = staticmethod(healing.stabilise)
    dress = staticmethod(healing.dress)
    treat = staticmethod(healing.treat)
    without_carer = staticmethod(healing.without_carer)
    pay_for = staticmethod(magic.pay_for)
    cure = staticmethod(magic.cure)
    stock_cure = staticmethod(magic.stock_cure)
    short_rest = staticmethod(healing.short_rest)
    pass_day = staticmethod(healing.pass_day)
    panels = staticmethod(reference.panels)
    need = staticmethod(healing.need)
    recovery_estimate = staticmethod(healing.recovery_estimate)
