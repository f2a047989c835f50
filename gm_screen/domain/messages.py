"""Messages for the GM, kept as a code and values so that they can be worded in any language."""

from msgspec import Struct, field

Value = int | str
IN_POLISH = "\x1f"
"""The separator between English and Polish in a value named `gist`."""


class Message(Struct, frozen=True):
    code: str
    values: dict[str, Value] = field(default_factory=dict)


def message(code: str, /, **values: Value) -> Message:
    return Message(code, values)


class Refusal(Exception):
    """A request that cannot be carried out. Whatever raised it has changed nothing."""

    def __init__(self, code: str, /, *, nearest: str = "", **values: Value) -> None:
        super().__init__(code, values)
        self.code = code
        self.message = Message(code, values)
        self.nearest = nearest
        self.place: Message | None = None
        self.cause: Refusal | None = None

    def at(self, place: Message) -> "Refusal":
        """Say where the fault lies: a field, or a file's row and column."""
        self.place = place
        return self

    def because(self, cause: "Refusal | None") -> "Refusal":
        """Give the fault behind this one, which is shown after it."""
        self.cause = cause
        return self
