"""The language in use, and the marks by which texts are found for translation."""

import gettext
import locale
import os
import re
import sys
from collections.abc import Sequence

from gm_screen.bundled import bundled

DOMAIN = "gm_screen"
LANGUAGES = {"en": "English", "pl": "Polski"}

Template = str | tuple[str, str]

_language = "en"
_translations: gettext.NullTranslations = gettext.NullTranslations()


def system_language(desktop: Sequence[str] = ()) -> str:
    """Return the most wanted of our languages. `desktop` counts where no variable is set."""
    names = _of_the_environment() or desktop or _of_windows()
    codes = (re.split("[-_.@]", name)[0].lower() for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def use_language(code: str) -> None:
    global _language, _translations
    _language = code if code in LANGUAGES else system_language()
    _translations = gettext.translation(DOMAIN, bundled("resources", "locale"), [_language], fallback=True)


def language() -> str:
    return _language


def _(message: str) -> str:
    return _translations.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, abs(count))


def N_(message: str) -> str:  # noqa: N802
    """Mark a constant text, to be translated when it is shown."""
    return message


def NP_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """Mark a constant text whose form follows its count."""
    return singular, plural


def _of_the_environment() -> list[str]:
    """Read the language variables as gettext does: LANGUAGE outranks the locale, unless that is plain C."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if setting in ("C", "POSIX"):
        return ["en"]
    return [each for each in (os.environ.get("LANGUAGE") or setting).split(":") if each]


def _of_windows() -> list[str]:
    """Return the language of Windows' menus, which the locale's formats need not share."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
