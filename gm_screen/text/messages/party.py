"""The wording of skills, group checks, levelling up and advanced monsters."""

from gm_screen.text.i18n import N_, Template

MESSAGES: dict[str, Template] = {
    "check-barred": N_("{who} fails a check ({term}) without a roll: {terms}."),
    "remind-untrained": N_("{who} has no ranks in a skill that needs training ({term})."),
    "group-half-passes": N_("Successes: {n} of {most}, which is at least half."),
    "group-few-pass": N_("Successes: {n} of {most}, which is less than half."),
    "hindered-skills": N_("Skills: {terms}."),
    "skill-list": N_("{terms}."),
    "every-skill": N_("All."),
    "head-skills": N_("Skills"),
}

REFUSALS: dict[str, Template] = {
    "unknown-skill": N_("There is no skill called “{text}” in this edition."),
    "unknown-check": N_("“{text}” is neither an ability nor a skill of this edition."),
    "not-skills": N_(
        "“{text}” needs a figure: a total as in “Climb +7”, or training as in “Climb 4 ranks” for 3.5 "
        "and “Stealth proficient” or “Stealth expertise” for 5e."
    ),
}
