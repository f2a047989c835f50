"""The wording of skills, group checks, levelling up and advanced monsters."""

from gm_screen.text.i18n import N_, Template

MESSAGES: dict[str, Template] = {
    "check-barred": N_("{who} fails a check ({term}) without a roll: {terms}."),
    "remind-untrained": N_("{who} has no ranks in a skill that needs training ({term})."),
    "group-half-passes": N_("Successes: {n} of {most}, which is at least half."),
    "group-few-pass": N_("Successes: {n} of {most}, which is less than half."),
    "now-of-level": N_("Now of level {n}."),
    "figure-changes": "{field}: {before} → {after}.",
    "named-changes": "{attack}: {before} → {after}.",
    "damage-changes": N_("{attack} deals {dice}."),
    "dc-changes": N_("{attack}: DC {before} → {after}."),
    "blows-change": N_("Attacks in a round {before} → {after}."),
    "features-gained": N_("New: {actions}."),
    "features-lost": N_("Lost: {actions}."),
    "challenge-stays": N_("Its challenge is still {text}. Set that too if it should change."),
    "typed-figures-stay": N_(
        "Typed totals stay as they are: {fields}. Clear one to let it follow the level."
    ),
    "typed-counters-stay": N_(
        "These keep their typed uses: {actions}. Clear them to let them follow the level."
    ),
    "typed-attacks-stay": N_("These attacks keep their typed bonus: {actions}."),
    "gains-skills": N_("Skills: {terms}."),
    "hindered-skills": N_("Skills: {terms}."),
    "skill-list": "{terms}.",
    "every-skill": N_("All."),
    "head-skills": N_("Skills"),
}

REFUSALS: dict[str, Template] = {
    "not-a-challenge": N_(
        "“{text}” is not a challenge rating. Write a whole number, or a fraction such as 1/4."
    ),
    "no-party-members": N_("Nobody of the party is here."),
    "feature-needs-choice": N_("“{text}” needs a choice that it takes, as in “{piece}”."),
    "unknown-skill": N_("There is no skill called “{text}” in this edition."),
    "unknown-check": N_("“{text}” is neither an ability nor a skill of this edition."),
    "not-skills": N_(
        "“{text}” needs a figure: a total as in “Climb +7”, or training as in “Climb 4 ranks” for 3.5 "
        "and “Stealth proficient” or “Stealth expertise” for 5e."
    ),
}
