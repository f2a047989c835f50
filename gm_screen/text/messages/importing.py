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
    # Where a fault lies
    "in-block": N_("{file}, line {row} ({who})"),
    "in-block-field": N_("{file}, line {row} ({who}), field “{field}”"),
}
REFUSALS: dict[str, Template] = {
    "age-table": N_("A dragon's table of ages is not a stat block. Enter the age that you need by hand."),
    "columns-run-together": N_("Its columns cannot be told apart. Paste one creature at a time."),
    "no-stat-blocks": N_("No stat block was found. One needs at least an Armor Class and hit points."),
}
