"""Which languages the user has asked the operating system for."""

import locale
import os
import re
import sys
from collections.abc import Sequence


def _of_the_environment() -> list[str]:
    """As gettext reads it: LANGUAGE is a list that outranks the locale, unless that is plain C."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if setting in ("C", "POSIX"):
        return ["en"]
    return [each for each in (os.environ.get("LANGUAGE") or setting).split(":") if each]


def _of_windows() -> list[str]:
    """The language of its menus, which the locale's formats need not share."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def wanted_languages(desktop: Sequence[str] = ()) -> list[str]:
    """Bare codes, the most wanted first. `desktop` counts where no variable is set, as from the Finder."""
    names = _of_the_environment() or desktop or _of_windows()
    return [re.split("[-_.@]", name)[0].lower() for name in names]
