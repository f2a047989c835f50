"""Other programs' files."""

import json
from contextlib import suppress

import pytest

from gm_screen.domain.creature import ClassLevel, Creature, DamagePart, Gear, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.importers.detect import read_file, read_pasted
from gm_screen.importers.notation.writer import Notation
from gm_screen.rules import rule_set
from gm_screen.srd import stock_features
from gm_screen.text.render import explain, say
from tests.importers import samples
from tests.importers.samples import FORMS, INITIATIVE, actor, item

EDITION = rule_set("levels").edition
FIGURES = {
    "name": "Bog Ferryman", "size": "large", "hit_dice": "7d10", "str": "17", "cha": "6",
    "natural_armour": "3", "routine": "2 Hook",
}  # fmt: skip
MORE = {
    "speed": "25", "resistances": "cold", "attacks": "Hook +5 melee 1d8+3 piercing",
    "counters": "Mist: recharge 5",
}  # fmt: skip


def read(source, edition=EDITION):
    return read_pasted(source if isinstance(source, str) else json.dumps(source), "", "bog", edition)


def only(source):
    [found] = read(source).found
    return found


def cells(creature, wanted):
    columns = Notation(EDITION, "en").columns(creature)
    return {name: columns[name] for name in wanted}


def codes(found):
    return {each.code for each in found.remarks if say(each)}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_gives_the_same_monster(form):
    found = only(FORMS[form])
    assert cells(found.creature, FIGURES | MORE) == FIGURES | MORE
    assert found.creature.sheet.overrides == {"save_con": 4}
    (mist,) = found.creature.sheet.features
    harm = DamagePart(Dice.parse("3d6"), "cold", Save("con", 12, True))
    assert (mist.uses, mist.targets, mist.steps) == (
        "Mist",
        "several",
        stock_features.power("Mist", harm).steps,
    )
    assert found.creature.sheet.original["challenge"] == "2"
    assert not found.remarks


def test_the_simulators_sheet_gives_dice_one_by_one_and_says_what_it_lacks():
    imported = read(samples.BATTLER)
    wanted = FIGURES | {"attacks": "Hook +5 melee 1d8+3", "xp": "0"}
    assert cells(imported.found[0].creature, wanted) == wanted
    assert "no speeds" in say(imported.remarks[0])


@pytest.mark.parametrize("text", [*FORMS.values(), samples.BATTLER], ids=[*FORMS, "battler"])
def test_the_other_edition_is_named(text):
    with pytest.raises(Refusal) as caught:
        read(text, rule_set("grim").edition)
    assert "These are 5e monsters" in explain(caught.value)


def test_open5e_actions_in_a_file_of_their_own_are_fetched_or_missed_aloud(tmp_path):
    fields = {
        name: value for name, value in samples.OPEN5E.items() if name not in (*samples.SCORES, "actions")
    }
    fields |= {f"ability_score_{name}": score for name, score in samples.SCORES.items()}
    (tmp_path / "Creature.json").write_text(json.dumps([{"pk": "bog", "fields": fields}]))
    actions = [{"fields": each | {"parent": "bog"}} for each in samples.V2_ACTIONS]
    (tmp_path / "CreatureAction.json").write_text(json.dumps(actions))
    imported = read_file(tmp_path / "Creature.json", EDITION)
    assert cells(imported.found[0].creature, MORE) == MORE
    assert [each.code for each in imported.remarks] == ["companion-read", "companion-missing"]


def test_one_page_of_many_says_so():
    assert read({"next": "page 2", "results": [samples.OPEN5E]}).remarks[0].code == "one-page-only"


def test_a_missing_size_and_hit_dice_are_guessed_aloud():
    found = only(INITIATIVE | {"Type": "fey", "HP": 52})
    assert cells(found.creature, ["size", "hit_dice"]) == {"size": "medium", "hit_dice": "8d8"}
    assert codes(found) == {"size-guessed", "block-dice-guessed"}


def test_a_player_has_the_class_of_its_type_and_the_level_of_its_challenge():
    player = INITIATIVE | {"Player": "player", "Type": "Stout Halfling Monk", "AC": 13, "HP": 15}
    imported = read([player])
    creature = imported.found[0].creature
    assert (creature.side, creature.sheet.size, imported.are_monsters) == ("party", "small", False)
    assert (creature.sheet.classes, creature.sheet.hit_dice) == ((ClassLevel("monk", 2, 8),), 0)
    assert creature.sheet.natural_armour == 0


