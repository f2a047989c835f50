"""What the program is, and whose work it stands on."""

from functools import partial
from pathlib import Path

from gm_screen import __version__
from gm_screen.gui.help.manual import ManualDialog
from gm_screen.gui.help.manual_pages import licence_file, notices_file
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.text.i18n import _


class AboutDialog(Dialog):
    def __init__(self) -> None:
        super().__init__(f"GM Screen {__version__}", _("Close"), 640)
        self.cancel_button.hide()
        for paragraph in (
            _("A game master's tracker for two sets of gritty house rules. It works offline."),
            _("Its own code is free to use, change and pass on, under the MIT licence."),
            _("Grim'n'Gritty is by Kenneth S. Hood. Health Levels follows draft 0.2.2 of its authors' text."),
            _(
                "Classes, equipment, monsters and spells come from the System Reference Documents of "
                "Wizards of the Coast: 3.5 under the Open Game License 1.0a, and 5.1 under CC BY 4.0."
            ),
            _("It is built with Qt and PySide6, under the LGPL."),
        ):
            self.content.addWidget(Label(paragraph, wraps=True))
        self.licence_button = self._file_button(_("Licence"), licence_file())
        self.notices_button = self._file_button(_("Full notices"), notices_file())
        self.set_tab_order(self.accept_button, self.licence_button, self.notices_button)

    def _file_button(self, text: str, file: Path) -> KeyButton:
        button = KeyButton(text)
        self.buttons.addWidget(button)
        button.setVisible(file.is_file())
        button.clicked.connect(partial(self._read, file))
        return button

    def _read(self, file: Path, checked: bool = False) -> None:
        self.next_dialog = ManualDialog(file)
        self.closed.emit()
