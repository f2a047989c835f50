"""The wording of what features do in play, and of faults in their data."""

from gm_screen.text.i18n import N_, Template

MESSAGES: dict[str, Template] = {
    "escape-dc": N_("escape DC {dc}"),
    "save-ends": "{term} {dc}",
    "until-night": N_("until a night's rest"),
    "to-grapple": N_("to grapple"),
    "to-escape": N_("to get free"),
    "misses-at-most": N_("{n} or less misses"),
    "grim.concentrating": N_("Keeps a spell going."),
    "remind-could-use": N_("{who} could use {attack} here."),
    "remind-immune": N_("{who} is immune to that ({term}), and has it only because you say so."),
    "remind-most-targets": N_("It has at most {n} targets."),
    "in-feature": N_("The feature “{text}”"),
}

REFUSALS: dict[str, Template] = {
    "bad-feature-data": N_("The feature “{text}” cannot be read: {piece}."),
    "called-shots-off": N_("Called shots are switched off. The ruling called-shots=on brings them back."),
    "nothing-to-escape": N_("{who} is in no grapple, web or the like that a check could end."),
    "not-a-colour": N_("“{text}” is not a colour. Name one, such as red, or write it as #3a9a4a."),
    "not-a-test": N_("“{text}” is not a test. Write one as “melee” or “target-size<=large”."),
    "repeat-needs-save": N_("A repeated save must stand under the save that gives the condition."),
    "steps-need-trigger": N_("It has steps but no trigger. Give it one, such as “use” or “hit”."),
    "unknown-in-feature": N_("“{text}” has no meaning there."),
}
