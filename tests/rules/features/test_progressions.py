"""Slots, uses and features at every level, against the SRDs' tables."""

import re

import pytest

from gm_screen.domain.creature import ABILITIES, ClassLevel, Creature, Sheet
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.rules.features import picks
from gm_screen.srd import validation
from gm_screen.srd.picks import character_options

LEVELS = range(1, 21)
FULL = "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111"
FULL += " 433331111 433332111 433332211"
HALF = "- 2 3 3 42 42 43 43 432 432 433 433 4331 4331 4332 4332 43331 43331 43332 43332"


def make(rules_id, scores=10, **classes):
    levels = tuple(ClassLevel(name.replace("_", "-"), level, 8) for name, level in classes.items())
    sheet = Sheet(classes=levels, abilities=dict.fromkeys(ABILITIES, scores))
    return rule_set(rules_id).actor(Creature("Ola", sheet=sheet))


def uses(actor):
    return {each.name: each.uses for each in actor.counters}


def slots(actor):
    return {name: count for name, count in uses(actor).items() if "lot " in name}


@pytest.mark.parametrize(
    ("name", "table"),
    [
        *((each, FULL) for each in ("bard", "cleric", "druid", "sorcerer", "wizard")),
        ("paladin", HALF),
        ("ranger", HALF),
    ],
)
def test_a_5e_caster_has_its_tables_slots_at_every_level(name, table):
    found = ["".join(map(str, slots(make("levels", **{name: level})).values())) or "-" for level in LEVELS]
    assert found == table.split()


def test_a_warlocks_slots_are_of_one_level_and_return_with_a_short_rest():
    found = [make("levels", warlock=level).counters[0] for level in LEVELS]
    assert "".join(each.name[-1] for each in found) == "11223344555555555555"
    assert "".join(str(each.uses) for each in found) == "12222222223333334444"
    assert {each.reset for each in found} == {"short"}


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ({"ranger": 5, "rogue": 2}, {"Slot 1": 4, "Slot 2": 2}),
        ({"ranger": 4, "wizard": 3}, {"Slot 1": 4, "Slot 2": 3, "Slot 3": 2}),
        ({"paladin": 3, "ranger": 3}, {"Slot 1": 3}),
        ({"paladin": 1, "cleric": 1}, {"Slot 1": 2}),
        ({"sorcerer": 2, "warlock": 3}, {"Slot 1": 3, "Pact slot 2": 2}),
    ],
)
def test_5e_classes_share_their_slots_but_a_pacts_stand_apart(classes, expected):
    assert slots(make("levels", **classes)) == expected


@pytest.mark.parametrize(
    ("name", "figure", "table"),
    [
        ("barbarian", lambda each: uses(each).get("Rage", 0), "2 2 3 3 3 4 4 4 4 4 4 5 5 5 5 5 6 6 6 0"),
        (
            "cleric",
            lambda each: uses(each).get("Channel Divinity", 0),
            "0 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 3 3",
        ),
        ("fighter", lambda each: len(each.routine(0)), "1 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 4"),
        (
            "fighter",
            lambda each: uses(each).get("Action Surge", 0),
            "0 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2",
        ),
        ("fighter", lambda each: uses(each).get("Indomitable", 0), "0 0 0 0 0 0 0 0 1 1 1 1 2 2 2 2 3 3 3 3"),
        ("monk", lambda each: uses(each).get("Ki", 0), "0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20"),
        ("monk", lambda each: each.attacks[0].dice.highest, "4 4 4 4 6 6 6 6 6 6 8 8 8 8 8 8 10 10 10 10"),
        (
            "monk",
            lambda each: each.speed().total,
            "30 40 40 40 40 45 45 45 45 50 50 50 50 55 55 55 55 60 60 60",
        ),
        ("rogue", lambda each: each.sneak_dice.total, "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10"),
        ("ranger", lambda each: len(each.routine(0)), "1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2"),
    ],
)
def test_a_5e_class_follows_its_table_at_every_level(name, figure, table):
    assert [figure(make("levels", **{name: level})) for level in LEVELS] == list(map(int, table.split()))


def srd_tables(corpus):
    """Each 3.5 class's id, with its rows of cells from base attack on."""
    known = rule_set("grim").edition.class_names
    for file in (corpus / "srd35-rules").glob("*classes*.md"):
        for table in re.findall(r"<table.*?</table>", file.read_text(encoding="utf-8"), re.DOTALL):
            rows = [re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row) for row in table.split("</tr>")]
            rows = [[re.sub("<[^>]+>", " ", cell) for cell in row] for row in rows]
            rows = [row[1:] for row in rows if len(row) > 4 and re.fullmatch(r"\d+(st|nd|rd|th)", row[0])]
            title = re.search(r"Table ?: The ([\w ]+)<", table)
            if title and (name := known.find(title[1])) and rows:
                yield name, rows


