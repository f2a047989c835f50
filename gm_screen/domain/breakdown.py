"""A number that carries its working."""

from dataclasses import dataclass

CONVERTED = "converted:"
"""Begins the code of a term that is a pool; the dice that it was converted from follow."""


@dataclass(frozen=True, slots=True)
class Term:
    code: str
    value: int
    off: str = ""
    """Why the term does not count here; empty when it does."""


@dataclass(frozen=True, slots=True)
class Breakdown:
    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, *terms: Term) -> "Breakdown":
        return cls(tuple([term for term in terms if term.value]))

    @property
    def total(self) -> int:
        # Thrice as quick as `sum`, and every roll of a forecast comes here.
        total = 0
        for term in self.terms:
            if not term.off:
                total += term.value
        return total

    def plus(self, *terms: Term) -> "Breakdown":
        kept = tuple([term for term in self.terms + terms if term.value])
        return self if kept == self.terms else Breakdown(kept)

    def becomes(self, total: int, code: str) -> "Breakdown":
        """A factor, floor or override, written as the difference that it makes."""
        difference = total - self.total
        return self.plus(Term(code, difference)) if difference else self.plus()

    def at_least(self, floor: int) -> "Breakdown":
        return self.becomes(max(floor, self.total), "minimum")

    def without(self, reason: str, *codes: str) -> "Breakdown":
        """Switch the named bonuses off. They stay listed, and penalties stay in force."""
        return Breakdown(
            tuple(
                Term(term.code, term.value, reason)
                if term.code in codes and term.value > 0 and not term.off
                else term
                for term in self.terms
            )
        )

    def as_one(self, code: str) -> "Breakdown":
        return Breakdown.of(Term(code, self.total))
