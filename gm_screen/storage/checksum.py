"""One checksum of all that a campaign file holds. SQLite by itself would miss a changed letter or figure.

It is the sum of every row's CRC, so triggers keep it up in the same transaction as each change.
How it is worked out is part of the file format, and the same for every format.
"""

from collections.abc import Iterator

from sqlalchemy import Connection

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
_NOT_SUMMED = ("seal", "alembic_version")
_SCHEMA = "SELECT sum(crc32(CAST(sql AS BLOB))) FROM sqlite_master WHERE sql IS NOT NULL"


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _tables(connection: Connection) -> Iterator[tuple[str, list[str]]]:
    for table in connection.exec_driver_sql(_TABLES).scalars().all():
        if table not in _NOT_SUMMED:
            columns = connection.exec_driver_sql("SELECT name FROM pragma_table_info(?)", (table,))
            yield table, list(columns.scalars())


def _crc(row: str, columns: list[str]) -> str:
    cells = " || '|' || ".join(f"ifnull({row}.{_quoted(each)}, '~')" for each in columns)
    return f"crc32(CAST({cells} AS BLOB))"


def _compute(connection: Connection) -> int:
    sums = (
        f"SELECT ifnull(sum({_crc('each', columns)}), 0) FROM {_quoted(table)} AS each"
        for table, columns in _tables(connection)
    )
    return sum(connection.exec_driver_sql(query).scalar_one() for query in (_SCHEMA, *sums))


def is_intact(connection: Connection) -> bool:
    return connection.exec_driver_sql("SELECT total FROM seal").scalars().all() == [_compute(connection)]


def renew(connection: Connection) -> None:
    """Compute and store the checksum, after changes that were made without the triggers."""
    connection.exec_driver_sql("DELETE FROM seal")
    connection.exec_driver_sql("INSERT INTO seal (id, total) VALUES (1, ?)", (_compute(connection),))


def install(connection: Connection) -> None:
    for table, columns in list(_tables(connection)):
        gained, lost = f"+ {_crc('NEW', columns)}", f"- {_crc('OLD', columns)}"
        for change, difference in (("INSERT", gained), ("UPDATE", gained + lost), ("DELETE", lost)):
            connection.exec_driver_sql(
                f"CREATE TEMP TRIGGER {_quoted(f'crc_{table}_{change}')} AFTER {change} ON {_quoted(table)} "
                f"BEGIN UPDATE seal SET total = total {difference}; END"
            )