def test_every_3_5_class_has_the_srds_attack_saves_and_slots_at_every_level(corpus):
    tables = dict(srd_tables(corpus))
    assert tables.keys() == rule_set("grim").edition.classes.keys()
    for name, rows in tables.items():
        for level, row in enumerate(rows, 1):
            actor = make("grim", **{name: level})
            saves = [actor.standing_save(each).total for each in ("fortitude", "reflex", "will")]
            grace = 2 * (name == "duelist" and level >= 4)
            printed = [int(each.split("/")[0]) for each in row[:4]]
            assert [actor.base_attack.total, saves[0], saves[1] - grace, saves[2]] == printed, (name, level)
            if actor.edition.classes[name].slots:
                counts = [sum(map(int, each.split("+"))) for each in row[5:] if each.strip() not in "—"]
                assert list(slots(actor).values()) == list(filter(None, counts)), (name, level)


@pytest.mark.parametrize(
    ("name", "words", "figure"),
    [
        ("barbarian", r"rage (\d)/day", lambda each: uses(each)["Rage"]),
        ("druid", r"wild shape \((\d)/day", lambda each: uses(each)["Wild Shape"]),
        ("paladin", r"smite evil (\d)/day", lambda each: uses(each)["Smite Evil"]),
        ("paladin", r"remove disease\W+(\d)/week", lambda each: uses(each)["Remove disease"]),
        ("blackguard", r"smite good (\d)/day", lambda each: uses(each)["Smite Good"]),
        ("dwarven-defender", r"stance (\d)/day", lambda each: uses(each)["Defensive stance"]),
        *(
            (name, r"sneak attack \+(\d+)d6", lambda each: each.sneak_dice.total)
            for name in ("rogue", "assassin", "blackguard", "arcane-trickster")
        ),
    ],
)
def test_a_3_5_class_has_the_uses_that_its_table_names(corpus, name, words, figure):
    named = {
        level: int(found[1])
        for level, row in enumerate(dict(srd_tables(corpus))[name], 1)
        if (found := re.search(words, " ".join(row), re.IGNORECASE))
    }
    assert len(named) > 2
    assert {level: figure(make("grim", **{name: level})) for level in named} == named


def test_a_3_5_monk_follows_its_table(corpus):
    for level, row in enumerate(dict(srd_tables(corpus))["monk"], 1):
        monk = make("grim", monk=level)
        flurry = [monk.attacks[place].bonus.total + penalty for place, penalty in monk.routine(0)]
        assert flurry == [int(each.replace("–", "-")) for each in row[5].split("/")]
        assert (str(monk.attacks[0].dice), monk.speed().total) == (row[6], 30 + int(row[8].split()[0]))


def test_a_high_score_gives_bonus_slots_and_each_3_5_class_keeps_its_own():
    assert slots(make("grim", 18, wizard=5)) == {"Slot 0": 4, "Slot 1": 4, "Slot 2": 3, "Slot 3": 2}
    assert slots(make("grim", 14, paladin=4)) == {"Slot 1": 1}
    assert slots(make("grim", cleric=1, wizard=1)) == {
        "Cleric slot 0": 3, "Cleric slot 1": 2, "Wizard slot 0": 3, "Wizard slot 1": 1,
    }  # fmt: skip


def test_a_prestige_class_advances_the_casting_that_it_names():
    theurge = make("grim", cleric=3, wizard=3, mystic_theurge=2)
    assert (slots(theurge)["Wizard slot 3"], slots(theurge)["Cleric slot 3"], theurge.caster_level.total) == (
        1,
        2,
        5,
    )
    assert make("grim", wizard=5, fighter=1, eldritch_knight=3).caster_level.total == 7


def test_a_class_typed_by_name_before_the_program_knew_it_counts():
    assert make("grim", rogue=5, Assassin=3).sneak_dice.total == 5


@pytest.mark.parametrize("rules_id", RULE_SET_IDS)
def test_every_pick_is_sound_at_any_level_and_is_found_by_its_names(rules_id):
    edition = rule_set(rules_id).edition
    tables = [*character_options(edition.spell_file).levels.values()]
    for id_, pick in edition.picks.items():
        tables += [*pick.levels.values(), {0: pick.gives}]
        for level in (0, 20):
            for feature in pick.filled_in("", dict.fromkeys(edition.classes, level)):
                validation.check(feature, feature.name, edition.conditions)
        trait = ":".join((id_, *picks.choices(pick, edition)[-1:]))
        assert {picks.find(picks.name_of(trait, edition, each), edition) for each in ("en", "pl")} == {trait}
    assert {each for table in tables for ids in table.values() for each in ids} <= edition.picks.keys()
