"""The tables that a rule set lets a campaign change, and its conversion of dice if it has one."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.rules.views import Conversion


class EditableColumn(Struct, frozen=True):
    key: str
    title: Message
    values: tuple[float, ...]
    defaults: tuple[float, ...]
    low: float
    high: float
    halves: bool = False
    rising: bool = False


class EditableTable(Struct, frozen=True):
    id: str
    title: Message
    note: Message
    corner: Message
    rows: tuple[Message, ...]
    columns: tuple[EditableColumn, ...]

    @property
    def changed(self) -> bool:
        return any(column.values != column.defaults for column in self.columns)


class ConversionRow(Struct, frozen=True):
    pool: int
    over: float
    up_to: float
    examples: tuple[Dice, ...]
    """The printed dice that convert to this row."""


class Oddity(Struct, frozen=True):
    """An example that is printed in another row than its average's."""

    dice: Dice
    printed: int
    by_average: int


class ConversionTable(Struct, frozen=True):
    table_id: str
    rows: tuple[ConversionRow, ...]
    weapons: tuple[Conversion, ...]
    oddities: tuple[Oddity, ...]
    as_printed: bool
    convert: Callable[[Dice], Conversion]


def check(table: EditableTable, column: EditableColumn, values: Sequence[float]) -> None:
    if len(values) != len(table.rows):
        raise Refusal("draft-rows", n=len(table.rows))
    for row, value in enumerate(values):
        place = message("draft-cell", n=row + 1, field=column.key)
        shown = f"{value:g}"
        if not column.low <= value <= column.high:
            low, high = f"{column.low:g}", f"{column.high:g}"
            raise Refusal("out-of-range", value=shown, low=low, high=high).at(place)
        if value % (0.5 if column.halves else 1):
            raise Refusal("not-a-half" if column.halves else "not-a-number", text=shown).at(place)
        if column.rising and row and value <= values[row - 1]:
            raise Refusal("rows-out-of-order", value=shown, low=f"{values[row - 1]:g}").at(place)
