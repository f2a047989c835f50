"""Creating and opening campaigns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.commands.demos import create_demo
from gm_screen.domain.phrase import Refusal
from gm_screen.gui.dialogs.new_campaign import NewCampaignDialog
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services import shelf
from gm_screen.services.campaign import SUFFIX, Campaign
from gm_screen.services.preferences import campaigns_folder
from gm_screen.text.catalogue import _
from gm_screen.text.terms import RULE_SETS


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


class Files:
    def __init__(self, adopt: Callable[[Campaign], None]) -> None:
        self._adopt = adopt

    def new(self, rules_id: str = RULE_SET_IDS[0]) -> NewCampaignDialog:
        return NewCampaignDialog(rules_id, self._adopt)

    def demo(self, rules_id: str) -> None:
        name = _("{rules} demo").format(rules=_(RULE_SETS[rules_id][0]))
        with busy():
            self._adopt(create_demo(shelf.free_path(campaigns_folder(), name), rules_id))

    def open(self, path: Path) -> None:
        self._adopt(Campaign(path))

    def choose(self) -> None:
        kinds = _("Campaigns") + f" (*{SUFFIX});;" + _("All files") + " (*)"
        parent, folder = QApplication.activeWindow(), str(campaigns_folder())
        name, _kind = QFileDialog.getOpenFileName(parent, _("Open a campaign"), folder, kinds)
        if name:
            self.open(Path(name))
