"""Builds the wheel, installs it alone in a new environment, and uses it from outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

EVERY_PAGE = """
import sys
from pathlib import Path
from random import Random
from PySide6.QtWidgets import QApplication
import gm_screen
from gm_screen.gui.application import open_window

assert "site-packages" in gm_screen.__file__
application = QApplication(["smoke", "-platform", "offscreen"])
window = open_window(Path(sys.argv[1]), Random(1))
for page in window.content.tabs:
    window.content.turn_to(page)
    assert not window.grab().isNull()
window.menus.actions["attack"].trigger()
assert window.dialog.sheet.rows
window.close()
"""


def main(folder: Path) -> None:
    environment = {**os.environ, "GM_SCREEN_HOME": str(folder), "PYTHONPATH": ""}

    def output(*command: str | Path, script: str = "") -> str:
        return subprocess.run(
            command,
            input=script,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
            cwd=folder,
            env=environment,
        ).stdout

    pip = ("-m", "pip", "--quiet", "--disable-pip-version-check")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, program = scripts / "python", scripts / "gm-screen"
    output(sys.executable, *pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    output(sys.executable, "-m", "venv", folder / "venv")
    output(python, *pip, "install", *folder.glob("*.whl"))

    for rules in ("grim", "levels"):
        campaign = f"{rules}.gmscreen"
        output(program, "new", campaign, "--rules", rules, "--demo")
        replies = output(
            program, "run", campaign, "--json", "--lang", "pl", script="next\nstatus\n"
        ).splitlines()
        assert "Runda 2" in json.loads(replies[-1])["text"], replies
        output(program, "print", campaign, "cards.pdf")
        assert (folder / "cards.pdf").read_bytes().startswith(b"%PDF")
        output(python, "-c", EVERY_PAGE, campaign)
    print("The installed wheel works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