def test_a_foundry_character_wears_what_is_equipped_and_adds_its_proficiency():
    blade = {"actionType": "mwak", "magicalBonus": 1, "damage": {"parts": [["1d8 + @mod", "slashing"]]}}
    hero = actor(
        item("Fighter", "class", levels=5),
        item("Plate", "equipment", equipped=False, armor={"value": 18, "type": "heavy"}),
        item(
            "Ferry Guard Chain Mail", "equipment", equipped=True, armor={"value": 16}, type={"value": "heavy"}
        ),
        item("Lid", "equipment", equipped=True, armor={"value": 2, "type": "shield"}),
        item("Longsword", "weapon", **blade),
        kind="character",
        ac={"calc": "default"},
    )
    hero["effects"] = [{"name": "Belt", "changes": [{"key": "system.abilities.str.value", "value": "21"}]}]
    found = only(hero)
    sheet = found.creature.sheet
    assert (sheet.armour, sheet.shield, sheet.bonuses) == (Gear("chain-mail"), Gear("small-shield"), {})
    assert (sheet.classes[0].level, sheet.attacks[0].bonus, str(sheet.attacks[0].damage)) == (5, 7, "1d8+4")
    assert codes(found) == {"effect-not-applied"}


def test_fight_club_takes_a_bare_ampersand_and_counts_what_is_no_creature():
    text = samples.FIGHT_CLUB.replace(
        "<monster><name>Bog", "<item><name>Oar</name></item><monster><name>Bog &"
    )
    imported = read(text)
    assert imported.found[0].creature.name == "Bog & Ferryman"
    assert "1 entry" in say(imported.remarks[0])


def spoiled(value, odd):
    """Every copy of a value in which one place holds `odd` instead."""
    yield odd
    if isinstance(value, dict):
        yield from (value | {name: each} for name in value for each in spoiled(value[name], odd))
    elif isinstance(value, list):
        yield from (
            [*value[:n], each, *value[n + 1 :]] for n, old in enumerate(value) for each in spoiled(old, odd)
        )


@pytest.mark.parametrize("odd", [None, "\ud800?", -1e300, [[True], {"value": {}}]], ids=ascii)
@pytest.mark.parametrize("form", samples.JSON_FORMS)
def test_an_odd_value_anywhere_costs_at_most_that_entry(form, odd):
    for document in spoiled(samples.JSON_FORMS[form], odd):
        with suppress(Refusal):
            imported = read(json.dumps(document))
            assert all(explain(each).encode() for each in imported.skipped)
            for found in imported.found:
                assert isinstance(found.creature, Creature)
                assert f"{found.creature.name}{found.creature.notes}".encode()


@pytest.mark.parametrize(("ac", "natural"), [("1.5E+01", [3]), ("15.0", [3]), ("#DIV/0!", []), ("0", [])])
def test_the_simulators_numbers_are_read_whole_or_refused(ac, natural):
    imported = read(samples.BATTLER.replace(",15,52,", f",{ac},52,"))
    assert [each.creature.sheet.natural_armour for each in imported.found] == natural


def test_a_paste_is_read_from_whichever_of_its_forms_gives_more():
    lines = [
        "Bog Ferryman", "Large fey, neutral", "Armor Class 15 (natural armor)", "Hit Points 52 (7d10 + 14)",
        "Speed 25 ft.", "STR 17 DEX 14 CON 15 INT 8 WIS 13 CHA 6", "Actions", f"Hook. {samples.HOOK}",
    ]  # fmt: skip
    html = "".join(f"<p>{line}</p>" for line in lines)
    for forms in (("\n".join(lines), ""), ("Bog Ferryman", html), ("", html)):
        [found] = read_pasted(*forms, "", EDITION).found
        assert cells(found.creature, ["attacks"]) == {"attacks": MORE["attacks"]}
    quoted = '"' + "\n".join(lines) + '"'
    assert only(f"name,notes\nOla,{quoted}").creature.name == "Ola"


def test_foundrys_links_and_rolls_are_read_as_their_words():
    twice = "<p>The [[lookup @name lowercase]]{ferryman} makes two [[/item .h1]] attacks.</p>"
    hook = samples.FOUNDRY_4["items"][1] | {"_id": "h1"}
    wording = {
        "value": "<p>[[/attack extended]]. [[/damage average]]. It falls &Reference[prone apply=false].</p>"
    }
    hook["system"] = hook["system"] | {"description": wording}
    routine = item("Multiattack", "feat", description={"value": twice}, activation={"type": "action"})
    creature = only(actor(routine, hook)).creature
    wanted = {"routine": "2 Hook", "attacks": f"{MORE['attacks']}, prone"}
    assert cells(creature, wanted) == wanted
    assert creature.sheet.attacks[0].features[0].source.endswith("It falls prone.")


def test_open5es_flag_for_nonmagical_attacks_spares_only_weapons():
    creature = only(samples.OPEN5E_V2 | {"nonmagical_attack_resistance": True}).creature
    wanted = {"resistances": "cold; bludgeoning, piercing, slashing unless magic"}
    assert cells(creature, wanted) == wanted
