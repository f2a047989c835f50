"""Runs the named benchmarks, or all of them, each in a process and a settings folder of its own."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

NAMES = ("launch", "frames", "bulk", "odds", "forecast")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    with TemporaryDirectory() as home:
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "GM_SCREEN_HOME": home}
        # An installed program has its bytecode.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment, check=True)
