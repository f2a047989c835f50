"""Keeping a cell's text from being run as a formula by a spreadsheet."""

import re

# A spreadsheet set to another separator begins a cell after a semicolon, a tab or a line break too.
_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA = r"""(?=['"]*[=+\-@＝＋－＠])"""
_RISKY = re.compile(_START + _FORMULA)
_GUARD = re.compile(f"{_START}'{_FORMULA}")


def guarded(cell: str) -> str:
    return _RISKY.sub("'", cell)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)
