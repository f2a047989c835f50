"""What an action would do, in plain words, before it is applied."""

from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout

from gm_screen.gui.widgets.health_bar import HealthStrip
from gm_screen.gui.widgets.labels import ElidedLabel, Label, RichLabel, clear_layout, restyle
from gm_screen.gui.widgets.layouts import pack
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign, Report
from gm_screen.text import creatures
from gm_screen.text.numbers import number
from gm_screen.text.render import explain, paragraph

_MOST_ENTRIES, _MOST_CREATURES = 40, 12


class OutcomeBox(QFrame):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.refusals_only = False
        self._changes = QGridLayout()
        self._changes.setColumnStretch(1, 1)
        self._changes.setHorizontalSpacing(14)
        self.story = RichLabel()
        self.refusal = Label(role="error", wraps=True)
        pack(QVBoxLayout(self), self._changes, self.story, self.refusal, margins=(14, 10, 14, 7))

    def display(self, report: Report) -> None:
        if self.refusals_only or report.after is None:
            report = Report(refusal=report.refusal)
        changes = queries.changes(self._campaign, report)
        moved = [(before, after) for before, after in changes if before.health.now != after.health.now]
        clear_layout(self._changes)
        for place, (before, after) in enumerate(moved[:_MOST_CREATURES]):
            now = creatures.amount_text(after.health.now, after.health.unit)
            strip = HealthStrip()
            strip.display(after.health)
            self._changes.addWidget(
                ElidedLabel(f"{after.name}: {number(before.health.now)} → {now}", "figure"), place, 0
            )
            self._changes.addWidget(strip, place, 1)

        edition = self._campaign.rules.edition
        paragraphs = [paragraph(entry.events, edition) for entry in report.entries[-_MOST_ENTRIES:]]
        if len(moved) <= 1:
            for before, after in changes:
                known = {(each.id, str(each.effect)) for each in before.status_entries}
                fresh = (each for each in after.status_entries if (each.id, str(each.effect)) not in known)
                paragraphs += [] if after.actor.is_dead else creatures.status_spans(fresh)
        self.story.display(paragraphs)
        self.refusal.display(explain(report.refusal) if report.refusal else "")

        harms = report.refusal or any(after.health.now < before.health.now for before, after in moved)
        restyle(self, "role", "harm" if harms else "relief" if moved else "card")
        self.setVisible(bool(paragraphs or report.refusal))
