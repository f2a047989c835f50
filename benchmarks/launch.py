"""Whole processes, timed from outside: the window and the command line against bare Qt and SQLAlchemy."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.scenes import battle, report
from gm_screen.commands.demos import create_demo

_ROUNDS = 9
_QUERY = """
import sys
from sqlalchemy import create_engine, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
class Base(DeclarativeBase): pass
class Row(Base):
    __tablename__ = "creature"
    id: Mapped[int] = mapped_column(primary_key=True)
Session(create_engine("sqlite:///" + sys.argv[1])).scalars(select(Row)).all()
"""
# ru_maxrss would count the memory of the process that started this one.
_PAINTED = """
application.processEvents()
window.repaint()
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")), flush=True)
import os; os._exit(0)
"""
_BARE_WINDOW = f"""{_QUERY}
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel("GM Screen"))
window.resize(1366, 768)
window.show()
{_PAINTED}"""
# The event loop is replaced once the program itself has imported Qt, so that its order of imports counts.
_WINDOW = f"""
import sys
def painted(application):
    window = next(each for each in application.topLevelWidgets() if each.isVisible())
{_PAINTED.replace(chr(10), chr(10) + "    ")}
class Watcher:
    def find_spec(self, *module):
        if hasattr(sys.modules.get("PySide6.QtWidgets"), "QApplication"):
            sys.modules["PySide6.QtWidgets"].QApplication.exec = painted
sys.meta_path.insert(0, Watcher())
from gm_screen.cli import main
main()
"""
_RUN = "import sys; from gm_screen.cli import main; main(['run', sys.argv[1]])"


def _taking_turns(programs: Sequence[tuple[str, Path]]) -> list[tuple[float, str]]:
    """Return each command's median time and output. They run by turns, so that load slows all alike."""
    times: list[list[float]] = [[] for _each in programs]
    printed = [""] * len(programs)
    for _round in range(_ROUNDS):
        for place, (code, path) in enumerate(programs):
            start = perf_counter()
            printed[place] = subprocess.run(
                [sys.executable, "-c", code, os.fspath(path)],
                input="show Halszka\n",
                capture_output=True,
                encoding="utf-8",
                check=True,
            ).stdout
            times[place].append((perf_counter() - start) * 1000)
    return [(median(each), text) for each, text in zip(times, printed, strict=True)]


def main() -> None:
    with TemporaryDirectory() as folder:
        demo, vast = Path(folder, "demo.gmscreen"), Path(folder, "vast.gmscreen")
        create_demo(demo, "levels").close()
        battle(vast, "levels", 200, 2000, 100_000).close()
        bare, window, large, query, line = _taking_turns(
            [(_BARE_WINDOW, demo), (_WINDOW, demo), (_WINDOW, vast), (_QUERY, demo), (_RUN, demo)]
        )
    report("launch to a painted window", window[0], bare[0], 1.4)
    report("its peak memory", int(window[1]) / 1024, int(bare[1]) / 1024, 1.5, "MB")
    report("launch on the vast campaign", large[0], window[0], 1.3)
    report("run, with one show", line[0], query[0], 1.5)


if __name__ == "__main__":
    main()
