"""A number that carries its working."""

from fractions import Fraction

from msgspec import Struct

CONVERTED = "converted:"
"""Begins the code of a term that is a pool; the dice that it was converted from follow."""
TIMES = "times:"
"""Begins the code of a term that multiplies those before it, as in `times:1/2:size`."""


class Term(Struct, frozen=True):
    code: str
    value: int
    off: str = ""
    """Why the term does not count here; empty when it does."""


class Breakdown(Struct, frozen=True):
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

    def becomes(self, total: int, code: str, factor: Fraction | float = 0) -> "Breakdown":
        """Add the difference that a floor, an override or a `factor` makes. A factor is shown as one."""
        difference = total - self.total
        code = f"{TIMES}{Fraction(factor)}:{code}" if factor else code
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
