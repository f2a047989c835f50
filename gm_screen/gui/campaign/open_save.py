"""Creating, opening and restoring campaigns."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.domain.messages import Refusal
from gm_screen.gui import lazy
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services.campaign import SUFFIX, Campaign
from gm_screen.services.files import paths, restore
from gm_screen.storage.paths import campaigns_folder
from gm_screen.text.i18n import _
from gm_screen.text.terms import RULE_SETS

if TYPE_CHECKING:
    from gm_screen.gui.main_window import MainWindow


@contextmanager
def busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def file_to_save(campaign: Campaign, heading: str, name: str, kind: str, suffix: str) -> Path | None:
    suggested = str(campaign.path.with_name(name + suffix))
    chosen, _kind = QFileDialog.getSaveFileName(
        QApplication.activeWindow(), heading, suggested, f"{kind} (*{suffix})"
    )
    if not chosen or chosen.lower().endswith(suffix):
        return Path(chosen) if chosen else None
    # The file dialog has asked about replacing only the name that was typed.
    if (file := Path(chosen + suffix)).exists():
        raise Refusal("file-exists", path=str(file))
    return file


class CampaignFiles:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def new(self, rules_id: str = "") -> Dialog:
        app = self._window.app
        rules_id = rules_id or (app.campaign.rules.id if app else RULE_SET_IDS[0])
        return lazy.new_dialog.NewCampaignDialog(rules_id, self._window.set_campaign)

    def demo(self, rules_id: str) -> None:
        from gm_screen.commands.demos import create_demo

        name = _("{rules} demo").format(rules=_(RULE_SETS[rules_id][0]))
        with busy():
            self._window.set_campaign(create_demo(paths.free_path(campaigns_folder(), name), rules_id))

    def choose(self) -> Dialog | None:
        kinds = _("Campaigns") + f" (*{SUFFIX} *.json);;" + _("All files") + " (*)"
        parent, folder = QApplication.activeWindow(), str(campaigns_folder())
        name, _kind = QFileDialog.getOpenFileName(parent, _("Open a campaign"), folder, kinds)
        return self.open(Path(name)) if name else None

    def open(self, path: Path) -> Dialog | None:
        """A file that will not open gives the dialog that can help, if one can."""
        try:
            with busy():
                exported = restore.from_export(path) if path.suffix.lower() == ".json" else None
                self._window.set_campaign(exported) if exported else self._open(path)
        except Refusal as refusal:
            if restore.backup_would_help(refusal, path):
                return self.backups(path, refusal)
            if restore.copy_would_help(refusal):
                open_copy = partial(self._open_copy, salvaging=refusal.code == "campaign-damaged")
                return lazy.restore_dialog.CopyDialog(path, refusal, open_copy)
            raise
        if exported:
            self._window.toast.info(_("This is a copy, kept as {path}.").format(path=exported.path))
        return None

    def backups(self, campaign: Path, refusal: Refusal | None = None) -> Dialog:
        return lazy.restore_dialog.RestoreDialog(
            campaign, refusal, partial(self._restore, campaign), self._open_copy
        )

    def _close_if_open(self, path: Path) -> bool:
        """Closes it if it is the open one, whose own lock would stand in the way."""
        app = self._window.app
        is_open = app is not None and app.campaign.path.resolve() == path.resolve()
        if is_open:
            self._window.set_campaign(None)
        return is_open

    def _open(self, path: Path) -> None:
        self._close_if_open(path)
        self._window.set_campaign(Campaign(path))

    def _open_copy(self, original: Path, *, salvaging: bool = False) -> None:
        with busy():
            self._open(copy := restore.copy_to_play(original, salvaging=salvaging))
        self._window.toast.info(_("This is a copy, kept as {path}.").format(path=copy))

    def _restore(self, campaign: Path, backup: Path) -> None:
        with busy():
            was_open = self._close_if_open(campaign)
            try:
                restore.restore(campaign, backup)
            except Refusal:
                if was_open:
                    with suppress(Refusal):
                        self._open(campaign)
                raise
            self._open(campaign)
        self._window.toast.info(_("The backup is restored."))
