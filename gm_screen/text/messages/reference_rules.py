"""The rules as the reference panels and the deck tell them."""

from gm_screen.text.i18n import N_, NP_, Template

MESSAGES: dict[str, Template] = {
    "grim.step-roll": N_("Both roll d20: attack bonus against Defence. A tie misses."),
    "grim.step-naturals": N_(
        "The attacker's 1 or the defender's 20 misses. Failing that, the attacker's 20 or the defender's 1 "
        "hits."
    ),
    "grim.step-confirm-roll": N_("A hit in the threat range is critical if a second opposed roll hits too."),
    "grim.step-confirm-none": N_("A hit in the threat range is critical, with no second roll."),
    "grim.step-damage": N_("Roll damage, at least 1. A critical multiplies only the weapon's dice."),
    "grim.step-limb": N_("Halve it for a shot at an arm, hand or leg."),
    "grim.step-protection": N_("Take off Protection, then damage reduction or resistance. This may leave 0."),
    "grim.defence-sum": N_("Defence is base + Dex + size + shield, less the armour's penalty."),
    "grim.off-guard": N_(
        "Caught off guard, a creature loses base, Dex and dodge; against an unseen foe, only Dex and dodge."
    ),
    "grim.light-at-three-quarters": N_("From ½ to ¾ of HP"),
    "grim.light-at-any-damage": N_("From ½ to under full HP"),
    "grim.moderate-at": N_("From ¼ to under ½ of HP"),
    "grim.severe-at": N_("Under ¼ of HP"),
    "grim.wounds-hinder": N_(
        "Wounds hinder attacks, saves, checks and initiative. Severe ones also forbid running and charging."
    ),
    "grim.wounds-apply": N_("on attacks, saves, checks and initiative"),
    "grim.bruises": N_("Nonlethal damage"),
    "grim.wounds-spare": N_("Damage and Defence do not suffer."),
    "grim.pain-one-hit": N_("Losing over half of full HP to one hit leaves a partial action next turn."),
    "grim.pain-below-half": N_("Dropping under half of full HP leaves a partial action next turn."),
    "grim.at-zero": N_("At 0 HP, or awake below 0"),
    "grim.below-zero": N_("Below 0 HP"),
    "grim.dying-until": N_("Unconscious, and losing 1 HP a turn, down to the “dead at” of its size."),
    "grim.stabilise-con": N_("Each turn the dying roll d100, and are stable at their Con score or less."),
    "grim.stabilise-ten-percent": N_("Each turn the dying roll d100, and are stable at 10 or less."),
    "grim.first-aid": N_("Heal DC {dc} or any healing magic also stabilises."),
    "grim.aim-limits": N_(
        "A called shot is the round's only attack, and provokes. Wider threat and piercing may be added to "
        "another aim."
    ),
    "grim.aim-pierce": N_(
        "Piercing ignores half of Protection: {light} to hit against light armour, {medium} medium, {heavy} "
        "heavy, {natural} natural."
    ),
    "grim.hit-arm": N_("Half damage"),
    "grim.hit-ear": N_("Fortitude DC 5 + HP lost, or {option}"),
    "grim.hit-eye": N_("Blind in it for 2d6 rounds"),
    "grim.hit-hand": N_("Half damage; try to disarm"),
    "grim.hit-head": N_("Fortitude DC 5 + HP lost, or stunned for a round"),
    "grim.hit-leg": N_("Half damage; try to trip"),
    "grim.hit-silent": N_("No cry if it falls or is stunned"),
    "grim.hit-threat": N_("Threat range doubled"),
    "grim.crit-injury": N_("Injury"),
    "grim.crit-eye": N_("Injury; multiplier +1"),
    "grim.crit-head-multiply": N_("Injury; modifiers multiply too"),
    "grim.crit-head-double": N_("Injury; the total is doubled"),
    "grim.crit-vitals-multiply": N_("Multiplier +1; modifiers multiply too"),
    "grim.crit-vitals-double": N_("Multiplier +1; the total is doubled"),
    "grim.injury-arm": N_("Crippled arm"),
    "grim.injury-ear": N_("Torn ear"),
    "grim.injury-eye": N_("Ruined eye"),
    "grim.injury-hand": N_("Crippled hand"),
    "grim.injury-head": N_("Concussion"),
    "grim.injury-leg": N_("Crippled leg"),
    "grim.hinders-arm": N_("on attacks and Str checks"),
    "grim.hinders-ear": N_("on initiative"),
    "grim.hinders-eye": N_("on attacks, Reflex and Dex checks"),
    "grim.hinders-hand": N_("on attacks with that hand"),
    "grim.hinders-head": N_("on attacks, saves and checks"),
    "grim.hinders-leg": N_("on Defence, Reflex and Dex checks"),
    "grim.both-arms-too": N_("Both arms: no attacks, and no checks that need an arm."),
    "grim.both-legs-too": N_("Both legs: crawls, with no base or Dex to Defence."),
    "grim.aorta-hit": N_("Critical hit to the aorta"),
    "grim.one-eye": N_("Blind in one eye"),
    "grim.threat-width": N_(
        "Widen the weapon's range for base attack and sneak attack, and only then double it if the aim is "
        "Wider threat. It stops at {low}–20."
    ),
    "grim.sneak-rule": N_(
        "It adds no damage, but helps the attack and its confirmation and widens the threat range. Its "
        "called shots do not provoke."
    ),
    "grim.protection-sum": N_(
        "Protection is the best armour plus the best natural armour. It stops weapons and bursts of energy, "
        "but not poison, falls, force or harm to the mind."
    ),
    "grim.metal-armour": N_(
        "Metal counts half against cold, and double against electricity unless it touches the skin."
    ),
    "grim.cover": N_("Half cover gives +{half}, three-quarters +{most}. A touch attack passes the shield."),
    "grim.penetration-rule": N_(
        "It comes off Protection, after any piercing shot, and never off damage reduction."
    ),
    "grim.hit-points": N_("HP are the Con score plus the bonus for levels, times the size's factor."),
    "grim.natural-healing": N_("A week heals 1 + Con modifier HP, at least 1, times the size's factor."),
    "grim.abilities-daily": N_("Ability damage heals 1 point a day; full rest and care each double that."),
    "grim.abilities-weekly": N_("Ability damage heals 1 point a week; full rest and care each double that."),
    "grim.long-term-care": NP_(
        "Long-term care, Heal DC {dc}, doubles that on days of full rest. A carer has up to {n} patient, "
        "and may retry the next day.",
        "Long-term care, Heal DC {dc}, doubles that on days of full rest. A carer has up to {n} patients,"
        " and may retry the next day.",
    ),
    "grim.stanching": N_("Heal DC {dc} stops bleeding."),
    "grim.cures": N_("Spells and potions heal their usual dice, and stop bleeding too."),
    "levels.success": N_("A success is a d6 that shows 4 or more."),
    "levels.spells": N_("A spell with a save has no margin dice; “half” halves its successes before armour."),
    "levels.step-roll": N_("d20 + bonus hits at AC or more. A 1 misses; a 20 is a critical hit."),
    "levels.step-defend": NP_(
        "The target may add up to {n} defence die to AC. If AC is then higher, only a 20 still hits.",
        "The target may add up to {n} defence dice to AC. If AC is then higher, only a 20 still hits.",
    ),
    "levels.step-pool": N_(
        "Roll the weapon's pool (twice as many on a critical), a die for each point of damage modifier, and "
        "a die for each full {n} over AC."
    ),
    "levels.step-armour": N_("Armour dice cancel successes, perhaps all of them."),
    "levels.step-soak": N_("Soak dice (Con modifier + {n}, at least 1) cancel all but the last."),
    "levels.step-wards": N_("Immunity cancels, resistance halves, vulnerability doubles."),
    "levels.step-loss": N_("Each success left costs a health level."),
    "levels.defence-pool": N_(
        "{n} + level or Hit Dice, for a character at most {most}, each the size of the hit die. Any rest "
        "restores them."
    ),
    "levels.defence-limit": N_(
        "Up to {n} go on one attack or save, and up to half the full pool (at least {least}) in one round."
    ),
    "levels.left": NP_("{n} health level left", "{n} health levels left"),
    "levels.wounds-rule": N_("Only serious levels hinder, and only the worst row counts."),
    "levels.rest-for-level": NP_(
        "Once dressed, {n} day of full rest brings a level back.",
        "Once dressed, {n} days of full rest bring a level back.",
    ),
    "levels.care-days": NP_("With care (DC {dc}): {n} day.", "With care (DC {dc}): {n} days."),
    "levels.care-night": N_("With care (DC {dc}): the next long rest."),
    "levels.at-zero": N_(
        "At 0 levels a monster dies and a character is dying, or dead if the excess equals full health."
    ),
    "levels.death-saves": NP_(
        "Death saves are DC {dc}: {n} made stabilises, {n} failed kills. A 1 fails twice; a 20 restores a"
        " level.",
        "Death saves are DC {dc}: {n} made stabilise, {n} failed kill. A 1 fails twice; a 20 restores a "
        "level.",
    ),
    "levels.hurt-while-dying": N_("Damage counts as a failed save, a critical as two."),
    "levels.first-aid": N_("Medicine DC {dc} stabilises. The stable wake with 1 level after 1d4 hours."),
    "levels.aim-rule": N_(
        "An extension of the rules. A limb shot halves the successes before armour. A hit that takes a level"
        " injures if it is critical or leaves a serious wound."
    ),
    "levels.at-once-hand": N_("Drops what it holds"),
    "levels.at-once-head": N_("Stunned for a round"),
    "levels.at-once-leg": N_("Falls prone"),
    "levels.hinders-arm": N_("on attacks and Str checks with that arm"),
    "levels.hinders-ear": N_("on checks by hearing"),
    "levels.hinders-eye": N_("on ranged attacks and checks by sight"),
    "levels.hinders-hand": N_("on attacks and tool checks with that hand"),
    "levels.hinders-head": N_("on Int, Wis and Cha checks and on concentration"),
    "levels.injury-arm": N_("Injured arm"),
    "levels.injury-ear": N_("Injured ear"),
    "levels.injury-eye": N_("Injured eye"),
    "levels.injury-hand": N_("Injured hand"),
    "levels.injury-head": N_("Injured head"),
    "levels.injury-leg": N_("Injured leg"),
    "levels.ac-free": N_("Armour adds nothing to AC, and does not limit Dex."),
    "levels.ac-capped": N_("Armour adds nothing to AC, but limits Dex."),
    "levels.best-armour": N_("Use the best of worn, natural and mage armour ({n}). Each +1 adds a die."),
    "levels.cover": N_(
        "Half cover gives +{half}, three-quarters +{most}. Use the better of shield and cover."
    ),
    "levels.flimsy": N_("An off-hand weapon or buckler is no help against areas or much larger foes."),
    "levels.dressing": N_(
        "Dressing is Medicine DC {dc} and one use of supplies; new damage undoes it. Treating oneself adds "
        "{n} to any DC."
    ),
    "levels.serious-rest": N_(
        "A serious wound heals only when dressed, on days of full rest. Care has one check for each level."
    ),
    "levels.light-rest": N_("Light wounds heal after that: all in a night if dressed, or else {n} a night."),
    "levels.cure-wounds": NP_(
        "Cure wounds rolls {n} die + Wis modifier, and {more} more for each higher slot. Other healing is"
        " converted. The first success stabilises.",
        "Cure wounds rolls {n} dice + Wis modifier, and {more} more for each higher slot. Other healing "
        "is converted. The first success stabilises.",
    ),
    "levels.leftover-kept": N_("Spare successes are kept until the level returns or new damage comes."),
    "levels.leftover-lost": N_("Spare successes are lost."),
    "levels.convert": N_("Take the first row that the average does not exceed. No pool is above {n}."),
    "levels.odd-printed": N_("* {dice} gives {printed}, as printed; its average would give {n}."),
    "levels.odd-average": N_("* {dice} gives {n}, by its average; it is printed as {printed}."),
    "levels.health-sum": N_("Add these to the levels for size. The columns are class levels or Hit Dice."),
}
