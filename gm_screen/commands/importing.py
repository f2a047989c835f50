"""The `import` command of the command line."""

from collections.abc import Sequence
from pathlib import Path

from gm_screen.services.campaign import Campaign
from gm_screen.services.files import importing
from gm_screen.text.i18n import _
from gm_screen.text.importing import names_text, remark_lines, update_lines
from gm_screen.text.render import explain_skipping, say


def import_files(
    campaign: Campaign, files: Sequence[Path], *, bestiary: bool, update: bool
) -> tuple[list[str], list[str]]:
    """Imports the files. Gives the lines of the reply, and those on what was skipped."""
    imported = importing.read(files, campaign.rules, own=importing.own_features(campaign))
    updates = importing.updates(campaign, imported) if update and not bestiary else []
    namesakes = [] if update or bestiary else importing.namesakes(campaign, imported)
    outcome, *reminders = importing.take(campaign, imported, bestiary=bestiary, update=update)
    lines = [*map(say, (outcome, *imported.remarks, *reminders))]
    lines += (line for each in updates for line in update_lines(each, campaign.rules))
    lines += remark_lines(imported)
    if imported.are_monsters and not bestiary:
        lines.append(
            _("They will all join any fight. For copies on demand, undo this and import with --bestiary.")
        )
    if namesakes:
        offer = _("To update the sheets already there instead ({names}), undo this and import with --update.")
        lines.append(offer.format(names=names_text(namesakes)))
    return lines, list(map(explain_skipping, imported.skipped))
