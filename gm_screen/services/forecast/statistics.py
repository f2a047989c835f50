"""Sums up simulated fights, with margins of error."""

from dataclasses import dataclass, field
from math import sqrt

_Z = 1.96
"""The margins hold 19 times in 20."""


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    margin: float


def chance(count: int, fights: int) -> Estimate:
    """Estimate a chance. The margin is the longer arm of Wilson's interval, so it is never nil."""
    share, spread = count / fights, _Z**2 / fights
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, half + abs(centre - share))


@dataclass(slots=True)
class Mean:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def estimate(self) -> Estimate:
        if self.count < 2:
            return Estimate(float(self.total), float(self.total))
        variance = (self.squares - self.total**2 / self.count) / (self.count - 1)
        return Estimate(self.total / self.count, _Z * sqrt(max(0, variance) / self.count))


@dataclass(slots=True)
class Risk:
    """The counts of fights in which one party member went down (deaths included) and died."""

    name: str
    downs: int = 0
    deaths: int = 0


@dataclass(slots=True)
class Forecast:
    """The counts of simulated fights by outcome."""

    risks: dict[int, Risk]
    fights: int = 0
    wins: int = 0
    wipes: int = 0
    with_death: int = 0
    with_down: int = 0
    clean_wins: int = 0
    """Wins in which nobody of the party went down."""
    wins_with_death: int = 0
    rounds: Mean = field(default_factory=Mean)
    days: Mean = field(default_factory=Mean)
    """Days of recovery, over the fights that someone of the party survives."""

    def chance(self, count: int) -> Estimate:
        return chance(count, self.fights)

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.wipes

    @property
    def verdict(self) -> str:
        """Return the first difficulty that fits the results."""
        bands = (
            ("hopeless", self.wipes, 0.75),
            ("deadly", self.wipes, 0.25),
            ("deadly", self.with_death, 0.4),
            ("stalemate", self.undecided, 0.5),
            ("dangerous", self.wipes, 0.05),
            ("dangerous", self.with_death, 0.1),
            ("risky", self.with_death, 0.02),
            ("risky", self.with_down, 0.25),
        )
        return next((word for word, count, least in bands if count >= least * self.fights), "easy")
