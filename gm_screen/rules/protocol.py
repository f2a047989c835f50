"""What a rule set must offer."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol, TypeVar

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import Creature
from gm_screen.domain.house import House
from gm_screen.domain.play import Play
from gm_screen.reference.edition import Edition, Spell
from gm_screen.rules.body import Body
from gm_screen.rules.drafts import ConversionTable, DraftTable
from gm_screen.rules.fields import Field
from gm_screen.rules.panels import Panel
from gm_screen.rules.requests import Blow, Burst, Casting, Remedy, Scene, Stance, Trial
from gm_screen.rules.views import Dial, Need, Outlook, StockCure, Suffering, Track

B = TypeVar("B", bound=Body)


class RuleSet(Protocol[B]):
    id: ClassVar[str]
    ruling_options: ClassVar[Mapping[str, tuple[str, ...]]]
    """The default stands first."""
    aims: ClassVar[tuple[str, ...]]
    aims_are_extension: ClassVar[bool]
    all_switches: ClassVar[tuple[str, ...]]
    attack_rolls: ClassVar[tuple[str, ...]]
    stance_options: ClassVar[tuple[str, ...]]
    saves: ClassVar[Mapping[str, str]]
    """Each ability that has a save, with the key of that save's figure."""
    once_a_turn: ClassVar[tuple[str, ...]]
    """The switches that go with only the first hit of a full attack."""
    higher_slots: ClassVar[bool]
    """A spell gains by being cast from a higher slot."""
    forms_have_health: ClassVar[bool]
    ready_moves_initiative: ClassVar[bool]
    turn_rolls: ClassVar[tuple[str, ...]]
    called_totals: ClassVar[tuple[str, ...]]
    """Rolls whose natural die seldom matters, so that a player is asked for the total."""
    conditions: ClassVar[tuple[str, ...]]
    traits: ClassVar[tuple[str, ...]]
    bonuses: ClassVar[tuple[str, ...]]
    unused_columns: ClassVar[tuple[str, ...]]
    treatments: ClassVar[tuple[str, ...]]
    remedies: ClassVar[tuple[str, ...]]
    cure_slots: ClassVar[range]
    table_figures: ClassVar[tuple[str, ...]]
    panel_figures: ClassVar[tuple[str, ...]]
    card_figures: ClassVar[tuple[str, ...]]

    edition: Edition
    rulings: Mapping[str, str]

    def __init__(self, rulings: Mapping[str, str], house: House | None = None) -> None: ...

    def item_fields(self, kind: str, /) -> tuple[Field, ...]:
        """What a campaign says of its own weapon, armour, shield or spell."""

    def draft_tables(self) -> tuple[DraftTable, ...]: ...

    def conversion(self) -> ConversionTable | None:
        """None where published dice are rolled as they stand."""

    def body(self, creature: Creature, /) -> B: ...

    def sufferings(self, body: B, /) -> tuple[Suffering, ...]: ...

    def tracks(self, body: B, /) -> tuple[Track, ...]: ...

    def dials(self, body: B, /) -> tuple[Dial, ...]: ...

    def corrected(self, body: B, key: str, value: int | bool | str, /) -> B:
        """Set one dial, with no side effect."""

    def aim_penalties(self, target: B, blow: Blow, /) -> dict[str, int]: ...

    def switches(self, attacker: B, target: B, blow: Blow, scene: Scene, /) -> dict[str, bool]:
        """The switches that can matter to this blow, as the situation presets them."""

    def attack(self, attacker: B, target: B, blow: Blow, scene: Scene, play: Play, /) -> tuple[B, B]: ...

    def boon(self, boon_id: str, bearer: B, allies: Sequence[B], /) -> Condition:
        """A ready-made condition, with the figures that this bearer would get."""

    def casting(self, caster: B, spell: Spell, /) -> Casting: ...

    def stance_switches(self, target: B, /) -> dict[str, bool]: ...

    def roll_burst(self, roller: Creature, burst: Burst, target: B, play: Play, /) -> list[int]:
        """Once for all targets: an amount for each part."""

    def suffer(
        self, target: B, burst: Burst, amounts: list[int], stance: Stance, scene: Scene, play: Play, /
    ) -> tuple[B, bool]:
        """Gives also whether it saved."""

    def trial(self, body: B, asked: Trial, stance: Stance, scene: Scene, play: Play, /) -> B: ...

    def after_harm(self, before: B, after: B, scene: Scene, play: Play, /) -> B: ...

    def hurt(self, body: B, amount: int, play: Play, /, *, nonlethal: bool = False) -> B: ...

    def heal(self, body: B, amount: int, play: Play, /) -> B: ...

    def start_turn(self, body: B, play: Play, /) -> B: ...

    def stabilise(self, patient: B, healer: B, play: Play, /) -> B: ...

    def dress(self, patient: B, healer: B, play: Play, /) -> B: ...

    def treat(self, patient: B, healer: B, other_patients: int, play: Play, /) -> B: ...

    def without_carer(self, patient: B, /) -> B: ...

    def pay_for(self, healer: B, remedy: Remedy, /) -> B: ...

    def cure(self, patient: B, healer: B, remedy: Remedy, play: Play, /) -> B: ...

    def stock_cure(self, slot: int, caster_level: int, /) -> StockCure: ...

    def short_rest(self, body: B, play: Play, /) -> B: ...

    def pass_day(self, body: B, carer: B | None, resting: bool, play: Play, /) -> B: ...

    def panels(self, anyone: B, /) -> tuple[Panel, ...]: ...

    def need(self, body: B, /) -> Need | None:
        """The next thing that someone should do for it."""

    def outlook(self, body: B, /) -> Outlook: ...
