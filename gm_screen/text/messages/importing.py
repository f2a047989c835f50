"""The wording of reading stat blocks."""

from gm_screen.text.i18n import N_, NP_, Template

MESSAGES: dict[str, Template] = {
    "block-ac-over": N_("Its AC is {n} more than its armour explains. That is kept as a bonus."),
    "block-ac-under": N_("Its AC is {n} less than its armour gives. The armour counts in full."),
    "block-armour-unnamed": N_(
        "“{text}” names no SRD armour, so it counts as magic armour, with no penalty."
    ),
    "block-chain-shirt": N_("Its AC is too low for chain mail, so its “kolczuga” is a chain shirt."),
    "block-damage-derived": N_("“{text}” states no damage, so the weapon's is used."),
    "block-dice-guessed": N_("No Hit Dice are given. Its hit points suggest {n}."),
    "block-dice-summed": N_("Its Hit Dice of several kinds count as {n} of its creature type."),
    "block-feat-counted": N_("Its attacks are printed with {text} in use, so that is no switch."),
    "block-feature-unread": N_("The figures of “{text}” could not be read. It is kept in the notes."),
    "block-first-ac": N_("Of several Armor Classes the first, {n}, is used."),
    "block-legendary-assumed": N_("The number of its legendary actions is not given, so it is {n}."),
    "block-modifiers-only": N_(
        "Only ability modifiers are given. Each score is taken as 10 plus twice that."
    ),
    "block-name-guessed": N_("No name stands right above its stat block, so this one is a guess."),
    "block-natural-guessed": N_("The part of its AC that nothing explains, {n}, counts as natural armour."),
    "block-no-attacks": N_("No attack was found in its stat block."),
    "block-no-bonus": N_("“{text}” states no attack bonus, so one is derived."),
    "block-no-damage": N_("“{text}” deals no damage of its own. What a hit does is in the notes."),
    "block-no-damage-type": N_("“{text}” states no known damage type."),
    "block-no-roll": N_("“{text}” has no attack roll, so it is a power."),
    "block-no-speed": NP_("No speed is given, so it is {n} ft.", "No speed is given, so it is {n} ft."),
    "block-no-type": N_("No known creature type is given, so it counts as a humanoid."),
    "block-other-routine": N_("Only its first full attack is kept. This one is left to the GM: “{text}”."),
    "block-part-unread": N_("In “{text}”, this is left to the GM: “{rest}”."),
    "block-qualities-unread": N_("Not played, and kept in the notes: {text}."),
    "block-read-as": N_("“{text}” is read as: {term}."),
    "block-reminders": N_("Not played whole, and kept as reminders: {text}."),
    "block-routine-chosen": N_("Its multiattack leaves a choice. It is taken as: {text}."),
    "block-routine-lacks": N_("Its multiattack names “{text}”, which is not among its attacks."),
    "block-routine-partly": N_("Its multiattack is taken as: {text}. The GM must mind this: “{rest}”"),
    "block-shield-guessed": N_("“{text}” names no SRD shield, so one is chosen by its bonus."),
    "block-skills-unread": N_("These are not among the edition's skills, and stay in the notes: {text}."),
    # Other programs' files, and rosters
    "copy-changes-unapplied": N_("It is a changed copy, and these changes are not made: {text}."),
    "dc-from-formula": N_("The DC “{text}” names no ability, so no modifier is counted."),
    "lair-elsewhere": N_("Its lair's actions are in another file, and are not read."),
    "levels-disagree": N_("The level, {rest}, does not agree with “{text}”, and goes to the notes."),
    "levels-shared": N_("“{text}” gives no level for each class, so its {n} in all are shared out evenly."),
    "own-values-unread": NP_(
        "{n} figure or action that its player typed in is not read. Compare the two sheets.",
        "{n} figures or actions that its player typed in are not read. Compare the two sheets.",
    ),
    "overrides-kept": N_("Your own figures stay: {fields}."),
    "sheet-unchanged": N_("The file has nothing new for {who}."),
    "sheet-updated": N_("Sheet updated from a file: {who}."),
    "rest-passed-over": N_("{file}: the table ends at line {row}, and what follows is not read."),
    # Where a fault lies
    "in-named-row": N_("{file}, row {row} ({who})"),
    "in-block": N_("{file}, line {row} ({who})"),
    "in-block-field": N_("{file}, line {row} ({who}), field “{field}”"),
}
REFUSALS: dict[str, Template] = {
    "age-table": N_("A dragon's table of ages is not a stat block. Enter the age that you need by hand."),
    "broken-yaml": N_("This is not valid YAML. Put quotes round a text that holds a colon or starts with *."),
    "cell-absurd": N_("The cell holds a run of hundreds of signs. Clear it and type it again."),
    "cells-run-together": N_("Its cells cannot be told apart. Put a tab or two spaces between them."),
    "copy-without-base": N_("It only changes “{text}”, which is not here. Export its whole stat block."),
    "json-without-creatures": N_(
        "This JSON holds no creatures of 5etools, 5e-bits, Open5e, CritterDB, D&D Beyond, "
        "Improved Initiative, Foundry dnd5e or GM Screen."
    ),
    "locked-workbook": N_("This workbook has a password. Save a copy without one."),
    "other-archive": N_("This is an archive. Unpack it, and import the files in it."),
    "other-game": N_("This is for another game ({text}). Only 5e, 3.5 and Pathfinder 1e are read."),
    "other-foundry-actor": N_(
        "This is a Foundry actor of a 3.5 or Pathfinder system, and only dnd5e's are read. "
        "Paste its stat block as text, or enter it in a roster spreadsheet."
    ),
    "pdf-character-sheet": N_(
        "This is the text of a PDF character sheet, whose figures have lost their boxes. "
        "Enter the character in the editor, or import its JSON from D&D Beyond or Foundry."
    ),
    "row-hidden": N_("The row is hidden. Unhide it to import it."),
    "unread-characters": N_(
        "This is a character from {text}, whose files are not read. "
        "Enter it in the editor or a roster spreadsheet; for a monster, paste its stat block as text."
    ),
    "unread-document": N_(
        "This is a document from {text}. Copy the stat blocks or the table, and paste them."
    ),
    "unread-monsters": N_("This file from {text} is not read. Copy the stat block as text, and paste it."),
    "unread-spreadsheet": N_("This workbook from {text} is not read. Save it as XLSX, ODS or CSV."),
    "unread-with-markdown": N_(
        "This file from {text} is not read. Export it there as Markdown, and import that."
    ),
    "unread-with-stat-block": N_(
        "This file from {text} is not read. Export it there as a text or HTML stat block, and import that."
    ),
    "columns-run-together": N_("Its columns cannot be told apart. Paste one creature at a time."),
    "no-stat-blocks": N_("No stat block was found. One needs at least an Armor Class and hit points."),
}
