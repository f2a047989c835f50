"""A number that carries its working."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    code: str
    value: int
    off: str = ""
    """Why the term does not count here; empty when it does."""


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, *terms: Term) -> "Sum":
        return cls(tuple(term for term in terms if term.value))

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms if not term.off)

    def plus(self, *terms: Term) -> "Sum":
        return Sum.of(*self.terms, *terms)

    def becomes(self, total: int, code: str) -> "Sum":
        """A factor, floor or override, written as the difference that it makes."""
        return self.plus(Term(code, total - self.total))

    def at_least(self, floor: int) -> "Sum":
        return self.becomes(max(floor, self.total), "minimum")

    def without(self, reason: str, *codes: str) -> "Sum":
        """Switch the named bonuses off. They stay listed, and penalties stay in force."""
        return Sum(
            tuple(
                Term(term.code, term.value, reason)
                if term.code in codes and term.value > 0 and not term.off
                else term
                for term in self.terms
            )
        )

    def as_one(self, code: str) -> "Sum":
        return Sum.of(Term(code, self.total))
