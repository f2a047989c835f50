"""The kinds of entry in the table of actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gm_screen.gui.desk import Desk
from gm_screen.services.portrait import Portrait

if TYPE_CHECKING:
    from gm_screen.gui.main_window import MainWindow

Test = Callable[[Desk], bool]
Fits = Callable[[Desk, Portrait], bool]
Wording = Callable[[Desk], str] | None


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    text: str
    keys: str
    """With spaces between several."""
    run: Callable[["MainWindow"], object]
    """A dialog that it gives back is opened."""
    available: Test | None = None
    """None for what needs no campaign."""
    short: str = ""
    """Its text on a button."""
    worded: Wording = None
    """For a text that follows the campaign."""


def always(desk: Desk) -> bool:
    return True


def anyone(desk: Desk, who: Portrait) -> bool:
    return True


def living(desk: Desk, who: Portrait) -> bool:
    return not who.body.is_dead


def on_campaign(
    name: str,
    text: str,
    keys: str,
    run: Callable[[Desk], object],
    available: Test = always,
    short: str = "",
    worded: Wording = None,
) -> Entry:
    return Entry(name, text, keys, lambda window: window.desk and run(window.desk), available, short, worded)


def on_creature(
    name: str,
    text: str,
    keys: str,
    run: Callable[[Desk, Portrait], object],
    fits: Fits = anyone,
    short: str = "",
    worded: Wording = None,
) -> Entry:
    def available(desk: Desk) -> bool:
        return desk.selected is not None and fits(desk, desk.selected)

    return on_campaign(
        name, text, keys, lambda desk: desk.selected and run(desk, desk.selected), available, short, worded
    )


def on_chosen(
    name: str,
    text: str,
    keys: str,
    run: Callable[[Desk, Sequence[Portrait]], object],
    fits: Fits = living,
    short: str = "",
    worded: Wording = None,
) -> Entry:
    """For all the selected creatures that it fits."""

    def fitting(desk: Desk) -> list[Portrait]:
        return [who for who in desk.chosen if fits(desk, who)]

    return on_campaign(
        name,
        text,
        keys,
        lambda desk: run(desk, fitting(desk)),
        lambda desk: bool(fitting(desk)),
        short,
        worded,
    )
