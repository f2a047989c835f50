"""The bundle's entry script."""

import multiprocessing
import os
import sys
from pathlib import Path


def _restore_environment() -> None:
    """Restore the library path, so that a browser that we start does not load the bundle's libraries."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        os.environ.pop("QT_PLUGIN_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before
        # The forecast's worker does need them, and with this it finds them afresh.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def main() -> int:
    # Windows gives no streams to a program without a console.
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    # The forecast's worker is this same executable, and here it turns off to its work.
    multiprocessing.freeze_support()
    _restore_environment()
    if sys.argv[1:2] == ["--tour"]:
        import tour

        return tour.main(sys.argv[2:])

    from gm_screen import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
