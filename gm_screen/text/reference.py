"""The wording of the deck and the reference panels."""

from gm_screen.text.catalogue import N_, Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {
    "cannot-print": N_("The printer did not take the pages. Check that it is on, or save a PDF instead."),
}
