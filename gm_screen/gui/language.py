"""Switches the language of our catalogue and of Qt's own dialogs together."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from gm_screen.bundled import bundled
from gm_screen.text.i18n import language, system_language, use_language


def desktop_language() -> str:
    """Return the desktop's language, which Qt knows even where no variable is set, as from the Finder."""
    return system_language(QLocale.system().uiLanguages())


def set_language(code: str) -> None:
    use_language(code)
    application = QCoreApplication.instance()
    assert application is not None
    translators = application.findChildren(QTranslator) or [QTranslator(application) for _each in range(2)]
    for translator in translators:
        application.removeTranslator(translator)
    if language() != "en":
        theirs, ours = translators
        theirs.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        ours.load(str(bundled("resources", "locale", language(), "LC_MESSAGES", "qt.qm")))
        # The last one installed is asked first.
        for translator in translators:
            application.installTranslator(translator)
