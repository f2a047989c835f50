"""Putting a file in place whole, so that a power cut leaves either the old one or the new."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_screen.domain.phrase import Refusal

SUFFIX = ".part"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_refusal(error: OSError | sqlite3.Error, file: Path) -> Refusal:
    if isinstance(error, OSError):
        is_full = error.errno in _NO_ROOM
    else:
        is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return Refusal("disk-full" if is_full else "cannot-write", path=str(file))


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """Gives a path to write, which becomes `file` if nothing fails."""
    draft = file.parent / f".{os.urandom(6).hex()}{SUFFIX}"
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise write_refusal(error, file) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    # Windows and some network drives cannot flush a folder.
    with suppress(OSError):
        _flush(file.parent, os.O_RDONLY)
