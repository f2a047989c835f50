"""The wording of a campaign's own gear, spells and tables."""

from gm_screen.text.i18n import N_, NP_, Template

MESSAGES: dict[str, Template] = {
    "own-figure": "{field}",
    "own-item-added": N_("The campaign now has its own “{text}”."),
    "own-item-changed": N_("The campaign's own “{text}” is changed."),
    "draft-changed": N_("A table is changed: {term}."),
    "draft-restored": N_("A table is back at its defaults: {term}."),
    "draft-cell": N_("{field}, row {n}"),
    "draft-column": "{field}",
    "draft-conversion": N_("Conversion rows"),
    "draft-conversion-note": N_(
        "Dice convert to the first row whose limit their average does not exceed. "
        "The rows hold for weapons, spells and healing alike."
    ),
    "draft-pool": N_("Pool"),
    "draft-dice": NP_("{n} die", "{n} dice"),
    "draft-sizes": N_("Health levels by size"),
    "draft-sizes-note": N_(
        "The text gives only Small and Medium; the other rows are rulings. They hold for characters too."
    ),
    "draft-hit-dice": N_("Monsters' health by Hit Dice"),
    "draft-hit-dice-note": N_("Added to the light levels of a creature that has no class."),
    "draft-span": "{low}–{high}",
    "draft-from": N_("{low} and up"),
}
REFUSALS: dict[str, Template] = {
    "monster-name-taken": N_("You already have a {who} in the bestiary. Choose another name."),
    "monster-not-own": N_("{who} is not among your own monsters, so it cannot be deleted."),
    "condition-needs-burst": N_(
        "Only a spell with no attack roll, missiles or healing can bring a condition."
    ),
    "dice-do-nothing": N_("{dice} will not do: the dice must add, and average more than 0."),
    "draft-rows": N_("This table needs a figure in each of its rows: {n} in all."),
    "figure-needed": N_("This figure is needed."),
    "missiles-unsaved": N_("Missiles either need an attack roll, or hit by themselves with no save."),
    "modifier-unused": N_("The modifier is added only to a spell that attacks or heals."),
    "most-needed": N_("Say how many times at most the dice are rolled."),
    "name-unreadable": N_(
        "On a sheet “{text}” would be read as something else. Leave out numbers, brackets and punctuation."
    ),
    "not-a-figure": N_("“{text}” is not a number."),
    "not-a-half": N_("“{text}” is not an average. Give a whole number or a half, such as 7.5."),
    "not-offered": N_("These rules do not offer “{text}”."),
    "not-versatile": N_("A versatile weapon goes up a die in two hands, so give 1d4, 1d6, 1d8 or 1d10."),
    "nothing-to-grow": N_("The spell has no dice or missiles to which a higher slot could add."),
    "own-gear-unknown": N_("{who} carries gear that this campaign does not have. Add it on the Tables page."),
    "own-item-gone": N_("That is no longer among the campaign's own."),
    "own-item-in-use": N_("“{text}” cannot be deleted while these use it: {names}."),
    "own-name-taken": N_("There is already one called “{text}”. Give it another name."),
    "rounds-needed": N_("Say how many rounds the condition lasts."),
    "rows-out-of-order": N_("{value} must be more than the row before it, which is {low}."),
    "save-needed": N_("Say which save the targets make."),
    "spell-does-nothing": N_("Give the spell its dice. Only one that brings a condition can do without."),
}

# Each kind of item: its list, the button and dialog for a new one, and the dialog for a known one.
KINDS = {
    "weapon": (N_("Weapons"), N_("New weapon"), N_("The campaign's weapon")),
    "armour": (N_("Armour"), N_("New armour"), N_("The campaign's armour")),
    "shield": (N_("Shields"), N_("New shield"), N_("The campaign's shield")),
    "spell": (N_("Spells"), N_("New spell"), N_("The campaign's spell")),
}

# The figures of an item, where their key alone would be worded otherwise or not at all.
FIGURES = {
    "ability": N_("save"),
    "against-ranged": N_("against missiles"),
    "area": N_("area"),
    "attack": N_("on its bearer's attacks"),
    "bow": N_("bow"),
    "concentration": N_("concentration"),
    "condition": N_("condition"),
    "crossbow": N_("crossbow"),
    "damage": N_("dice"),
    "delivery": N_("works by"),
    "dex_saves": N_("on Dex saves"),
    "every": N_("dice again every … caster levels"),
    "finesse": N_("finesse"),
    "flimsy": N_("fails against areas and much larger attackers"),
    "grows": N_("grows at levels 5, 11 and 17"),
    "half": N_("half on a save"),
    "is_weapon": N_("is a weapon"),
    "level": N_("spell level"),
    "light": N_("light weapon"),
    "check_penalty": N_("armour check penalty"),
    "noisy": N_("hinders Stealth"),
    "max_dex": N_("highest Dex bonus"),
    "melee": N_("in melee"),
    "missiles": N_("rays or missiles"),
    "monk": N_("monk weapon"),
    "most": N_("at most … times"),
    "multiplier": N_("critical multiplier"),
    "name": N_("name"),
    "nonlethal": N_("nonlethal"),
    "per_level": N_("rounds count per caster level"),
    "per_slot": N_("more dice or missiles per slot"),
    "plus_ability": N_("plus spellcasting modifier"),
    "plus_level": N_("plus caster level, up to"),
    "ranged": N_("ranged"),
    "rounds": N_("rounds"),
    "threat": N_("threatens from"),
    "touch": N_("touch attack"),
    "two-handed": N_("two-handed"),
    "type": N_("damage type"),
    "unheld": N_("cannot be disarmed"),
    "versatile": N_("versatile"),
    "weight": N_("weight"),
}

CHOICES = {
    "delivery=auto": N_("no roll to hit"),
    "delivery=cure": N_("healing"),
    "delivery=ray": N_("ranged attack"),
    "delivery=save": N_("saving throw"),
    "delivery=touch": N_("melee attack"),
    "weight=light": N_("light armour"),
    "weight=medium": N_("medium armour"),
    "weight=heavy": N_("heavy armour"),
}
