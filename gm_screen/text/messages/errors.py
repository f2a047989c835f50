"""Why something was refused, and what to do about it."""

from gm_screen.text.i18n import N_, NP_, Template

REFUSALS: dict[str, Template] = {
    # Files
    "not-a-pdf-name": N_("{path} is not the name of a PDF file. End it with .pdf."),
    "nobody-to-print": N_(
        "There is nobody in the party to print a card for. Add someone to the roster first."
    ),
    "no-display": N_("There is no screen to open the window on. The commands run and print need none."),
    # Imports
    "broken-json": N_("This is not valid JSON. Check that the whole file was saved."),
    "broken-workbook": N_("This workbook is damaged. Open it in a spreadsheet and save it again."),
    "broken-xml": N_("This is not valid XML. Check that the whole file was saved."),
    "field-missing": N_("The field is missing."),
    "field-of-wrong-kind": N_("The field holds the wrong kind of value."),
    "file-empty": N_("The file is empty."),
    "file-too-large": N_("The file is over {n} MB. Split it."),
    "file-too-new": N_("This file was saved by a newer GM Screen. Update the program to read it."),
    "nested-too-deeply": NP_(
        "The data is nested more than {n} level deep, as no file of creatures is.",
        "The data is nested more than {n} levels deep, as no file of creatures is.",
    ),
    "no-own-monsters": N_("The bestiary has no entries of your own. Import or copy some first."),
    "not-a-creature": N_("This entry is not a creature."),
    "not-an-export-name": N_("{path} is not the name of such a file. End it with {text}."),
    "not-overrides": N_("“{text}” is not understood. Write it as “max_health=30; initiative=4”."),
    "nothing-pasted": N_("There is no text to paste. Copy a stat block or some cells first."),
    "open5e-companion": N_("This holds only parts of creatures. Import Creature.json from the same folder."),
    "pdf-not-text": N_("This is a PDF. Copy the stat blocks from it and paste them, or save them as text."),
    "sheet-hidden": N_("The sheet is hidden. Unhide it to import it."),
    "no-header": N_(
        "No row has a “name” column, and there is no stat block. "
        "Give a sheet a header row, with at least “name”."
    ),
    "not-text": N_("This is not text in any usual encoding. Save it as plain text in UTF-8."),
    "nothing-to-import": N_("There is no creature to import below the header."),
    "other-edition": N_("These are {found} monsters, and this campaign is played with {played}."),
    "quote-not-closed": N_("A quotation mark opens here and never closes. Close or remove it."),
    "row-of-totals": N_("This is a row of totals, not a creature."),
    "sheet-on-its-side": N_("The creatures stand in columns. Transpose the sheet, so that each has a row."),
    "too-many-cells": N_(
        "The row has more cells than the header. Put quotes round a cell that holds the separator."
    ),
    "workbook-too-large": N_("Unpacked, the workbook is over {n} MB. Save only the sheet that you need."),
    "xml-with-entities": N_("This XML defines entities, which are not read. Remove its DOCTYPE."),
    "xml-without-monsters": N_("This XML holds no monsters or characters of Fight Club 5."),
    # Values
    "ambiguous": N_("“{text}” could be {choices}. Type more of the name."),
    "modifier-not-score": N_("“{text}” looks like a modifier. Give the score, such as 14."),
    "name-needed": N_("A name is needed."),
    "name-taken": N_("There is already a {who} on the roster. Choose another name."),
    "not-a-counter": N_("“{text}” is not a counter. Write it as “Slot 1: 4/day” or “Breath: recharge 5”."),
    "not-a-power": N_("“{text}” is not a power. Write it as “Breath 8d6 fire DC 15 Dex half”."),
    "not-regeneration": N_("“{text}” is not regeneration. Write it as “10 unless fire or acid”."),
    "not-a-number": N_("“{text}” is not a whole number."),
    "not-a-ward": N_("“{text}” is not understood. Write it as “slashing unless magic or silver”."),
    "not-an-attack": N_(
        "“{piece}” is not understood in “{text}”. Write it as “Bite +7 melee 2d6+4 piercing”."
    ),
    "not-classes": N_("“{text}” is not a class and level. Write it as “Ranger 5 / Rogue 2”."),
    "not-damage-reduction": N_("“{text}” is not damage reduction. Write it as “10/silver” or “5/-”."),
    "not-dice": N_("“{text}” is not dice. Write them as 2d6+3."),
    "not-hit-dice": N_("“{text}” is not Hit Dice. Write them as 6d8."),
    "not-saves": N_("“{text}” is not a save. Write them as “Dex +5, Wis +3”."),
    "not-yes-or-no": N_("“{text}” is neither yes nor no."),
    "out-of-range": N_("{value} is out of range: give {low} to {high}."),
    "state-needs-health": N_("The state “{term}” does not fit health {n}. Correct the health too."),
    "too-long": NP_("This is too long: {n} character at most.", "This is too long: {n} characters at most."),
    "too-many-dice": NP_(
        "“{text}” is too much: {most} die of {most} side at most.",
        "“{text}” is too much: {most} dice of {most} sides at most.",
    ),
    "unknown-ability": N_("“{text}” is not an ability."),
    "unknown-aim": N_("These rules have no aim “{text}”."),
    "unknown-armour": N_("There is no armour “{text}”. Name one from the SRD, or give it as natural armour."),
    "unknown-attack": N_("{who} has no attack “{text}”, only: {choices}."),
    "unknown-class": N_(
        "There is no class “{text}”. For a class of your own, add its hit die: “{text} 5 (d8)”."
    ),
    "unknown-column": N_("There is no column or figure “{text}” under these rules."),
    "unknown-condition": N_("These rules have no condition or injury “{text}”."),
    "unknown-counter": N_("That creature has no counter “{text}”. Counters are set in its editor."),
    "unknown-document": N_("There is no encounter, and no condition of your own, called “{text}”."),
    "unknown-encounter": N_("No encounter called “{text}” is prepared."),
    "unknown-fight": N_("No parked fight has that name, or anyone called “{text}” in it."),
    "unknown-spell": N_("There is no spell or power “{text}”. For any other, use blast."),
    "unknown-creature": N_("There is nobody called “{text}” on the roster."),
    "unknown-damage-type": N_("“{text}” is not a damage type."),
    "unknown-group": N_("Nobody is in a group called “{text}”."),
    "unknown-monster": N_("There is no “{text}” in the bestiary."),
    "unknown-option": N_("“{text}” is not one of: {choices}."),
    "unknown-part": N_("“{text}” is not a part of the body."),
    "unknown-quality": N_("“{text}” is not a quality of weapons."),
    "unknown-ruling": N_("These rules have no ruling “{text}”."),
    "unknown-shield": N_("These rules have no shield “{text}”."),
    "unknown-side": N_("“{text}” is not a side. Give “party” or “foes”."),
    "unknown-size": N_("These rules have no size “{text}”."),
    "unknown-trait": N_("These rules have no trait “{text}”."),
    "unknown-type": N_("These rules have no creature type “{text}”."),
    "unknown-value": N_("“{text}” is not a value that this can take."),
    "unknown-weapon": N_("There is no weapon “{text}”. Give its figures, as in “{text} +5 melee 1d8+2”."),
    # Commands
    "given-twice": N_("“{text}” is given twice."),
    "not-a-length": N_("“{text}” is not a length of time. Write it as 3d or 2w."),
    "open-quote": N_("A quotation mark is not closed."),
    "stray-word": N_("“{text}” is left over. Put quotes round a value that has spaces."),
    "unknown-argument": N_("“{text}” has no meaning here. Usage: {usage}"),
    "unknown-command": N_("There is no command “{text}”; “help” lists them."),
    "contradiction": N_("“{text}” and “{piece}” contradict each other."),
    "usage": N_("Something is missing. Usage: {usage}"),
    # Rolls
    "cannot-spend": NP_(
        "{who} can spend at most {n} defence die now, not {value}.",
        "{who} can spend at most {n} defence dice now, not {value}.",
    ),
    "defence-total-too-low": N_(
        "Defence dice cannot bring {n} down to {value}. Give their sum, or the new total."
    ),
    "dice-cannot-show": N_("{roll}: {dice} cannot show {value}, only {low} to {high}."),
    "pool-cannot-show": NP_(
        "{roll}: the pool is {n} die, so it cannot show {value} successes.",
        "{roll}: the pool is {n} dice, so it cannot show {value} successes.",
    ),
    # The fight
    "attacks-itself": N_("{who} cannot be both attacker and target."),
    "cannot-attack": N_("{who} cannot attack: {term}. The switch “anyway” overrules that."),
    "creature-gone": N_("That creature is no longer on the roster."),
    "does-not-have": N_("{who} does not suffer from that: {term}."),
    "everyone-dead": N_("Everyone in the fight is dead. End the fight, or add someone."),
    "follows-from-wounds": N_("For {who}, {term} follows from other harm. Clear or heal that instead."),
    "injury-has-no-rounds": N_("An injury lasts until full health, so it takes no count of rounds."),
    "is-dead": N_("{who} is dead. If that is a mistake, undo it or correct the health."),
    "no-fight": N_("No fight is under way. Start one first."),
    "boon-dice-subtract": N_("{dice} will not do: dice either add or subtract, and to damage they only add."),
    "cannot-cast": N_("{who} is unconscious, and can cast nothing."),
    "cannot-change-shape": N_("{who} is unconscious, and cannot change shape."),
    "condition-exists": N_("The rules already have “{text}”. Give yours another name."),
    "encounter-empty": N_("An encounter needs at least one creature. Add some from the bestiary."),
    "encounter-exists": N_("There is already an encounter called “{text}”. Choose another name."),
    "holds-nothing": N_("{who} holds no weapon."),
    "in-own-shape": N_("{who} has taken no form."),
    "manoeuvre-unaimed": N_("A trip, a disarm or a coup de grâce takes no aim."),
    "no-targets": N_("Choose at least one target."),
    "not-a-target": N_("{who} is not among the targets."),
    "not-helpless": N_("{who} is not helpless. The switch “anyway” overrules that."),
    "not-waiting": N_("{who} has neither delayed nor readied an action."),
    "nothing-parked": N_("No fight is parked."),
    "nothing-to-reverse": N_("There is no recent damage or healing to reverse."),
    "save-needs-dc": N_("A save needs its DC. Add it, as in dc=15."),
    "shape-changed-since": N_("{who} has changed shape since then. Correct the health instead."),
    "too-few-uses": N_("{who} has only {n} of {text} left."),
    "too-many-targets": N_(
        "{attack} has missiles for only {n} of them. Choose fewer targets, or a higher level."
    ),
    "no-sneak-attack": N_("{who} has no sneak attack. Give it sneak attack dice in the editor first."),
    "nobody-to-fight": N_("There is nobody to fight. Add creatures to the roster first."),
    "nobody-to-join": N_("They are already in the fight. To move someone, give an initiative."),
    "not-in-fight": N_("{who} is not in the fight."),
    "one-aim-only": N_("These rules allow one aim at a time."),
    "total-cover": N_("{who} has total cover and cannot be targeted."),
    "nothing-to-redo": N_("There is nothing to redo."),
    "nothing-to-undo": N_("There is nothing to undo."),
    "already-retired": N_("{who} is retired."),
    "not-retired": N_("{who} is not retired."),
    # Healing
    "already-dressed": N_("The wounds of {who} are already dressed."),
    "already-in-care": N_("{who} is already in long-term care."),
    "cannot-help": N_("{who} cannot help anyone: {term}. Choose another healer."),
    "care-already-checked": N_(
        "{who} has had the one care check for this level. The next level brings another."
    ),
    "care-by-another": N_("Long-term care must come from someone other than {who}."),
    "care-needs-dressing": N_("Care needs a dressed wound. Dress {who} first."),
    "care-needs-serious-wound": N_("{who} has only light wounds, which need dressing and no care."),
    "fight-under-way": N_("Nobody can rest or travel during a fight. End it first."),
    "first-aid-first": N_("{who} needs first aid before any other care."),
    "is-unhurt": N_("{who} is not hurt."),
    "needs-no-first-aid": N_("{who} is neither dying nor bleeding."),
    "no-dressing-rule": N_(
        "These rules have no dressing. Give first aid (stabilise) or long-term care (treat)."
    ),
    "no-such-remedy": N_("These rules have no such healing. Give its dice instead."),
    "unknown-potion": N_("There is no potion called “{text}”."),
    "everyone-parked": N_("Everyone is held in a parked fight. Take it up again first (resume)."),
    "nobody-to-mend": N_("Nobody in the party is hurt. To pass time, give a number of days."),
    "nobody-to-tend": N_("Nobody in the party is due that today, or nobody is able to give it."),
    "not-a-date": N_("“{text}” is not a date of this calendar. Write it as “12 Frostfall 1372”."),
    "not-months": N_("“{text}” is not a month. Write each as its name and length: “Frostfall 30”."),
    "no-supplies": N_("There are no medical supplies left. Restock them first."),
    "too-few-hands-hp": N_("{who} has {n} HP of Lay on Hands left today."),
    "too-few-hands": NP_(
        "{who} has {n} die of Lay on Hands left today.", "{who} has {n} dice of Lay on Hands left today."
    ),
    "too-many-patients": NP_(
        "{who} already has {n} patient, the most that one carer can take.",
        "{who} already has {n} patients, the most that one carer can take.",
    ),
    "tried-today": N_("{who} has had today's try. Try again tomorrow."),
    "forecast-no-party": N_("A forecast needs someone of the party who is alive and present."),
    "forecast-no-foes": N_("A forecast needs at least one foe."),
    "forecast-too-many": NP_(
        "A forecast takes at most {most} creature.", "A forecast takes at most {most} creatures."
    ),
    "odds-no-defence-dice": N_("These rules have no defence dice to spend."),
    "odds-of-manoeuvre": N_("Odds are given for attacks, not for manoeuvres."),
    "odds-too-many-dice": N_("There are too many dice to work out the odds."),
}
