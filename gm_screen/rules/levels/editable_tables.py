"""The tables of Health Levels as a campaign has changed them."""

from collections.abc import Mapping
from functools import partial

from gm_screen.domain import limits
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, message
from gm_screen.domain.structs import replace
from gm_screen.rules.homebrew.editable_tables import (
    ConversionRow,
    ConversionTable,
    EditableColumn,
    EditableTable,
    Oddity,
)
from gm_screen.rules.levels.conversion import convert
from gm_screen.rules.levels.tables import Tables, printed_tables

_MOST_LEVELS = 99
WEAPON_DICE = ("1", "1d4", "1d6", "1d8", "1d10", "1d12", "2d6")
# The text's own examples, in its order.
_EXAMPLES = """
    1 1d4 1d4+1 1d6 2d4 1d8 1d10 2d4+2 3d4 2d6 1d12 2d8 3d4+3 4d4 3d6 1d20 2d10 4d4+4 4d6 3d8 2d12 3d10
    5d4+5 5d6 4d8 3d12 6d4+6 6d6 5d8 4d10 7d4+7 7d6 6d8 5d10 4d12 8d4+8 9d4+9 8d6 9d6 7d8 6d10
    10d4+10 11d4+11 10d6 11d6 8d8 7d10 12d6 13d6 9d8 10d8 8d10 14d6 16d6 11d8 12d8 13d8 9d10 10d10
    20d6 14d8 15d8 11d10 12d10 21d6 22d6 23d6 24d6 16d8 13d10 14d10 15d10 25d6 26d6 16d10 40d6
"""


def _columns(tables: Tables) -> dict[str, tuple[float, ...]]:
    return {
        "conversion": tables.conversion,
        "light_levels": tuple(row.light for row in tables.sizes.values()),
        "serious_levels": tuple(row.serious for row in tables.sizes.values()),
        "monster_bonus": tables.monster_bonus,
    }


def _by_average(dice: str, tables: Tables) -> int:
    return convert(Dice.parse(dice), tables, as_printed=False).pool


def amended(changes: Mapping[str, tuple[float, ...]]) -> Tables:
    printed = printed_tables()
    if not changes:
        return printed
    columns = {**_columns(printed), **changes}
    rows = zip(printed.sizes.items(), columns["light_levels"], columns["serious_levels"], strict=True)
    sizes = {
        size: replace(row, light=int(light), serious=int(serious)) for (size, row), light, serious in rows
    }
    bonus = tuple(map(int, columns["monster_bonus"]))
    tables = replace(printed, conversion=columns["conversion"], monster_bonus=bonus, sizes=sizes)
    # An odd entry that the new limits move to another row follows them, like any other dice.
    odd = {dice: pool for dice, pool in printed.printed.items() if _by_average(dice, tables) == pool - 1}
    return replace(tables, printed=odd)


def _tier(low: int, following: int | None) -> Message:
    return message("draft-span", low=low, high=following - 1) if following else message("draft-from", low=low)


def _table(id_: str, corner: Message, rows: tuple[Message, ...], *columns: EditableColumn) -> EditableTable:
    return EditableTable(id_, message(f"draft-{id_}"), message(f"draft-{id_}-note"), corner, rows, columns)


def editable_tables(tables: Tables) -> tuple[EditableTable, ...]:
    now, defaults = _columns(tables), _columns(printed_tables())

    def column(key: str, low: float, high: float = _MOST_LEVELS) -> EditableColumn:
        return EditableColumn(key, message("draft-column", field=key), now[key], defaults[key], low, high)

    pools = tuple(message("draft-dice", n=row + 1) for row in range(len(tables.conversion)))
    limit = replace(column("conversion", 0.5, limits.AMOUNT), halves=True, rising=True)
    sizes = tuple(message("draft-column", field=size) for size in tables.sizes)
    levels = (column("light_levels", 0), column("serious_levels", 1))
    tiers = tuple(map(_tier, tables.tiers, (*tables.tiers[1:], None)))
    return (
        _table("conversion", message("draft-pool"), pools, limit),
        _table("sizes", message("draft-column", field="size"), sizes, *levels),
        _table("hit-dice", message("draft-column", field="hit-dice"), tiers, column("monster_bonus", 0)),
    )


def conversion_table(tables: Tables, *, as_printed: bool) -> ConversionTable:
    converted = partial(convert, tables=tables, as_printed=as_printed)
    examples = [converted(Dice.parse(each)) for each in _EXAMPLES.split()]
    bounds = zip((0, *tables.conversion), tables.conversion, strict=False)
    rows = tuple(
        ConversionRow(pool, over, up_to, tuple(each.source for each in examples if each.pool == pool))
        for pool, (over, up_to) in enumerate(bounds, 1)
    )
    weapons = tuple(converted(Dice.parse(each)) for each in WEAPON_DICE)
    odd = (Oddity(Dice.parse(dice), pool, _by_average(dice, tables)) for dice, pool in tables.printed.items())
    return ConversionTable("conversion", rows, weapons, tuple(odd), as_printed, converted)
