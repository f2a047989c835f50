"""The wording of drain, poison, disease and curses in play."""

from gm_screen.text.i18n import N_, NP_, Template

HARM: dict[str, Template] = {
    "ability-damaged": N_("{who} loses {n} {term}, and has {left}."),
    "ability-drained": N_("{who} loses {n} {term} for good, and has {left}."),
    "level-drained": NP_(
        "{who} gains {n} negative level, and has {left}.", "{who} gains {n} negative levels, and has {left}."
    ),
    "maximum-drained": N_("{who}: full health falls by {n}, to {left}."),
    "exhaustion-drained": N_("{who}: exhaustion rises to {left}."),
    "level-stays-lost": N_("{who}: the level is lost, and only magic brings it back."),
    "contracts-poison": N_("{who} is poisoned: {attack}."),
    "contracts-disease": N_("{who} falls ill: {attack}."),
    "contracts-curse": N_("{who} is cursed: {attack}."),
    "poison-sets-in": N_("{who}: {attack} begins to work."),
    "disease-sets-in": N_("{who} falls ill: {attack}."),
    "curse-sets-in": N_("{who}: {attack} begins to work."),
    "affliction-worsens": N_("{who}: {attack} grows worse."),
    "may-die": N_("{who} may die of this next: {attack}."),
    "may-die-unknowing": N_("{who} may die of this next: {attack}."),
    "gets-no-rest": N_("{who} gains nothing from the rest."),
    "has-declined": N_("{who} falls from {before} to {left} of {n}."),
}

RELIEF: dict[str, Template] = {
    "ability-restored": N_("{who} regains {n} {term}, and has {left}."),
    "level-restored": NP_(
        "{who} sheds {n} negative level, and has {left}.", "{who} sheds {n} negative levels, and has {left}."
    ),
    "maximum-restored": N_("{who}: full health rises by {n}, to {left}."),
    "exhaustion-restored": N_("{who}: exhaustion falls to {left}."),
    "care-stands-in": N_("The check of {by} stands in for it: {total} against DC {dc}."),
}

MESSAGES: dict[str, Template] = {
    **HARM,
    **RELIEF,
    "incubates-round": NP_(
        "Unknown to {who}: {attack}, in {n} round.", "Unknown to {who}: {attack}, in {n} rounds."
    ),
    "incubates-minute": NP_(
        "Unknown to {who}: {attack}, in {n} minute.", "Unknown to {who}: {attack}, in {n} minutes."
    ),
    "incubates-hour": NP_(
        "Unknown to {who}: {attack}, in {n} hour.", "Unknown to {who}: {attack}, in {n} hours."
    ),
    "incubates-day": NP_(
        "Unknown to {who}: {attack}, in {n} day.", "Unknown to {who}: {attack}, in {n} days."
    ),
    "counted-in-rounds": N_("in rounds"),
    "counted-in-minutes": N_("in minutes"),
    "counted-in-hours": N_("in hours"),
    "counted-in-days": N_("in days"),
    "incubates-already": N_("{who} has it already: {attack}."),
    "afflicted-already": N_("{who} has it already: {attack}."),
    "save-due-round": NP_(
        "Next save in {n} round: {term} DC {dc}.", "Next save in {n} rounds: {term} DC {dc}."
    ),
    "save-due-minute": NP_(
        "Next save in {n} minute: {term} DC {dc}.", "Next save in {n} minutes: {term} DC {dc}."
    ),
    "save-due-hour": NP_("Next save in {n} hour: {term} DC {dc}.", "Next save in {n} hours: {term} DC {dc}."),
    "save-due-day": NP_("Next save in {n} day: {term} DC {dc}.", "Next save in {n} days: {term} DC {dc}."),
    "saves-so-far": N_("Successes: {made} of {needed}."),
    "dc-falls": N_("The DC falls to {dc}."),
    "care-falls-short": N_("The check of {by} is no better: {total} against DC {dc}."),
    "nurses": N_("{by} nurses {who}. The check, {total}, may stand in for the next save."),
    "will-nurse": N_("{by} will nurse {who}."),
    "remind-rest-stopped": N_(
        "The rest stops, since someone may die. Give what help you can; the next rest goes on regardless."
    ),
    "incubating": N_("hidden"),
    "afflicted": "{affliction}",
    "need-nursing": N_("Nursing, DC {dc}"),
    "need-carer": N_("A carer"),
    "gain-stands-in": N_("The carer's check stands in for a failed save against poison or disease."),
    "gain-care-stands-in": N_(
        "Success doubles the healing. The same check stands in for a failed save, if it reaches DC {dc}."
    ),
    "gain-abilities-double": N_("In care, ability damage heals twice as fast."),
    "obstacle-needs-magic": N_("Will not be well without magic"),
    "damaged-ability-effect": N_("The score is so much lower in every figure. It heals with rest."),
    "drained-ability-effect": N_("The score is so much lower in every figure, until magic restores it."),
    "damaged-level-effect": N_(
        "−1 on attacks, saves and checks for each. After a day, a save sheds it or loses the level."
    ),
    "lost-level-effect": N_("−1 on attacks, saves and checks for each, until magic restores it."),
    "damaged-maximum-effect": N_("So much health cannot be healed for now. At none left, it dies."),
    "damaged-exhaustion-effect": N_("A night's rest takes one level off. The sixth kills."),
}

REFUSALS: dict[str, Template] = {
    "affliction-never-ends": N_(
        "{who} has something that acts round after round and does not end: {term}. Cure or clear it first."
    ),
    "affliction-unnamed": N_("Say which one, by its name or its monster's. “afflictions” lists them."),
    "dc-needs-level": N_("A DC goes only with negative levels that are not permanent."),
    "dies-as-rest-begins": N_(
        "{who} lives only by an effect or a form that the rest would end. "
        "Heal or restore first, or end it yourself."
    ),
    "has-lost-none": N_("{who} has nothing of that to regain: {term}."),
    "has-no-score": N_("{who} has no such score to lose: {term}."),
    "unknown-affliction": N_("There is no poison, disease or curse called “{text}”."),
}
