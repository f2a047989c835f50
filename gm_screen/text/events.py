"""The sentences of the log. Their codes and value names are part of the file format.

They are in the present tense and name creatures whole, so that Polish needs neither gender nor case.
"""

from gm_screen.text.catalogue import N_, NP_, Template

HARM: dict[str, Template] = {
    "loses-hp": N_("{who} loses {n} HP, {left} left."),
    "loses-levels": NP_("{who} loses {n} level, {left} left.", "{who} loses {n} levels, {left} left."),
    "bleeds": N_("{who} bleeds for {n} HP, {left} left."),
    "sinks": N_("{who} slips nearer death: {left} HP."),
    "strains": N_("The effort costs {who} {n} HP, {left} left."),
    "takes-nonlethal": N_("{who} takes {n} nonlethal damage, {total} in all."),
    "wounds-worsen": N_("Now {term}: {penalty}."),
    "seriously-wounded": N_("A serious wound: speed {speed} ft."),
    "is-injured": N_("{who} is injured: {term}."),
    "is-scarred": N_("{who} is injured for good: {term}."),
    "gains-condition": N_("{who}: {term}."),
    "gains-condition-for": NP_("{who}: {term} for {n} round.", "{who}: {term} for {n} rounds."),
    "now-disabled": N_("{who} is disabled."),
    "now-dying": N_("{who} is dying."),
    "now-dead": N_("{who} dies."),
    "death-save-failed": N_("{who} has failed {n} of 3 death saves."),
}

RELIEF: dict[str, Template] = {
    "regains-hp": N_("{who} regains {n} HP, now {left}."),
    "regains-levels": NP_("{who} regains {n} level, now {left}.", "{who} regains {n} levels, now {left}."),
    "mended-hp": N_("{who} heals from {before} to {left} of {n} HP."),
    "mended-levels": NP_(
        "{who} heals from {before} to {left} of {n} level.",
        "{who} heals from {before} to {left} of {n} levels.",
    ),
    "now-stable": N_("{who} is stable."),
    "now-up": N_("{who} is up again."),
    "is-well": N_("{who} is back to full health."),
    "wakes-with-a-level": N_("{who} wakes with 1 level."),
    "death-save-made": N_("{who} has made {n} of 3 death saves."),
    "injury-heals": N_("{who} recovers from an injury: {term}."),
    "gains-temporary": N_("{who} has temporary health: {n}."),
    "first-aid-succeeds": N_("{by} stabilises {who} ({total} against DC {dc})."),
    "stanching-succeeds": N_("{by} stops the bleeding of {who} ({total} against DC {dc})."),
    "dressing-succeeds": N_("{by} dresses the wounds of {who} ({total} against DC {dc})."),
    "care-succeeds": N_("{by} cares for {who} with success ({total} against DC {dc})."),
    "level-due": N_("Level {n} is due."),
}

HEADINGS: dict[str, Template] = {
    "round-begins": N_("Round {n}"),
    "day-dawns": N_("Day {n}"),
}

PLAIN: dict[str, Template] = {
    "misses": N_("{who} misses {target} ({attack})."),
    "hits": N_("{who} hits {target} ({attack})."),
    "hits-critically": N_("{who} hits {target} critically ({attack})."),
    "misses-aimed": N_("{who} misses {target} ({attack}; {aims})."),
    "hits-aimed": N_("{who} hits {target} ({attack}; {aims})."),
    "hits-critically-aimed": N_("{who} hits {target} critically ({attack}; {aims})."),
    "spends-defence-dice": NP_("{who} spends {n} defence die.", "{who} spends {n} defence dice."),
    "no-loss": N_("{who} loses nothing."),
    "is-immune": N_("{who} is immune to it."),
    "ward-applies": N_("After {term}, {before} becomes {n}."),
    "temporary-absorbs": N_("Temporary health takes {n}."),
    "keeps-footing": N_("{who} is not tripped."),
    "keeps-hold": N_("{who} is not disarmed."),
    "makes-no-sound": N_("{who} makes no loud sound."),
    "condition-ends": N_("{who}: {term} ends."),
    "first-aid-fails": N_("{by} fails to stabilise {who} ({total} against DC {dc})."),
    "stanching-fails": N_("{by} fails to stop the bleeding of {who} ({total} against DC {dc})."),
    "dressing-fails": N_("{by} fails to dress the wounds of {who} ({total} against DC {dc})."),
    "care-fails": N_("{by} cares for {who}, to no effect ({total} against DC {dc})."),
    "care-assigned": N_("{by} will care for {who}; the check comes with the first level."),
    "cures-by-spell": N_("{by} casts a level {n} cure on {who}."),
    "cures-by-dice": N_("{by} heals {who} ({dice})."),
    "cures-by-hands": NP_(
        "{by} lays hands on {who}, with {n} die.", "{by} lays hands on {who}, with {n} dice."
    ),
    "cures-by-temporary": N_("{by} bolsters {who} ({dice})."),
    "no-level-regained": N_("It is not enough for a level."),
    "successes-kept": N_("Successes kept: {n} of the {cost} for the next level."),
    "wakes-in": NP_("{who} will wake in {n} hour.", "{who} will wake in {n} hours."),
    "not-mended": N_("{who} stays at {left} of {n}."),
    "short-rest-begins": N_("A short rest."),
    "long-rest-begins": N_("A night's rest."),
    "rest-begins": NP_("{n} day of full rest.", "{n} days of full rest."),
    "travel-begins": NP_("{n} active day.", "{n} active days."),
    "supplies-left": N_("Medical supplies: {n}."),
    "fight-begins": N_("The fight begins."),
    "initiative-is": N_("Initiative: {names}."),
    "leaves-fight": N_("{who} leaves the fight."),
    "fight-ends": N_("The fight ends in round {n}."),
    "added": N_("Added to the roster: {names}."),
    "removed": N_("{who} is removed from the campaign."),
    "retired": N_("{who} retires."),
    "recalled": N_("{who} returns to play."),
    "edited": N_("{who}, changed by the GM: {fields}."),
    "gains-xp": N_("{who}: {change} XP, now {total}."),
    "ruled": N_("Ruling on {ruling}: {option}."),
    "imported-to-roster": NP_(
        "Imported {n} creature into the roster.", "Imported {n} creatures into the roster."
    ),
    "imported-to-bestiary": NP_(
        "Imported {n} creature into the bestiary.", "Imported {n} creatures into the bestiary."
    ),
}
