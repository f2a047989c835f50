"""The wording of the bestiary."""

from gm_screen.text.i18n import N_, Template

MESSAGES: dict[str, Template] = {
    "monster-saved": N_("Saved in the bestiary: {who}."),
    "monster-deleted": N_("Deleted from the bestiary: {who}."),
}
REFUSALS: dict[str, Template] = {
    "monster-name-taken": N_("You already have a {who} in the bestiary. Choose another name."),
    "monster-not-own": N_("{who} is not among your own monsters, so it cannot be deleted."),
}
