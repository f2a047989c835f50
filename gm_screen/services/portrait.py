"""A creature as tables, panels and cards show it. It never changes, and works each figure out once."""

from functools import cached_property

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import Counter, Creature
from gm_screen.domain.working import Sum
from gm_screen.rules import Rules, counters
from gm_screen.rules.body import Body
from gm_screen.rules.views import Dial, Figure, Health, Outlook, ReadyAttack, Suffering, Track


class Portrait:
    def __init__(self, creature: Creature, rules: Rules) -> None:
        self.creature = creature
        self.rules = rules
        self.id = creature.id
        self.name = creature.name
        self.body: Body = rules.body(creature)

    @cached_property
    def unready(self) -> "Portrait":
        """As an attacker finds it before its first turn. The fight knows that, not its own state."""
        condition = Condition("flat-footed", until="start", until_name=self.name)
        return Portrait(self.body.bearing(condition).creature, self.rules)

    @cached_property
    def health(self) -> Health:
        return self.body.health_view()

    @cached_property
    def own_health(self) -> Health:
        """What rest has to mend, whatever shape it is in."""
        return self.body.unshaped().health_view()

    @property
    def is_patient(self) -> bool:
        return self.body.unshaped().is_hurt or self.body.is_failing

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in self.body.figures()}

    @cached_property
    def attacks(self) -> tuple[tuple[ReadyAttack, Sum], ...]:
        """Each attack, with its bonus as things stand."""
        return tuple((attack, self.body.attack_bonus(attack)) for attack in self.body.attacks)

    @cached_property
    def sufferings(self) -> tuple[Suffering, ...]:
        return self.rules.sufferings(self.body)

    @cached_property
    def outlook(self) -> Outlook:
        return self.rules.outlook(self.body.unshaped())

    @property
    def counters(self) -> list[tuple[Counter, int]]:
        """Each with the uses left."""
        return [(each, counters.left(self.body, each)) for each in self.body.sheet.counters]

    @property
    def tracks(self) -> tuple[Track, ...]:
        return self.rules.tracks(self.body)

    @property
    def dials(self) -> tuple[Dial, ...]:
        return self.rules.dials(self.body)
