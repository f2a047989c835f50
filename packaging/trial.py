"""Uses an installed program as a GM would, from a scratch folder outside the checkout."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from pypdf import PdfReader

import contents

_SECONDS_A_CALL = 180
_NEWCOMER = "Żaneta Łęcka"


class Trial:
    def __init__(self, folder: Path, program: Path) -> None:
        self._folder, self._program = folder, program
        self._environment = {**os.environ, "GM_SCREEN_HOME": str(folder), "PYTHONPATH": "", "LANGUAGE": "en"}
        if sys.platform == "linux":
            self._environment.setdefault("QT_QPA_PLATFORM", "offscreen")

    def _output(self, *command: str | Path, script: str = "") -> str:
        return subprocess.run(
            command,
            input=script,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
            cwd=self._folder,
            env=self._environment,
            timeout=_SECONDS_A_CALL,
        ).stdout

    def _replies(self, campaign: str, *lines: str) -> list[dict[str, Any]]:
        options = ("--json", "--seed", "1", "--lang", "pl")
        answer = self._output(self._program, "run", campaign, *options, script="\n".join(lines))
        return [json.loads(line) for line in answer.splitlines()]

    def _import_a_workbook(self, campaign: str) -> None:
        book = Workbook()
        for row in (("name", "classes", "attacks"), (_NEWCOMER, "Fighter 5", "Longsword")):
            book.worksheets[0].append(row)
        book.save(self._folder / "drużyna.xlsx")
        self._output(self._program, "import", campaign, "drużyna.xlsx")
        # Each of these loads a library of its own.
        samples = Path(__file__).parent.parent / "tests" / "fixtures" / "imports"
        self._output(self._program, "import", campaign, samples / "merged.xls", "--bestiary")
        notes = f"notes of {campaign}"
        self._output(self._program, "new", notes, "--rules", "levels")
        self._output(self._program, "import", notes, samples / "11-fantasy-statblocks.md")

    def _fight(self, campaign: str) -> None:
        roster, status, forecast = self._replies(campaign, "show", "status", "forecast fights=20")
        assert "Runda" in status["text"], status
        assert forecast["data"]["fights"] == 20, forecast
        foes = (each for each in roster["data"] if each["side"] == "foes" and each["state"] == "up")
        foe = max(foes, key=lambda each: each["health"])
        pair = f'"{_NEWCOMER}" "{foe["name"]}"'
        blows = [f"attack {pair} attack=20 bonus=30", "next", "end", f'show "{foe["name"]}"']
        *_, after = self._replies(campaign, f'fight "{_NEWCOMER}"', f"odds {pair}", *blows)
        assert after["data"]["health"] < foe["health"], after

    def _print(self, campaign: str) -> None:
        self._output(self._program, "print", campaign, "karty.pdf")
        text = "".join(page.extract_text() for page in PdfReader(self._folder / "karty.pdf").pages)
        assert _NEWCOMER in " ".join(text.split()), text

    def run(self, tour: Sequence[str | Path]) -> None:
        """Try the program's commands, then its window. `tour` is the command that runs tour.py inside it."""
        for rules in ("grim", "levels"):
            campaign, plan = f"próba {rules}.gmscreen", self._folder / "plan.json"
            self._output(self._program, "new", campaign, "--rules", rules, "--demo")
            wanted = {"campaign": campaign, "modules": contents.modules(), "files": contents.data_files()}
            plan.write_text(json.dumps(wanted))
            self._output(*tour, plan)
            self._import_a_workbook(campaign)
            self._fight(campaign)
            self._print(campaign)

    def double_click(self, windowed: Path) -> None:
        """Start the program as a desktop does, which the tour, building its own window, does not try."""
        campaign, settings = "double-click.gmscreen", self._folder / "settings.json"
        self._output(self._program, "new", campaign, "--rules", "grim", "--demo")
        deadline = time.monotonic() + _SECONDS_A_CALL
        with subprocess.Popen([windowed, campaign], cwd=self._folder, env=self._environment) as window:
            try:
                while not (settings.exists() and campaign.encode() in settings.read_bytes()):
                    assert window.poll() is None, "the window did not start"
                    assert time.monotonic() < deadline, "the window did not open its campaign"
                    time.sleep(0.2)
                time.sleep(1)
                assert window.poll() is None, "the window did not stay open"
            finally:
                window.kill()
