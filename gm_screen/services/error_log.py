"""Writes unexpected errors to a file, for bug reports."""

import logging
import platform
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from gm_screen import __version__
from gm_screen.storage.paths import error_log

_LARGEST = 2**20


def record(error: BaseException) -> Path | None:
    """Append an error to the log. Return the file, or None if that cannot be written either."""
    file = error_log()
    heading = f"GM Screen {__version__}, Python {platform.python_version()}, {platform.platform()}"
    entry = logging.makeLogRecord({"msg": heading, "exc_info": (type(error), error, error.__traceback__)})
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(_Handler(file, "a", _LARGEST, 1, "utf-8", errors="backslashreplace")) as handler:
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(entry)
    except OSError:
        return None
    return file


class _Handler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Raise, where the standard handler prints a traceback and goes on as if it had written."""
        raise OSError
