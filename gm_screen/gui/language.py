"""Switches the language of our catalogue and of Qt's own dialogs together."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from gm_screen.text.catalogue import language, system_language, use_language


def desktop_language() -> str:
    """macOS tells a program started from the Finder nothing through the environment, but Qt knows."""
    return system_language(QLocale.system().uiLanguages())


def speak(code: str) -> None:
    use_language(code)
    application = QCoreApplication.instance()
    assert application is not None
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if language() != "en":
        translator.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(translator)
