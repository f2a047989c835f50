"""Why the odds of something cannot be given."""

from gm_screen.text.catalogue import N_, Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {
    "odds-no-defence-dice": N_("These rules have no defence dice to spend."),
    "odds-of-manoeuvre": N_("Odds are given for attacks, not for manoeuvres."),
    "odds-too-many-dice": N_("There are too many dice to work out the odds."),
}
