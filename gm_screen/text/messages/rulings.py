"""The rulings that a campaign can switch: what the text left open, and each reading of it."""

from gm_screen.text.i18n import N_

# A title, and the gap that the ruling fills.
RULINGS = {
    "automation": (
        N_("riders and triggers"),
        N_("Monsters' riders, auras and repeated saves can be played for you, or only shown when due."),
    ),
    "ability-healing": (
        N_("the healing of ability damage"),
        N_("The text slows the healing of hit points to weeks, and is silent on ability damage."),
    ),
    "called-shots": (N_("called shots"), N_("The text has none. They are an extension of this program's.")),
    "confirm": (
        N_("confirming a critical"),
        N_("The text widens the threat range, but never says how a threat is confirmed."),
    ),
    "ear": (
        N_("a blow to the ear"),
        N_("The Polish word for what a failed save brings can mean either stunned or deafened."),
    ),
    "vital-critical": (
        N_("criticals to the head and vitals"),
        N_("The text doubles the damage there, without saying if the weapon's multiplier still counts."),
    ),
    "light-wounds": (
        N_("where light wounds begin"),
        N_("The text has no wounds at full HP and light ones from three quarters, and is silent in between."),
    ),
    "pain": (
        N_("stunning pain"),
        N_("It comes from losing more than half of one's HP: in one hit, or in all, the text does not say."),
    ),
    "stabilise": (
        N_("the chance to stabilise"),
        N_("The text makes it depend on Constitution, and gives no formula."),
    ),
    "armour-caps-dex": (
        N_("armour and Dexterity"),
        N_("The text takes armour out of AC, but not whether it still limits the Dex modifier."),
    ),
    "size-ac": (
        N_("size and AC"),
        N_("For tiny, huge and gargantuan creatures the text offers two figures, with question marks."),
    ),
    "resistance": (
        N_("when resistance applies"),
        N_("The text has it work as usual, but not whether before or after armour and soak."),
    ),
    "conversion": (
        N_("four odd conversions"),
        N_("8d6, 8d4+8, 9d8 and 14d6 are printed with one die more than their averages give."),
    ),
    "last-level-cost": (
        N_("curing the last level"),
        N_("The table asks 4 successes to raise someone from 0 levels; the sentence below it asks 6."),
    ),
    "leftover": (
        N_("successes left over"),
        N_("The text does not say what becomes of a cure's successes that fall short of a level."),
    ),
}

OPTIONS = {
    "confirm=roll": N_("a second opposed roll confirms"),
    "confirm=none": N_("every threat is a critical"),
    "automation=full": N_("played by the program"),
    "automation=remind": N_("only shown"),
    "ability-healing=daily": N_("a point a night, as in the SRD"),
    "ability-healing=weekly": N_("a point a week"),
    "called-shots=on": N_("offered"),
    "called-shots=off": N_("not used"),
    "ear=stunned": N_("stunned for 1d4 rounds"),
    "ear=deafened": N_("deafened for 1d4 rounds"),
    "vital-critical=multiply": N_("the multiplier applies to dice and modifiers"),
    "vital-critical=double": N_("an ordinary critical, doubled"),
    "light-wounds=three-quarters": N_("at three quarters of HP"),
    "light-wounds=any-damage": N_("with any damage"),
    "pain=one-hit": N_("one hit costs more than half"),
    "pain=below-half": N_("on dropping under half"),
    "stabilise=con": N_("the Con score, in per cent"),
    "stabilise=ten-percent": N_("10%, as in the SRD"),
    "armour-caps-dex=no": N_("armour does not limit Dex"),
    "armour-caps-dex=yes": N_("armour limits Dex, as in the SRD"),
    "size-ac=mild": N_("mild: +4, −4, −8"),
    "size-ac=steep": N_("steep: +5, −5, −10"),
    "resistance=last": N_("last, after soak"),
    "resistance=before-armour": N_("first, before armour"),
    "conversion=printed": N_("as printed"),
    "conversion=average": N_("by their averages"),
    "last-level-cost=4": N_("4 successes"),
    "last-level-cost=6": N_("6 successes"),
    "leftover=kept": N_("kept until the level returns or new damage comes"),
    "leftover=lost": N_("lost at once"),
}
