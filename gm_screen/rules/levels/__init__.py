"""Health Levels, house rules for 5e, draft 0.2.2."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from gm_screen.domain.creature import ABILITIES, BODY_PARTS, Creature
from gm_screen.domain.house import House
from gm_screen.reference.edition import edition
from gm_screen.rules.drafts import ConversionTable, DraftTable
from gm_screen.rules.homebrew import with_own
from gm_screen.rules.levels import attack as attacks
from gm_screen.rules.levels import bursts, describe, drafts, fields, harm, healing, magic, reference, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.protocol import RuleSet


class Levels(RuleSet[LevelsBody]):
    id = "levels"
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]] = tables.RULINGS
    aims = BODY_PARTS
    aims_are_extension = True
    all_switches = attacks.SWITCHES
    attack_rolls = attacks.ROLLS
    stance_options = bursts.SWITCHES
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
    table_figures = ("ac", "defence_dice")
    panel_figures = ("ac", "speed", "armour_dice", "soak_dice", "defence_dice", "this_round")
    card_figures = ("ac", "speed", "armour_dice", "soak_dice")

    def __init__(self, rulings: Mapping[str, str], house: House | None = None) -> None:
        house = house or House()
        self.rulings = rulings
        self.edition = with_own(edition("srd51.toml"), house.items)
        self.drafts = drafts.amended(house.drafts)

    def draft_tables(self) -> tuple[DraftTable, ...]:
        return drafts.draft_tables(self.drafts)

    def conversion(self) -> ConversionTable | None:
        return self._conversion

    @cached_property
    def _conversion(self) -> ConversionTable:
        return drafts.conversion_table(self.drafts, as_printed=self.rulings["conversion"] == "printed")

    def body(self, creature: Creature) -> LevelsBody:
        return LevelsBody(creature, self.edition, self.rulings, self.drafts)

    item_fields = staticmethod(fields.item_fields)
    sufferings = staticmethod(describe.sufferings)
    tracks = staticmethod(describe.tracks)
    dials = staticmethod(describe.dials)
    corrected = staticmethod(describe.corrected)
    aim_penalties = staticmethod(attacks.aim_penalties)
    switches = staticmethod(attacks.switches)
    attack = staticmethod(attacks.attack)
    boon = staticmethod(describe.boon)
    casting = staticmethod(bursts.casting)
    stance_switches = staticmethod(bursts.stance_switches)
    roll_burst = staticmethod(bursts.roll_burst)
    suffer = staticmethod(bursts.suffer)
    trial = staticmethod(bursts.trial)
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
    outlook = staticmethod(healing.outlook)
