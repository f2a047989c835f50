"""Formats numbers and dice for the language in use."""

from fractions import Fraction

from gm_screen.text.i18n import language


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def decimal(value: float | Fraction, places: int | None = None) -> str:
    """Format a number with as many decimal places as it needs, unless they are given."""
    text = f"{float(value):.12g}" if places is None else f"{float(value):.{places}f}"
    return text.replace(".", "," if language() == "pl" else ".").replace("-", "−")


def dice_text(dice: object) -> str:
    return str(dice).replace("d", "k" if language() == "pl" else "d").replace("-", "−")
