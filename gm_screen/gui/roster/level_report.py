"""What an edit's new levels have changed, to read out at the table."""

from gm_screen.gui.widgets.info_dialog import text_dialog
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.services.campaign import Report
from gm_screen.srd.edition import Edition
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say, spans


def level_report(report: Report, edition: Edition) -> Dialog | None:
    """Make the dialog, if the edit changed a creature's level."""
    for entry in report.entries:
        if any(each.code == "now-of-level" for each in entry.events):
            edited, *changes = entry.events
            told = [spans(each, edition) for each in changes]
            told += [[Span(say(each), "muted")] for each in report.reminders]
            return text_dialog(_("What has changed: {who}").format(who=edited.values["who"]), told)
    return None
