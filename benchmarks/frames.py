"""Times a key press, up to the repainted window."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import sleep

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.scenes import FRAME, battle, milliseconds, report
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.application import open_window
from gm_screen.gui.main_window import MainWindow
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services.campaign import Campaign
from gm_screen.services.working_copy import WorkingCopy

_TURNS = 60
_BETWEEN_KEYS = 0.03
_TO_THE_KEYS_MS = 500


def _press(key: str) -> None:
    combination = QKeySequence(key)[0]  # type: ignore[index]
    focus = QApplication.focusWidget()
    assert focus is not None
    QTest.keyClick(focus, combination.key(), combination.keyboardModifiers())
    _repaint()


def _repaint() -> None:
    # A running event loop would delete closed dialogs now; `processEvents` lets them pile up.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # The first pass lays out, and the second paints.
    QApplication.processEvents()
    QApplication.processEvents()


def _slow_end(times: Sequence[float]) -> float:
    """Return the 95th percentile."""
    return quantiles(times, n=20)[-1]


def _window_on(campaign: Campaign, page: str) -> MainWindow:
    window = open_window(None, Random(1))
    window.showNormal()
    window.resize(1366, 728)
    window.set_campaign(campaign)
    campaign.keep_backups(print).wait()
    window.menus.actions[f"page-{page}"].trigger()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return window


def _fight(campaign: Campaign) -> dict[str, float]:
    """Time the keys of a fight. Each attack is undone, so that the fight lasts."""
    window = _window_on(campaign, "combat")
    times: dict[str, list[float]] = {"Apply": [], "undo": [], "next turn": []}
    while len(times["Apply"]) < _TURNS:
        _press("A")
        _press("Ctrl+Return")
        if window.dialog is not None and window.dialog.accept_button.isEnabled():
            times["Apply"].append(milliseconds(partial(_press, "Return")))
            assert campaign.step_label(undo=True) == "attack"
            times["undo"].append(milliseconds(partial(_press, "Ctrl+Z")))
        elif window.dialog is not None:
            _press("Esc")
        times["next turn"].append(milliseconds(partial(_press, "N")))
        assert window.dialog is None
    window.close()
    return {name: _slow_end(each) for name, each in times.items()}


def _search(path: Path) -> tuple[float, float]:
    """Time the bestiary's search, and the stat block that follows once the keys pause."""
    campaign = Campaign.create(path, "levels")
    known = campaign.bestiary()

    def fill(work: WorkingCopy) -> None:
        for number in range(10_000 - len(known)):
            pattern = known[number % len(known)]
            work.new_monsters.append(replace(pattern, name=f"{pattern.name} {number}"))

    campaign.perform(fill, TypedDice(Random(1)))
    window, keys = _window_on(campaign, "bestiary"), []
    for word in ("dragon", "goblin", "troll", "skeleton", "wolf"):
        keys += [*word, *["Backspace"] * len(word)]
    # The page prepares its search while the GM reaches for the keys.
    QTest.qWait(_TO_THE_KEYS_MS)
    lists, blocks = [], []
    for key in keys:
        lists.append(milliseconds(partial(_press, key)))
        sleep(_BETWEEN_KEYS)
        blocks.append(milliseconds(_repaint))
    window.close()
    return _slow_end(lists), _slow_end(blocks)


def main() -> None:
    _application = QApplication([])
    with TemporaryDirectory() as folder:
        for rules in RULE_SET_IDS:
            usual = _fight(battle(Path(folder, f"{rules}.gmscreen"), rules, 20))
            vast = _fight(battle(Path(folder, f"vast-{rules}.gmscreen"), rules, 200, 2000, 100_000))
            for name, time in usual.items():
                report(f"{rules}: {name}, 20 in the fight", time, FRAME, 1)
                report(f"{rules}: {name}, the vast campaign", vast[name], time, 3)
        listed, shown = _search(Path(folder, "many.gmscreen"))
        report("a keystroke of search in 10,000 monsters", listed, FRAME, 1)
        report("the stat block of the monster found", shown, FRAME, 1)


if __name__ == "__main__":
    main()
