from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QKeySequence
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QAbstractButton,
    QFileDialog,
    QGroupBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
)

from gm_screen.gui.language import set_language
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _english_afterwards(qapp):
    yield
    set_language("en")


def test_qt_takes_every_word_that_we_supply_and_gives_it_up_again():
    set_language("pl")
    supplied = {
        (context.findtext("name"), message.findtext("source")): message.findtext("translation")
        for context in ElementTree.parse(ROOT / "resources/locale/pl/LC_MESSAGES/qt.ts").iter("context")
        for message in context.iter("message")
    }
    assert supplied["QShortcut", "Space"] == "Spacja"
    assert {key: QCoreApplication.translate(*key) for key in supplied} == supplied
    set_language("en")
    assert all(QCoreApplication.translate(context, text) == text for context, text in supplied)


def test_qts_own_dialogs_and_menus_keep_no_english(qtbot, tmp_path):
    printer = QPrinter()

    def texts(code):
        set_language(code)
        file = QFileDialog(directory=str(tmp_path), options=QFileDialog.Option.DontUseNativeDialog)
        box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel, detailedText="1")
        found = set()
        for dialog in (file, box, QPrintDialog(printer)):
            qtbot.addWidget(dialog)
            found |= {each.text() for kind in (QLabel, QAbstractButton) for each in dialog.findChildren(kind)}
            found |= {each.title() for each in dialog.findChildren(QGroupBox)}
        for editor in (QLineEdit(), QPlainTextEdit()):
            qtbot.addWidget(editor)
            found |= {each.text() for each in editor.createStandardContextMenu().actions()}
        return {text for text in found if any(map(str.isalpha, text))}

    assert texts("pl") & texts("en") == set()


def test_a_key_is_shown_without_english_and_still_read_by_its_english_name():
    english = QKeySequence("Alt+Up")
    set_language("pl")
    assert QKeySequence("Alt+Up") == english
    assert english.toString(QKeySequence.SequenceFormat.NativeText).endswith("↑")
