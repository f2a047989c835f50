"""The language in use, and the marks by which texts are found for translation."""

import gettext
from collections.abc import Sequence

from gm_screen.bundled import bundled
from gm_screen.text.system import wanted_languages

DOMAIN = "gm_screen"
LANGUAGES = {"en": "English", "pl": "Polski"}

Template = str | tuple[str, str]

_language = "en"
_translations: gettext.NullTranslations = gettext.NullTranslations()


def system_language(desktop: Sequence[str] = ()) -> str:
    return next((code for code in wanted_languages(desktop) if code in LANGUAGES), "en")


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
    """Marks a text in a table, to be translated when it is shown."""
    return message


def NP_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """The same for a text whose form follows its count."""
    return singular, plural
