"""The built-in monsters, as data."""

import re

import pytest

from dragons35 import dragon_entries
from gm_screen.domain.creature import SIZES, Creature, Resistance
from gm_screen.domain.names import key
from gm_screen.rules import rule_set
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.edition import edition
from monsters35 import compiled, written_entries

SRD35 = "srd35.toml"
TITLES = {
    "Skeleton": "Human Warrior Skeleton",
    "Zombie": "Human Commoner Zombie",
    "Megaraptor skeleton": "Advanced Megaraptor Skeleton",
    "Red dragon skeleton": "Young Adult Red Dragon Skeleton",
    "Frost giant jarl": "Frost Giant Jarl, 8th-Level Blackguard",
    "Ogre barbarian": "Ogre, 4th-Level Barbarian",
    "Troll hunter": "Troll Hunter, 6th-Level Ranger",
    "Hill giant dire wereboar": "Hill Giant Dire Wereboar Hybrid Boar Form",
    "Barbed devil": "Barbed Devil (Hamatula)",
    "Bearded devil": "Bearded Devil (Barbazu)",
    "Bone devil": "Bone Devil (Osyluth)",
    "Chain devil": "Chain Devil (Kyton)",
    "Hellcat": "Hellcat (Bezekira)",
    "Horned devil": "Horned Devil (Cornugon)",
    "Ice devil": "Ice Devil (Gelugon)",
}
# Their figures are in the prose, not in the line of attacks.
SPECIAL_ATTACKS = {"Rake", "Web", "Touch", "Kiss", "Trap essence", "Engulfing bite", "Primary bite"}


def monster(edition_name, name):
    return next(each for each in built_in(edition_name) if each.name == name).sheet


@pytest.mark.parametrize(("name", "count"), [("5e", 334), ("3.5", 410)])
def test_each_monster_has_its_own_name_and_its_original_figures(name, count):
    assert len({key(each.name) for each in built_in(name)}) == len(built_in(name)) == count
    assert all(each.sheet.original.keys() == {"ac", "hp", "challenge"} for each in built_in(name))


@pytest.mark.parametrize("name", ["5e", "3.5"])
def test_notes_hold_no_sentences(name):
    assert not [each.name for each in built_in(name) if re.search(r"(?<!ft)\.( |$)", each.notes)]


def test_the_35_creatures_are_of_every_size_and_type():
    sheets = [each.sheet for each in built_in("3.5")]
    assert {each.size for each in sheets} == set(SIZES)
    assert {each.type for each in sheets} == set(edition(SRD35).types)


def test_the_35_file_is_what_its_source_compiles_to():
    entries, dragons = written_entries(), dict(dragon_entries())
    assert len(entries) >= 250
    assert {each.name for each in built_in("3.5")} == entries.keys() | dragons.keys()
    entries |= dict(list(dragons.items())[::13])
    stored = (each for each in built_in("3.5") if each.name in entries)
    assert [each.name for each in stored if each != compiled(each.name, entries[each.name])] == []


@pytest.mark.parametrize(
    ("rules", "name", "expected"),
    [
        ("levels", "Veteran", [("Longsword", 5), ("Longsword", 5), ("Shortsword", 5)]),
        ("grim", "Minotaur", [("Greataxe", 9), ("Second greataxe", 4), ("Gore", 4)]),
        ("grim", "Harpy", [("Club", 7), ("Second club", 2), ("Claw", 2), ("Claw", 2)]),
        ("grim", "Stirge", [("Touch", 7)]),
    ],
)
def test_a_full_attack_has_every_blow(rules, name, expected):
    played = rule_set(rules)
    actor = played.actor(Creature(name, sheet=monster(played.edition.name, name)))
    attacks = [actor.sheet.attacks[place] for place, _penalty in actor.routine(actor.first_of_routine)]
    assert [(each.name, each.bonus) for each in attacks] == expected


def test_a_monster_casts_at_its_caster_level_and_not_at_its_hit_dice():
    rules = rule_set("levels")
    fanatic = rules.actor(Creature("Fanatic", sheet=monster("5e", "Cult Fanatic")))
    assert (fanatic.level, rules.casting(fanatic, rules.edition.spells["sacred-flame"]).caster_level) == (
        6,
        4,
    )


def test_every_5e_monster_with_spell_slots_has_a_caster_level():
    casters = [each for each in built_in("5e") if any(one.name == "Slot 1" for one in each.sheet.counters)]
    assert len(casters) == 12
    assert all("caster_level" in each.sheet.overrides for each in casters)


def test_35_constructs_elementals_oozes_plants_and_undead_are_immune_to_poison():
    types = {"construct", "elemental", "ooze", "plant", "undead"}
    sheets = [each.sheet for each in built_in("3.5") if each.sheet.type in types]
    assert {each.type for each in sheets} == types
    assert all(Resistance("poison") in each.immunities for each in sheets)


