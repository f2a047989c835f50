"""A stat block as a book prints it, whatever format it came in.

Every field is text, and an empty one counts as absent. Any key not listed here goes to the notes.

Both editions (* is required):
    size*            `Large`, `Medium or Small`
    type             `humanoid (goblinoid)`, `swarm of Tiny beasts`
    alignment        `chaotic evil`
    ac*              `16 (hide armor, shield)`; 3.5: `15 (+1 Dex, +4 natural), touch 11, flat-footed 14`
    hp               `27`, or `27 (5d8 + 5)`
    hit_dice*        `5d8 + 5`; may be left out where `hp` holds the dice
    speed            `30 ft., fly 60 ft.`, `9 m`
    str* dex* con* int* wis* cha*     `15`, `15 (+2)`, or a dash for no score
    saves            `Dex +5, Wis +3`; 3.5: `Fort +4, Ref +2, Will +1`
    skills           `Medicine +4, Stealth +6`
    resistances, immunities, vulnerabilities     `cold; slashing from nonmagical attacks`
    condition_immunities, senses, languages, initiative
    gear             `Shield, Studded Leather Armor`, where `ac` does not name what is worn
    challenge        `1/4`, or `1/4 (50 XP)`
    spell_dc, spell_attack, caster_level     `14`, `+6`, `9`; otherwise read from a Spellcasting feature

3.5 only:
    attack, full_attack, melee, ranged     `Bite +5 melee (1d8+3) and 2 claws +0 melee (1d4+1)`
    base_attack, special_attacks, special_qualities, feats, damage_reduction, spell_resistance, aura
    unread           lines among the figures that have no known label
"""

from msgspec import Struct, field

FIFTH, THIRD = "5e", "3.5"
SECTIONS = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions")


class BlockEntry(Struct, frozen=True):
    section: str
    """One of `SECTIONS`."""
    name: str
    """The name with any limit, as in `Fire Breath (Recharge 5-6)`. Empty for a section's preamble."""
    text: str
    """`Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.`"""


class StatBlock(Struct):
    name: str
    edition: str
    """`5e` or `3.5`."""
    fields: dict[str, str] = field(default_factory=dict)
    features: list[BlockEntry] = field(default_factory=list)
    language: str = "en"
    """The language of the block's labels, which the notes keep."""
