"""Things to tell the GM, kept as a code and values so that they can be worded in any language."""

from dataclasses import dataclass, field

Value = int | str


@dataclass(frozen=True, slots=True)
class Phrase:
    code: str
    values: dict[str, Value] = field(default_factory=dict)


def phrase(code: str, /, **values: Value) -> Phrase:
    return Phrase(code, values)


class Refusal(Exception):
    """A request that cannot be carried out. Whatever raised it has changed nothing."""

    def __init__(self, code: str, /, *, nearest: str = "", **values: Value) -> None:
        super().__init__(code, values)
        self.code = code
        self.phrase = Phrase(code, values)
        self.nearest = nearest
        self.place: Phrase | None = None

    def at(self, place: Phrase) -> "Refusal":
        """Say where the fault lies: a field, or a file's row and column."""
        self.place = place
        return self
