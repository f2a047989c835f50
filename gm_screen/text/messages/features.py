"""The wording of what features do in play, and of faults in their data."""

from gm_screen.text.i18n import N_, Template

MESSAGES: dict[str, Template] = {
    "in-feature": N_("The feature “{text}”"),
}

REFUSALS: dict[str, Template] = {
    "bad-feature-data": N_("The feature “{text}” cannot be read: {piece}."),
    "not-a-test": N_("“{text}” is not a test. Write one as “melee” or “target-size<=large”."),
    "repeat-needs-save": N_("A repeated save must stand under the save that gives the condition."),
    "steps-need-trigger": N_("It has steps but no trigger. Give it one, such as “use” or “hit”."),
    "unknown-in-feature": N_("“{text}” has no meaning there."),
}
