"""Shows what was read from files, what was skipped and why, and takes it in."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QRadioButton, QVBoxLayout

from gm_screen.domain.phrase import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.base import Dialog
from gm_screen.gui.models.columns import pattern_columns
from gm_screen.gui.widgets.creature_table import CreatureTable
from gm_screen.gui.widgets.labels import Label, restyle
from gm_screen.importers.findings import Findings
from gm_screen.services import importing
from gm_screen.services.portrait import Portrait
from gm_screen.services.queries import Seat
from gm_screen.text.catalogue import _, ngettext
from gm_screen.text.sentences import explain, say


class ImportDialog(Dialog):
    def __init__(self, desk: Desk, paths: Sequence[Path]) -> None:
        super().__init__(_("Import"), _("Import"), 900, 620, _("One undo takes it all back."))
        self._desk = desk
        self._findings = Findings()
        form = self.add_form("import")
        self.summary, self.remarks = form.get(Label, "summary"), form.get(QPlainTextEdit, "remarks")
        self.to_roster, self.to_bestiary = (
            form.get(QRadioButton, each) for each in ("to_roster", "to_bestiary")
        )
        self.progress = form.get(QProgressBar, "progress")
        self.table = CreatureTable(_("Creatures found"), pattern_columns(desk.campaign.rules))
        form.get(QVBoxLayout, "list").addWidget(self.table)
        self.summary.setText(_("Reading {files}…").format(files=", ".join(path.name for path in paths)))
        for widget in (self.remarks, self.to_roster, self.to_bestiary):
            widget.hide()
        self.accept_button.setEnabled(False)

        # Reading touches neither Qt nor the campaign, so the window stays alive and Cancel works.
        reader = ThreadPoolExecutor(1)
        self._reading = reader.submit(importing.read, paths, desk.campaign.rules)
        reader.shutdown(wait=False)
        self._watch = QTimer(self, interval=20)
        self._watch.timeout.connect(self._look)
        self._watch.start()

    def begin(self) -> None:
        self.setFocus()

    def _look(self) -> None:
        if not self._reading.done():
            return
        self._watch.stop()
        self.progress.hide()
        try:
            self._show(self._reading.result())
        except Refusal as refusal:
            self.summary.setText(explain(refusal))
            restyle(self.summary, "role", "error")
            self.table.when_empty = _("Nothing was imported. Mend the file and import it again.")
            self.table.viewport().update()

    def _show(self, findings: Findings) -> None:
        self._findings, rules = findings, self._desk.campaign.rules
        found, skipped = len(findings.found), len(findings.skipped)
        summary = ngettext("{n} creature was read.", "{n} creatures were read.", found).format(n=found)
        if skipped:
            summary += " " + ngettext("{n} is skipped.", "{n} are skipped.", skipped).format(n=skipped)
        self.summary.setText(summary)
        numbered = enumerate(findings.found, 1)
        self.table.display(
            [Seat(Portrait(replace(each.creature, id=number), rules)) for number, each in numbered], None
        )
        lines = [
            *(_("Skipped {reason}").format(reason=explain(each)) for each in findings.skipped),
            *map(say, findings.remarks),
            *(f"{each.creature.name}: {say(remark)}" for each in findings.found for remark in each.remarks),
        ]
        self.remarks.setPlainText("\n".join(lines))
        self.remarks.setVisible(bool(lines))
        for choice in (self.to_roster, self.to_bestiary):
            choice.show()
        (self.to_bestiary if findings.are_monsters else self.to_roster).setChecked(True)
        self.accept_button.setEnabled(True)
        self.accept_button.setFocus()

    def apply(self) -> None:
        action = partial(importing.take_in, findings=self._findings, bestiary=self.to_bestiary.isChecked())
        report = self._desk.campaign.perform(action, TypedDice(self._desk.random))
        news = [say(report.entries[-1].events[-1]), *map(say, report.reminders[:3])]
        if self.to_bestiary.isChecked():
            news.append(_("Press + to add copies of them."))
        else:
            self._desk.page_wanted.emit("roster")
        self._desk.told.emit(" ".join(news))
