"""The built-in monsters, as data."""

import re

import pytest

from gm_screen.domain.creature import SIZES, Creature, Resistance
from gm_screen.domain.names import key
from gm_screen.rules import rule_set
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.edition import edition
from monsters35 import srd35_creatures

SRD35 = "srd35.toml"
TITLES = {
    "Skeleton": "Human Warrior Skeleton",
    "Zombie": "Human Commoner Zombie",
    "Black bear": "Bear, Black",
    "Brown bear": "Bear, Brown",
    "Light horse": "Horse, Light",
    "Heavy warhorse": "Warhorse, Heavy",
    "Giant ant soldier": "Giant Ant, Soldier",
}


def monster(edition_name, name):
    return next(each for each in built_in(edition_name) if each.name == name).sheet


@pytest.mark.parametrize(("name", "count"), [("5e", 334), ("3.5", 97)])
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
    assert set(map(repr, srd35_creatures())) == set(map(repr, built_in("3.5")))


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
    assert len(magical) == 5
    assert all("magic" in attack.qualities for each in magical for attack in each.attacks)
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
                column[label.strip(": ")] = cell
    return blocks


def blows(full_attack, name):
    """Counts the blows of a full attack's first choice; the lizardfolk is given its second, with the club."""
    choice = re.sub(r"\(.*?\)", "", full_attack).split(" or ")[name == "Lizardfolk"]
    return sum(int(re.match(r" ?(\d*)", each)[1] or 1) + each.count("/+") for each in choice.split(" and "))


def test_the_35_creatures_have_the_srds_figures(corpus, new_game):
    blocks, rules, checked, faults = stat_blocks(corpus), new_game("grim").campaign.rules, 0, []
    for each in built_in("3.5"):
        found = blocks.get(frozenset(re.findall(r"\w+", TITLES.get(each.name, each.name).lower())), ())
        block = next((one for one in found if "Abilities" in one), None)
        if block is None or each.name == "Commoner":
            continue
        sheet, actor = each.sheet, rules.actor(each)
        saves = [actor.standing_save(save).total for save in ("fortitude", "reflex", "will")]
        natural = re.search(r"\+(\d+) natural", block["Armor Class"])
        attacks = f"{block['Attack']} {block['Full Attack']}"
        # A rake, a web or an ant's sting is a special attack, whose figures are in the prose.
        listed = [one for one in sheet.attacks if one.name.lower() not in block["Special Attacks"].lower()]
        pairs = [
            (sheet.size, block[""].split()[0].lower()),
            (list(sheet.abilities.values()), numbers(block["Abilities"])),
            (saves, numbers(re.sub(r"\(.*?\)", "", block["Saves"]))),
            (actor.level, max(1, numbers(block["Hit Dice"].replace("¼", "1"))[0])),
            (sheet.original["hp"], re.search(r"(\d+) hp", block["Hit Dice"])[1]),
            (sheet.original["ac"], re.findall(r"(?:^|or )(\d+)", block["Armor Class"])[-bool(sheet.shield)]),
            (sheet.original["challenge"], block["Challenge Rating"].replace("½", "1/2").split()[0]),
            (sheet.natural_armour, int(natural[1]) if natural else 0),
            ([one.name for one in listed if f"{one.bonus:+}" not in attacks], []),
            (
                [one.name for one in listed if one.damage.highest and f"({one.damage}" not in attacks],
                [],
            ),
            (bool(sheet.attacks), bool(re.search(r"\d", attacks))),
            (len(actor.routine(actor.first_of_routine)), blows(block["Full Attack"], each.name)),
        ]
        faults += [(each.name, ours, theirs) for ours, theirs in pairs if ours != theirs]
        checked += 1
    assert faults == []
    assert checked >= 60, checked


def test_the_dragons_have_the_figures_of_their_age(corpus):
    text = (corpus / "srd35-text" / "monsters-dr-dw.DERIVED.txt").read_text(encoding="utf-8")
    dragons = [each for each in built_in("3.5") if " dragon" in each.name]
    for each in dragons:
        sheet, colour = each.sheet, re.search(r"(\w+) dragon", each.name)[1]
        age = each.name.replace(f"{colour} dragon", "").strip().capitalize()
        figures, abilities = re.findall(
            rf"(?m)^{age}\t.*", text.partition(f"{colour.title()} Dragons by Age")[2]
        )[:2]
        cells = figures.split("\t")
        breath = next(one.steps[0] for one in sheet.features if one.name.endswith(" breath"))
        assert cells[1] == sheet.size[0].upper()
        assert numbers(cells[2])[::3] == [sheet.hit_dice, int(sheet.original["hp"])]
        assert list(map(int, cells[3:9])) == list(sheet.abilities.values())
        assert int(cells[10]) == sheet.attacks[0].bonus
        assert cells[14] == f"{breath.on_failure[0].amount} ({breath.dc})"
        assert re.search(rf"\t{sheet.original['ac']} \(.*\+{sheet.natural_armour} natural", abilities)
    assert len(dragons) == 8
