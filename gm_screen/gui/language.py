"""Switches the language of our catalogue and of Qt's own dialogs together."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from gm_screen.gui import qm
from gm_screen.text.i18n import language, system_language, use_language
from gm_screen.text.messages import qt


def desktop_language() -> str:
    """macOS tells a program started from the Finder nothing through the environment, but Qt knows."""
    return system_language(QLocale.system().uiLanguages())


@cache
def _supplement(code: str) -> bytes:
    """Cached, because Qt reads the bytes where they lie and takes no copy."""
    return qm.packed(qt.translations())


def set_language(code: str) -> None:
    use_language(code)
    application = QCoreApplication.instance()
    assert application is not None
    translators = application.findChildren(QTranslator) or [
        QTranslator(application),
        QTranslator(application),
    ]
    for translator in translators:
        application.removeTranslator(translator)
    if language() != "en":
        theirs, ours = translators
        theirs.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        ours.load(_supplement(language()))
        # The last one installed is asked first.
        for translator in translators:
            application.installTranslator(translator)
