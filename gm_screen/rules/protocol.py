"""What a rule set must offer."""

from collections.abc import Mapping
from typing import ClassVar, Protocol, TypeVar

from gm_screen.domain.creature import Creature
from gm_screen.domain.homebrew import HomebrewContent
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common.saves import Evasion, Share
from gm_screen.rules.homebrew.editable_tables import ConversionTable, EditableTable
from gm_screen.rules.homebrew.fields import Field
from gm_screen.rules.reference_panels import Panel
from gm_screen.rules.requests import (
    AreaEffect,
    AttackRequest,
    CasterStats,
    CombatContext,
    HealingRequest,
    SaveRequest,
    TargetOptions,
)
from gm_screen.rules.views import (
    AttackResult,
    EditableField,
    Need,
    RecoveryEstimate,
    StatusEntry,
    StockCure,
    Track,
)
from gm_screen.srd.edition import Edition
from gm_screen.srd.spells import Spell

B = TypeVar("B", bound=Actor)


class RuleSet(Protocol[B]):
    id: ClassVar[str]
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]]
    """The options of each ruling. The default stands first."""
    aims_are_extension: ClassVar[bool]
    all_switches: ClassVar[tuple[str, ...]]
    attack_rolls: ClassVar[tuple[str, ...]]
    target_switch_names: ClassVar[tuple[str, ...]]
    spell_attack_switches: ClassVar[tuple[str, ...]]
    """Those of `all_switches` that can matter to a ray or a touch."""
    saves: ClassVar[Mapping[str, str]]
    """Each ability that has a save, with the key of that save's figure."""
    once_a_turn: ClassVar[tuple[str, ...]]
    """The switches that go with only the first hit of a full attack."""
    higher_slots: ClassVar[bool]
    """Whether a spell gains by being cast from a higher slot."""
    forms_have_health: ClassVar[bool]
    has_templates: ClassVar[bool]
    critical_drain: ClassVar[int]
    """How many times a critical hit counts its ability loss or negative levels."""
    ready_moves_initiative: ClassVar[bool]
    turn_rolls: ClassVar[tuple[str, ...]]
    called_totals: ClassVar[tuple[str, ...]]
    """Rolls whose natural die seldom matters, so that a player is asked for the total."""
    bonuses: ClassVar[tuple[str, ...]]
    unused_columns: ClassVar[tuple[str, ...]]
    treatments: ClassVar[tuple[str, ...]]
    round_of_care: ClassVar[str]
    """The treatment that the whole party can be given at once."""
    counts_supplies: ClassVar[bool]
    names_its_rests: ClassVar[bool]
    """Whether an hour and a night are called a short and a long rest."""
    remedies: ClassVar[tuple[str, ...]]
    cure_slots: ClassVar[range]
    table_stats: ClassVar[tuple[str, ...]]
    panel_stats: ClassVar[tuple[str, ...]]
    card_stats: ClassVar[tuple[str, ...]]

    aims: tuple[str, ...]
    """The parts that can be aimed at; none where called shots are switched off."""
    edition: Edition
    rulings: Mapping[str, str]

    def __init__(self, rulings: Mapping[str, str], house: HomebrewContent | None = None) -> None: ...

    def item_fields(self, kind: str, /) -> tuple[Field, ...]:
        """What a campaign says of its own weapon, armour, shield or spell."""

    def editable_tables(self) -> tuple[EditableTable, ...]: ...

    def conversion(self) -> ConversionTable | None:
        """The conversion of published dice; None where they are rolled as they stand."""

    def actor(self, creature: Creature, /) -> B: ...

    def status_entries(self, actor: B, /) -> tuple[StatusEntry, ...]: ...

    def tracks(self, actor: B, /) -> tuple[Track, ...]: ...

    def editable_fields(self, actor: B, /) -> tuple[EditableField, ...]: ...

    def corrected(self, actor: B, key: str, value: int | bool | str, /) -> B:
        """Set one editable field, with no side effect."""

    def aim_penalties(self, target: B, request: AttackRequest, /) -> dict[str, int]: ...

    def switches(
        self, attacker: B, target: B, request: AttackRequest, combat: CombatContext, /
    ) -> dict[str, bool]:
        """The switches that can matter to this attack, as the situation presets them."""

    def attack(
        self, attacker: B, target: B, request: AttackRequest, combat: CombatContext, roller: Roller, /
    ) -> AttackResult[B]: ...

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(self.edition.conditions)

    def casting(self, caster: B, spell: Spell | None = None, /, *, ranged: bool = True) -> CasterStats:
        """The caster's figures for a spell or, with none, for a feature of its own."""

    def contest(self, kind: str, attacker: B, target: B, roller: Roller, /) -> bool:
        """Whether the attacker wins a `grapple`, a `trip`, or its `escape` from the target's hold."""

    def target_switches(self, target: B, /) -> dict[str, bool]: ...

    def roll_area_effect(self, source: Creature, area: AreaEffect, target: B, roller: Roller, /) -> list[int]:
        """Roll an area's damage once for all targets: an amount for each part."""

    def is_immune(self, target: B, area: AreaEffect, /) -> bool:
        """Whether nothing of the effect can harm the target, so that no save is asked for."""

    def take_damage(
        self,
        target: B,
        area: AreaEffect,
        rolled: list[int],
        share: Share,
        options: TargetOptions,
        roller: Roller,
        /,
    ) -> B:
        """Apply an area effect's damage to one target, past its armour and resistances."""

    def saving_throw(
        self, actor: B, asked: SaveRequest, combat: CombatContext, roller: Roller, /
    ) -> tuple[B, bool]:
        """Return the actor, which may have spent dice, and whether it saved."""

    def evasion(self, actor: B, options: TargetOptions, /) -> Evasion: ...

    def before_first_turn(self, actor: B, /) -> B:
        """The actor as an attacker finds it in a fight in which it has not yet acted."""

    def after_harm(self, before: B, after: B, combat: CombatContext, roller: Roller, /) -> B: ...

    def hurt(self, actor: B, amount: int, roller: Roller, /, *, nonlethal: bool = False) -> B: ...

    def heal(self, actor: B, amount: int, roller: Roller, /) -> B: ...

    def start_turn(self, actor: B, roller: Roller, /) -> B: ...

    def stabilise(self, patient: B, healer: B, roller: Roller, /) -> B: ...

    def dress(self, patient: B, healer: B, roller: Roller, /) -> B: ...

    def treat(self, patient: B, healer: B, other_patients: int, roller: Roller, /) -> B: ...

    def without_carer(self, patient: B, /) -> B: ...

    def cure(self, patient: B, healer: B, healing_request: HealingRequest, roller: Roller, /) -> B: ...

    def stock_cure(self, slot: int, caster_level: int, /) -> StockCure: ...

    def short_rest(self, actor: B, roller: Roller, /) -> B: ...

    def pass_day(self, actor: B, carer: B | None, resting: bool, roller: Roller, /) -> B: ...

    def panels(self, anyone: B, /) -> tuple[Panel, ...]: ...

    def need(self, actor: B, /) -> Need | None:
        """The next thing that someone should do for the patient."""

    def recovery_estimate(self, actor: B, /) -> RecoveryEstimate: ...