def test_natural_weapons_pass_damage_reduction_by_their_owners_own_and_by_its_alignment():
    reduced = [each.sheet for each in built_in("3.5") if each.sheet.damage_reduction]
    magical = [each for each in reduced if "magic" in each.damage_reduction.bypass]
    natural = [attack for each in magical for attack in each.attacks if not attack.weapon]
    assert len(natural) > 20
    assert all("magic" in each.qualities for each in natural)
    assert all(each.qualities == ("evil", "chaotic") for each in monster("3.5", "Vrock").attacks)


def numbers(text):
    return [None if each == "—" else int(each) for each in re.findall(r"-?\d+|—", text)]


def stat_blocks(corpus):
    """Each column of each table, by its heading and by the heading of its section."""
    blocks, title, columns = {}, "", []
    for path in sorted((corpus / "srd35-text").glob("monsters*")):
        for line in path.read_text(encoding="utf-8").replace("–", "-").splitlines():
            label, *cells = line.split("\t")
            if not cells:
                title, columns = label if 0 < len(label) < 40 else title, []
                continue
            if not columns:
                columns = [{} for _ in cells]
                names = [(title, 0)]
                names += [(re.sub(r", 1st.*", "", cell), place) for place, cell in enumerate(cells)]
                for name, place in names:
                    blocks.setdefault(frozenset(re.findall(r"\w+", name.lower())), []).append(columns[place])
            for column, cell in zip(columns, cells, strict=False):
                if cell and not cell.startswith("("):
                    column[label.strip(": ")] = cell
    return blocks


def blows(full_attack):
    """Counts the blows of each choice of full attack."""
    counts = set()
    for choice in re.sub(r"\(.*?\)", "", full_attack).replace("1d4 quills", "2 quills").split(" or "):
        attacks = [each for each in re.split(" and |; ", choice) if re.search(r"[+-] ?\d", each)]
        counts.add(sum(int(re.match(r" ?(\d*)", each)[1] or 1) * (1 + each.count("/+")) for each in attacks))
    return counts


def block_of(name, blocks):
    title = TITLES.get(name, name)
    title += " hybrid form" * name.startswith("Were") + " snake" * name.endswith("viper")
    found = blocks.get(frozenset(re.findall(r"\w+", title.lower())), ())
    return next((each for each in found if "Abilities" in each), None)


def compared(actor, block):
    """Pairs each figure of a creature with the stat block's."""
    sheet, armour_class = actor.sheet, block.get("Armor Class") or block["AC"]
    saves = [actor.standing_save(save).total for save in ("fortitude", "reflex", "will")]
    natural = re.search(r"\+(\d+) natural", armour_class)
    attacks = f"{block.get('Attack')} {block['Full Attack']}".replace("+ ", "+")
    special = block.get("Special Attacks", "").lower()
    listed = [
        each
        for each in sheet.attacks
        if each.name not in SPECIAL_ATTACKS and each.name.lower() not in special
    ]
    qualities = block.get("Special Qualities", "").lower()
    reduction, resistance = (
        re.search(rf"{each} (\d+)", qualities) for each in ("damage reduction", "spell resistance")
    )
    resists = [each.modifiers[0].value for each in sheet.features if each.name == "Spell resistance"]
    hit_dice = re.findall(r"([^\s+]+?) ?d\d", block["Hit Dice"])
    is_swarm = "Swarm" in block[""]
    return [
        (sheet.size, "medium" if is_swarm else block[""].split()[0].lower()),
        (list(actor.creature.sheet.abilities.values()), numbers(re.sub(r"\(.*?\)", "", block["Abilities"]))),
        (saves, numbers(re.sub(r"\(.*?\)", "", block["Saves"]))),
        (actor.level, sum(int(each) if each.isdigit() else 1 for each in hit_dice)),
        (sheet.original["hp"], re.search(r"(\d+) ?hp", block["Hit Dice"])[1]),
        (sheet.original["ac"], re.findall(r"(?:^|or )(\d+)", armour_class)[-bool(sheet.shield)]),
        (
            sheet.original["challenge"],
            block["Challenge Rating"].replace("½", "1/2").replace("¼", "1/4").split()[0],
        ),
        (sheet.natural_armour, int(natural[1]) if natural else 0),
        (sheet.damage_reduction and sheet.damage_reduction.amount, reduction and int(reduction[1])),
        (resists, [int(resistance[1])] if resistance else []),
        ([each.name for each in listed if f"{each.bonus:+}" not in attacks], []),
        (
            [
                each.name
                for each in listed
                if each.damage.highest and not re.search(rf"[( ]{re.escape(str(each.damage))}", attacks)
            ],
            [],
        ),
        (
            len(actor.routine(actor.first_of_routine)) * bool(sheet.attacks) in blows(block["Full Attack"]),
            True,
        ),
    ]


def test_the_35_creatures_have_the_srds_figures(corpus):
    blocks, rules, checked, faults = stat_blocks(corpus), rule_set("grim"), 0, []
    for each in built_in("3.5"):
        if each.name != "Commoner" and (block := block_of(each.name, blocks)):
            faults += [
                (each.name, *pair) for pair in compared(rules.actor(each), block) if pair[0] != pair[1]
            ]
            checked += 1
    assert faults == []
    assert checked >= 228
