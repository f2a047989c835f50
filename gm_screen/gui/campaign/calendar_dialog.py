"""The dialog that edits the campaign's own calendar."""

from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QSpinBox

from gm_screen.domain import limits
from gm_screen.domain.calendar import Date
from gm_screen.domain.messages import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.gui.context import AppContext
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.importers.notation import dates
from gm_screen.services.roster import creatures
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.text.dates import full_date
from gm_screen.text.i18n import _
from gm_screen.text.render import explain


class CalendarDialog(Dialog):
    def __init__(self, app: AppContext) -> None:
        hint = _("Name each month as it stands in a date. With no months, days are simply numbered.")
        super().__init__(_("Calendar"), _("Apply"), 780, 460, hint)
        self._app = app
        form, today = self.add_form("calendar_dialog"), app.campaign.state.today
        self.months, self.month = form.get(QPlainTextEdit, "months"), form.get(QComboBox, "month")
        self.week, self.day, self.year = (form.get(QSpinBox, each) for each in ("week", "day", "year"))
        self.example, self.first_focus = form.get(Label, "example"), self.months
        year, month, day = today.in_calendar() if today.calendar.months else (1, 0, 1)
        self.week.setMaximum(limits.MONTHS)
        self.day.setMaximum(limits.BONUS)
        self.year.setRange(-limits.YEAR, limits.YEAR)
        for spin, value in ((self.week, today.calendar.week), (self.day, day), (self.year, year)):
            spin.setValue(value)
            spin.valueChanged.connect(self._update_preview)
        self.months.setPlainText("\n".join(f"{each.name} {each.days}" for each in today.calendar.months))
        self._update_preview(month=month)
        self.months.textChanged.connect(self._update_preview)
        self.month.currentIndexChanged.connect(self._update_preview)

    def _set(self, work: WorkingCopy) -> None:
        today = (self.year.value(), max(0, self.month.currentIndex()), self.day.value())
        creatures.set_calendar(work, dates.months(self.months.toPlainText()), self.week.value(), today)

    def _update_preview(self, *_changed: object, month: int | None = None) -> None:
        try:
            months = dates.months(self.months.toPlainText())
        except Refusal as refusal:
            self.set_hint(explain(refusal))
            return
        chosen = self.month.currentIndex() if month is None else month
        set_items(self.month, ((each.name, place) for place, each in enumerate(months)), chosen)
        for field in (self.day, self.month, self.year):
            field.setEnabled(bool(months))
        report = self._app.campaign.preview(self._set, TypedDice(self._app.random))
        self.set_hint(explain(report.refusal) if report.refusal else "")
        self.example.setText(full_date(Date(report.after.day, report.after.calendar)) if report.after else "")

    def apply(self) -> None:
        self._app.do(self._set)
